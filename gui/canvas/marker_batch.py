"""Which of the points get a marker, where, and in what order, when they lie on each other."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF

from engine.base.arrays import Floats, Ints
from gui.canvas.paint_context import FADES, PaintContext
from gui.canvas.stamps import styles_of, thinned

_THIN_ABOVE = 20_000  # beyond this, points that others cover are not drawn
_MOST_STACKED = 2
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, eq=False)
class MarkerBatch:
    """The points to draw, in order.

    styles  (k,) a number for each marker's shape, colour, fill and opacity
    extent  how far a marker extends from its centre
    """

    indexes: Ints
    pixels: Floats
    styles: Ints
    extent: float

    @classmethod
    def of(cls, context: PaintContext) -> "MarkerBatch":
        which, pixels = (
            _thinned(context) if len(context.placed.visible) > _THIN_ABOVE else _stacked(context)
        )
        if context.placed.fading is not None:
            nearest_last = np.argsort(-context.placed.fades(which), kind="stable")
            which, pixels = which[nearest_last], pixels[nearest_last]
        styles = styles_of(context, which) * 4 + context.scene.data.point_sets[which]
        styles = styles * FADES + context.placed.fades(which)
        return cls(which, pixels, styles, 2 * context.placed.radius + 2)

    def touching(self, box: QRectF) -> Ints:
        """The places in `indexes` of the markers that reach into a box."""
        x, y = self.pixels.T
        box = box.adjusted(-self.extent, -self.extent, self.extent, self.extent)
        near = (box.left() <= x) & (x <= box.right()) & (box.top() <= y) & (y <= box.bottom())
        return np.flatnonzero(near)

    def difference(self, other: "MarkerBatch") -> QRectF | None:
        """The box around the markers that only one of the two has; None if all may differ."""
        if self.extent != other.extent or not len(self.indexes) or not len(other.indexes):
            return None
        odd = np.vstack([self._missing_from(other), other._missing_from(self)])
        if not len(odd):
            return QRectF()
        low, high = odd.min(axis=0) - self.extent, odd.max(axis=0) + self.extent
        return QRectF(*low, *(high - low))

    @cached_property
    def _codes(self) -> Ints:
        """Sorted; each packs a marker's place, to a 64th of a pixel, and its styles."""
        x, y = np.rint((self.pixels + 64) * 64).astype(np.intp).T
        return np.sort((x << 36) | (y << 12) | self.styles)

    def _missing_from(self, other: "MarkerBatch") -> Floats:
        found = other._codes.take(other._codes.searchsorted(self._codes), mode="clip")
        codes = self._codes[found != self._codes]
        return np.asarray(np.column_stack([codes >> 36, (codes >> 12) & (2**24 - 1)]) / 64 - 64)


def _thinned(context: PaintContext) -> tuple[Ints, Floats]:
    placed = context.placed

    # Shuffled, or in a table that is sorted by class the last would cover the rest. The order
    # comes from the places themselves, so that an edit leaves that of the other points alone.
    def rank(which: Ints, pixels: Floats) -> Ints:
        x, y = pixels.view(np.uint64).T
        shuffled: Ints = ((x ^ (y >> 7)) * _HASH_FACTOR >> 40).view(np.intp)
        return (FADES - 1 - placed.fades(which)) << 24 | shuffled  # the nearest to the slice last

    which = thinned(context, placed.visible, placed.radius * 1.5, rank)
    return which, placed.pixels.take(which, axis=0)


def _stacked(context: PaintContext) -> tuple[Ints, Floats]:
    """Coincident points are offset a little. One of each class is shown before any repeat."""
    visible, radius = context.placed.visible, context.placed.radius
    pixels = context.placed.pixels.take(visible, axis=0)
    x, y = pixels.T
    if np.diff(np.sort(x + 1e4 * np.pi * y)).all():
        return visible, pixels
    repeats = _ranks((x, y, context.scene.data.points.y[visible]), np.zeros(len(visible)))
    depth = _ranks((x, y), repeats)
    order = np.argsort(-depth, kind="stable")
    order = order[depth[order] <= _MOST_STACKED]
    return visible[order], pixels[order] + np.outer(depth[order], (1, -1)) * 0.6 * radius


def _ranks(group_keys: tuple[Floats, ...], by: Floats | Ints) -> Ints:
    """Each item's place, in the order of `by`, among those whose keys are all equal to its own."""
    order = np.lexsort((by, *group_keys))
    places = np.arange(len(order))
    opens = np.ones(len(order), dtype=np.bool_)
    opens[1:] = np.any([key[order][1:] != key[order][:-1] for key in group_keys], axis=0)
    ranks = np.empty(len(order), dtype=np.intp)
    ranks[order] = places - np.maximum.accumulate(np.where(opens, places, 0))
    return ranks

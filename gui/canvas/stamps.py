"""Drawing thousands of markers at once, by copying them from a sprite atlas."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPixmap

from engine.base.arrays import Floats, Ints
from engine.data.points import MAX_CLASSES, Set
from gui.canvas.paint_context import FADES, PaintContext
from gui.charts.viewport import Viewport
from gui.state.picture import value_range
from gui.style.markers import RING, draw_marker, draw_pie, draw_ring
from gui.style.painting import draw_fragments, is_vector
from gui.style.theme import Theme

Rank = Callable[[Ints, Floats], Ints]  # numbers below 2³¹, for indexes and their pixels

FAINTEST = 0.2  # the opacity of a point far from the slice
_FAINTEST_RINGED = 0.45
_BLOCK = 16_000  # points at a time, which fit in the processor's cache
_RAMP_STEPS = 32
_STYLES = MAX_CLASSES + _RAMP_STEPS  # a marker for each class, then a circle for each value


def draw_points(
    painter: QPainter,
    context: PaintContext,
    which: Ints,
    ringed: bool = False,
    pixels: Floats | None = None,
    fade: bool = False,
) -> None:
    """Some of the scene's points, in the given order, at their own places or at (k, 2) `pixels`.

    With `fade`, they are the fainter the further they are from the slice.
    """
    data, theme, radius = context.scene.data, context.theme, context.placed.radius
    pixels = context.placed.pixels.take(which, axis=0) if pixels is None else pixels
    styles, sets = styles_of(context, which), data.point_sets[which]
    lost = (1 - (_FAINTEST_RINGED if ringed else FAINTEST)) if fade else 0
    opacities, before = 1 - lost * context.placed.fades(which) / (FADES - 1), painter.opacity()
    if is_vector(painter):
        for pixel, style, own, opacity in zip(pixels, styles, sets, opacities, strict=True):
            painter.setOpacity(before * opacity)
            _draw(painter, QPointF(*pixel), radius, style, Set(own), ringed, theme)
    elif len(which):
        atlas = _atlas(theme, radius, context.ratio, ringed)
        _draw_from_atlas(painter, pixels, styles, sets, opacities, atlas)
    if data.points.soft is not None:
        shares = data.points.soft[which]
        for index in np.flatnonzero(shares.max(axis=1) < 1):
            at = QPointF(*pixels[index])
            painter.setOpacity(before * opacities[index])
            draw_pie(painter, at, radius, shares[index], theme, Set(sets[index]))
    painter.setOpacity(before)


def thinned(context: PaintContext, which: Ints, spacing: float, rank: Rank | None = None) -> Ints:
    return uncovered(context.placed.pixels, which, context.viewport, spacing, rank)


def uncovered(
    pixels: Floats, which: Ints, viewport: Viewport, spacing: float, rank: Rank | None = None
) -> Ints:
    """The last of `which` in each square of this side: the others would lie under it.

    They index (n, 2) pixels, and are taken in their own order or in that of `rank`.
    """
    left, top, width, height = viewport.box
    columns, rows = (int((far + 32) / spacing) + 1 for far in (left + width, top + height))
    last = np.full(columns * rows, -1, dtype=np.intp)
    for start in range(0, len(which), _BLOCK):
        some = which[start : start + _BLOCK]
        places, keys = pixels.take(some, axis=0), start + np.arange(len(some))
        column, row = ((places + 16) / spacing).astype(np.intp).T
        squares = column.clip(0, columns - 1) * rows + row.clip(0, rows - 1)
        np.maximum.at(last, squares, rank(some, places) << 32 | keys if rank else keys)
    return which.take(np.sort(last[last >= 0]) & (2**32 - 1))


def styles_of(context: PaintContext, which: Ints) -> Ints:
    """(k,) the column of each point's marker in the atlas."""
    points = context.scene.data.points
    if points.classes:
        return points.labels[which]
    if not context.picture.plane:
        return np.zeros(len(which), dtype=np.intp)
    low, high = value_range(context.scene)
    shares = (points.y[which] - low) / (high - low)
    return MAX_CLASSES + np.rint(shares * (_RAMP_STEPS - 1)).astype(np.intp)


def _draw(
    painter: QPainter,
    at: QPointF,
    radius: float,
    style: int,
    which: Set,
    ringed: bool,
    theme: Theme,
) -> None:
    if ringed:
        draw_ring(painter, at, radius, theme)
    if style < MAX_CLASSES:
        draw_marker(painter, at, radius, style, theme, which)
    else:
        colour = theme.ramp((style - MAX_CLASSES) / (_RAMP_STEPS - 1))
        draw_marker(painter, at, radius, 0, theme, which, colour)


@lru_cache(maxsize=12)
def _atlas(theme: Theme, radius: float, ratio: float, ringed: bool) -> tuple[QPixmap, float]:
    """Every marker in device pixels, a column for each style and a row for each set."""
    side = 2 * math.ceil(radius * ratio * (RING + 0.2 if ringed else 1.65))
    atlas = QPixmap(side * _STYLES, side * len(Set))
    atlas.fill(Qt.GlobalColor.transparent)
    with QPainter(atlas) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for which in Set:
            for style in range(MAX_CLASSES if ringed else _STYLES):
                at = QPointF((style + 0.5) * side, (which + 0.5) * side)
                _draw(painter, at, radius * ratio, style, which, ringed, theme)
    return atlas, ratio


def _draw_from_atlas(
    painter: QPainter,
    pixels: Floats,
    styles: Ints,
    sets: Ints,
    opacities: Floats,
    atlas: tuple[QPixmap, float],
) -> None:
    pixmap, ratio = atlas
    side = pixmap.height() // len(Set)
    fields = np.empty((len(pixels), 10))
    to_device = painter.deviceTransform()
    shift = (to_device.dx(), to_device.dy())
    fields[:, :2] = (np.rint(pixels * ratio + shift) - shift) / ratio  # whole pixels stay sharp
    fields[:, 2], fields[:, 3] = styles * side, sets * side
    fields[:, 4:9], fields[:, 9] = (side, side, 1 / ratio, 1 / ratio, 0), opacities
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    draw_fragments(painter, fields, pixmap)
    painter.restore()

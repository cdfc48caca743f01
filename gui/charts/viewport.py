"""The map between the picture's own units and pixels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from engine.base.arrays import Floats, Ints
from engine.data.slices import Slice
from engine.training.snapshot import Bounds

_FAR = 1e5  # pixels; Qt's rasteriser overflows on much more
_LARGEST = 1e300
_FINEST = 1e-12  # of the coordinates' size: narrower views would show rounding


@dataclass(frozen=True)
class Viewport:
    """`bounds` are shown in the pixel rectangle `box` (left, top, width, height).

    A picture of features has the `slice` that it shows, so that what is cached for one viewport is
    not used for another slice.
    """

    bounds: Bounds
    box: tuple[int, int, int, int]
    slice: Slice | None = None

    def __post_init__(self) -> None:
        # numpy's own floats would be slow in `pixel`, and warn when they overflow.
        object.__setattr__(self, "bounds", tuple(map(float, self.bounds)))

    @classmethod
    def showing(
        cls, bounds: Bounds, box: tuple[int, int, int, int], equal: bool, slice: Slice | None = None
    ) -> "Viewport":
        """With `equal` scales, one of the ranges is widened so that a circle is round."""
        if not equal:
            return cls(bounds, box, slice)
        left, right, bottom, top = bounds
        unit = max((right - left) / box[2], (top - bottom) / box[3]) / 2
        x, y = (left + right) / 2, (bottom + top) / 2
        return cls(
            (x - unit * box[2], x + unit * box[2], y - unit * box[3], y + unit * box[3]), box, slice
        )

    @property
    def rect(self) -> QRectF:
        return QRectF(*self.box)

    def pixels(self, positions: Floats) -> Floats:
        """(…, 2) positions to pixels. Infinite ones land far outside."""
        left, right, bottom, top = self.bounds
        with np.errstate(over="ignore"):
            # An axis at a time, as numpy is slow over rows of two.
            pixels = np.empty(positions.shape)
            pixels[..., 0] = (positions[..., 0] - left) / (right - left) * self.box[2] + self.box[0]
            pixels[..., 1] = (positions[..., 1] - top) / (bottom - top) * self.box[3] + self.box[1]
        return pixels.clip(-_FAR, _FAR, out=pixels)

    def pixel(self, x: float, y: float) -> QPointF:
        """As `pixels`, for one place, and ten times as fast."""
        left, right, bottom, top = self.bounds
        across = (float(x) - left) / (right - left) * self.box[2] + self.box[0]
        down = (float(y) - top) / (bottom - top) * self.box[3] + self.box[1]
        return QPointF(min(max(across, -_FAR), _FAR), min(max(down, -_FAR), _FAR))

    def position(self, pixel: QPointF) -> Floats:
        """(2,) the position under a pixel."""
        left, right, bottom, top = self.bounds
        across = (pixel.x() - self.box[0]) / self.box[2]
        down = (pixel.y() - self.box[1]) / self.box[3]
        return np.array([left + across * (right - left), top - down * (top - bottom)])

    def region(self, low: Floats, high: Floats) -> list[QRectF]:
        """The visible parts of a box of features: a rectangle, or with one feature a band."""
        edges = self.regions([low], [high])[0].tolist()
        return [QRectF(QPointF(*each[:2]), QPointF(*each[2:])) for each in edges]

    def regions(
        self, lows: Sequence[Floats] | Floats, highs: Sequence[Floats] | Floats
    ) -> tuple[Floats, Ints]:
        """(k, 4) the left, top, right and bottom of each visible part, and (k,) whose it is."""
        if not len(lows):
            return np.empty((0, 4)), np.empty(0, dtype=np.intp)
        low, high, owners = np.array(lows), np.array(highs), np.arange(len(lows))
        if self.slice is not None:
            low, high, owners = self.slice.boxes(low, high)
        corners = np.tile([-np.inf, np.inf, np.inf, -np.inf], (len(low), 1))
        corners[:, 0], corners[:, 2] = low[:, 0], high[:, 0]
        if low.shape[1] > 1:
            corners[:, 1], corners[:, 3] = high[:, 1], low[:, 1]
        x, y, width, height = self.box
        edges = self.pixels(corners.reshape(-1, 2)).clip((x, y), (x + width, y + height))
        edges = edges.reshape(-1, 4)
        seen = (edges[:, :2] < edges[:, 2:]).all(axis=1)
        return edges[seen], owners[seen]

    def panned(self, by: QPointF) -> Bounds:
        left, right, bottom, top = self.bounds
        dx, dy = by.x() / self.box[2] * (right - left), by.y() / self.box[3] * (top - bottom)
        return self._if_drawable((left - dx, right - dx, bottom + dy, top + dy))

    def zoomed(self, factor: float, about: QPointF) -> Bounds:
        x, y = self.position(about)
        centre = np.array([x, x, y, y])
        left, right, bottom, top = (centre + (np.array(self.bounds) - centre) / factor).tolist()
        return self._if_drawable((left, right, bottom, top))

    def _if_drawable(self, bounds: Bounds) -> Bounds:
        return bounds if drawable(bounds) else self.bounds


def drawable(bounds: Bounds) -> bool:
    """Whether a view is neither so wide that it overflows nor so narrow that rounding shows."""
    for low, high in (bounds[:2], bounds[2:]):
        size = max(abs(low), abs(high), 1 / _LARGEST)
        if size > _LARGEST or high - low < _FINEST * size:
            return False
    return True

"""All that a layer needs to paint one frame."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from engine.base.arrays import Floats, Ints, Mask
from engine.base.settings import Setting, Switch
from engine.models.learning import Model
from engine.training.run import RunState
from engine.training.scene import Scene
from gui.canvas.grids import Grid, GridCache, GridLayout, grid_at_once
from gui.charts.viewport import Viewport
from gui.state.picture import Picture, shown
from gui.style.theme import Theme

SNAP = Setting(
    "canvas.snap",
    False,
    "Snap to grid",
    Switch(),
    "Show a grid and put points on its crossings, for examples with round numbers.",
)
MODEL_HIDDEN = Setting(
    "canvas.model-hidden",
    False,
    "Hide the boundary",
    Switch(),
    "Show only the points, so that the room can guess first.",
)

FADES = 12  # how many opacities a marker can have

_COARSE_CELLS = 112  # across the longer side, while things move
_FEW_CLASSES = 4  # with more, each cell costs so much that there are fewer
_FINE_CELLS = 360
_LEAST_CELL = {False: 6.0, True: 1.5}  # pixels, by whether it is fine; so small pictures are quick
_ONE_FEATURE_FACTOR = 4
_SAMPLE = 1000
_REACH = 11  # how near a pointer must come to a point


def overlaps(boxes: Floats, others: Floats) -> Mask:
    """(n, k) for (n, 4) and (k, 4) boxes, each given by its left, top, right and bottom."""
    (left, top, right, bottom), far = boxes.T[..., np.newaxis], others.T
    return np.asarray((left < far[2]) & (far[0] < right) & (top < far[3]) & (far[1] < bottom))


@dataclass(frozen=True, eq=False)
class PointLayout:
    """The points in pixels. It changes with the data and the view, not with the step."""

    pixels: Floats  # (n, 2)
    shown: Mask  # (n,) not sealed
    visible: Ints  # the indexes of those that are shown and in the viewport
    radius: float
    fading: Ints | None = None  # (n,) in a slice: from 0 on it to `FADES` - 1 far from it

    @classmethod
    def of(
        cls, scene: Scene, viewport: Viewport, theme: Theme, small: bool = False
    ) -> "PointLayout":
        """In a `small` picture the markers leave more room for the model."""
        picture = Picture(scene.data, viewport.slice)
        pixels, seen = viewport.pixels(picture.positions()), shown(scene)
        left, top, width, height = viewport.box
        x, y = pixels.T
        inside = (x > left - 9) & (x < left + width + 9) & (y > top - 9) & (y < top + height + 9)
        visible = np.flatnonzero(seen & inside)
        usual = theme.scale * (
            5.2 if theme.presenting else min(6.4, 4.0 + min(width, height) / 400)
        )
        room = np.sqrt(width * height / max(len(pixels), 1)) / (7.5 if small else 4.2)
        least = (1.5 if small else 2) * theme.scale
        fading = None
        if picture.sliced:
            fading = np.rint((1 - picture.slice.nearness(scene.data)) * (FADES - 1)).astype(np.intp)
        return cls(pixels, seen, visible, round(2 * max(min(usual, room), least)) / 2, fading)

    def fades(self, which: Ints) -> Ints:
        return np.zeros_like(which) if self.fading is None else self.fading[which]

    @property
    def stride(self) -> int:
        return 1 + len(self.visible) // _SAMPLE

    @cached_property
    def boxes(self) -> Floats:
        """(n, 4) the left, top, right and bottom of the markers; of a sample, if there are many."""
        sample = self.pixels[self.visible[:: self.stride]]
        return np.hstack([sample - self.radius, sample + self.radius])


@dataclass(frozen=True, eq=False)
class PaintContext:
    """`fine` is false while things move, and true at rest and in exported figures."""

    run_state: RunState
    viewport: Viewport
    theme: Theme
    placed: PointLayout
    fine: bool
    model_hidden: bool
    ratio: float  # device pixels for each of the viewport's
    cache: GridCache | None = None  # without one, every grid is made at once
    refinements: int = 0  # counts the times that the cache has made finer grids
    _grids: dict[int, tuple[Model, Grid]] = field(default_factory=dict, init=False)

    @property
    def scene(self) -> Scene:
        return self.run_state.scene

    @cached_property
    def picture(self) -> Picture:
        return Picture(self.scene.data, self.viewport.slice)

    def grid(self, model: Model | None = None) -> Grid:
        """A model's prediction over the viewport; by default, the present model's."""
        model = model or self.run_state.frame.model
        if id(model) not in self._grids:
            make = self.cache.get if self.cache else grid_at_once
            self._grids[id(model)] = model, make(model, self._layout())
        return self._grids[id(model)][1]

    def near(self, pixel: QPointF, reach: float) -> Ints:
        """The visible points within reach of a pixel, nearest first."""
        pixels, visible = self.placed.pixels, self.placed.visible
        visible = visible[np.abs(pixels[:, 0] - pixel.x()).take(visible) <= reach]
        distances = np.hypot(*(pixels[visible] - (pixel.x(), pixel.y())).T)
        close = np.flatnonzero(distances <= reach)
        return visible[close[np.argsort(distances[close], kind="stable")]]

    def points_under(self, box: QRectF) -> int:
        """How many points' markers a box would touch; estimated, if there are many."""
        edges = np.array([[box.left(), box.top(), box.right(), box.bottom()]])
        under = overlaps(edges, self.placed.boxes)
        return self.placed.stride * int(np.count_nonzero(under))

    def point_at(self, pixel: QPointF) -> int | None:
        near = self.near(pixel, self.theme.px(_REACH))
        return int(near[0]) if len(near) else None

    def _layout(self) -> GridLayout:
        bounds, (width, height) = self.viewport.bounds, self.viewport.box[2:]
        cells = _FINE_CELLS if self.fine else _COARSE_CELLS
        if not self.picture.plane:
            return GridLayout(bounds, cells * _ONE_FEATURE_FACTOR, 1, self.picture.slice)
        if not self.fine and len(self.scene.data.classes) > _FEW_CLASSES:
            cells = cells * 6 // 7
        per_pixel = min(cells / max(width, height), 1 / _LEAST_CELL[self.fine])
        columns, rows = (max(8, round(side * per_pixel)) for side in (width, height))
        return GridLayout(bounds, columns, rows, self.picture.slice)

"""A model's predictions on a grid over the canvas: at once if that is cheap, else in slices."""

import math
from collections import OrderedDict
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, Signal

from engine.base.arrays import Floats
from engine.base.work import Work, complete
from engine.models.learning import Model, Prediction, predict_in_slices
from engine.training.snapshot import Bounds
from gui.state.jobs import Job

_AT_ONCE = 2_000_000  # the most places × `Model.cost_per_place` that painting waits for
_FEWEST_NODES = 8  # along a side
_REFINEMENT = 3  # each grid has so many times the nodes along a side as the one before
_MOST_KEPT = 32


@dataclass(frozen=True)
class GridLayout:
    """Evenly spaced nodes, the outer ones on the bounds. With one feature there is one row."""

    bounds: Bounds
    columns: int
    rows: int

    @property
    def size(self) -> int:
        return self.columns * self.rows

    def coarser(self, factor: float) -> "GridLayout":
        """With about 1 / factor² of the nodes."""
        if self.rows == 1:
            return GridLayout(self.bounds, max(round(self.columns / factor**2), _FEWEST_NODES), 1)
        columns, rows = (max(round(n / factor), _FEWEST_NODES) for n in (self.columns, self.rows))
        return GridLayout(self.bounds, columns, rows)

    def axes(self) -> tuple[Floats, Floats]:
        left, right, bottom, top = self.bounds
        return np.linspace(left, right, self.columns), np.linspace(bottom, top, self.rows)


@dataclass(frozen=True, eq=False)
class Grid:
    """A prediction at the nodes of a grid, bottom row first."""

    xs: Floats
    ys: Floats
    prediction: Prediction

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.ys), len(self.xs)


def grid_at_once(model: Model, layout: GridLayout) -> Grid:
    xs, ys = layout.axes()
    if layout.rows == 1:
        return Grid(xs, ys, model.predict(xs[:, np.newaxis]))
    return Grid(xs, ys, model.predict_grid(xs, ys))


class GridCache(QObject):
    """Gives a costly model's grid coarse at first, and makes finer ones between frames.

    After `refined`, whatever was painted from a grid should be painted again, which asks for the
    next finer one. So a model that is no longer shown is not refined any further.
    """

    refined = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.exact = False  # every grid is made in full when asked for, as a figure needs
        self._kept: OrderedDict[tuple[Model, Bounds], Grid] = OrderedDict()
        self._wanted: dict[Model, GridLayout] = {}
        self._job = Job(self)

    @property
    def in_use(self) -> bool:
        """Whether any model has been too costly to predict at once."""
        return bool(self._kept)

    def get(self, model: Model, layout: GridLayout) -> Grid:
        excess = layout.size * model.cost_per_place / _AT_ONCE
        if excess <= 1:
            return grid_at_once(model, layout)
        grid = self._kept.get((model, layout.bounds))
        if grid is None:
            grid = self._keep(model, layout, grid_at_once(model, layout.coarser(math.sqrt(excess))))
        missing = math.sqrt(layout.size / len(grid.prediction.best))
        if missing > 1 and self.exact:
            return complete(self._make(model, layout))
        if missing > 1:
            self._wanted[model] = layout.coarser(max(missing / _REFINEMENT, 1))
            if not self._job.busy:
                self._job.start(self._refine(), lambda _: self.refined.emit(), at_once=0)
        return grid

    def cancel(self) -> bool:
        """Drop the grids that are under way, and say whether there were any."""
        busy = self._job.busy
        self._job.cancel()
        self._wanted.clear()
        return busy

    def _refine(self) -> Work[None]:
        while self._wanted:
            model = next(iter(self._wanted))
            yield from self._make(model, self._wanted[model])
            del self._wanted[model]

    def _make(self, model: Model, layout: GridLayout) -> Work[Grid]:
        xs, ys = layout.axes()
        places = np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])
        prediction = yield from predict_in_slices(model, places[:, : 1 + (layout.rows > 1)])
        return self._keep(model, layout, Grid(xs, ys, prediction))

    def _keep(self, model: Model, layout: GridLayout, grid: Grid) -> Grid:
        self._kept[model, layout.bounds] = grid
        if len(self._kept) > _MOST_KEPT:
            self._kept.popitem(last=False)
        return grid

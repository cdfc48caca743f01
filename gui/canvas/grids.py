"""A model's predictions on a grid over the canvas: at once if that is cheap, else in slices."""

import math
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QObject, Signal

from engine.base.arrays import Floats
from engine.base.work import Work, complete
from engine.data.slices import Slice
from engine.models.learning import (
    COST_AT_ONCE,
    IncrementalModel,
    Model,
    Prediction,
    predict_in_slices,
)
from engine.training.snapshot import Bounds
from gui.state.jobs import Job

# Costs are places × `Model.cost_per_place`.
_FIRST_COST = COST_AT_ONCE // 2  # of a costly model's first grid, which painting waits for
_DERIVED_COST = _FIRST_COST // 2  # of further work on a grid that painting waits for
_MOST_COST = 2_000_000_000  # of the finest grid: some seconds
_FEWEST_NODES = 8  # along a side
_REFINEMENT = 3  # the most times that one refinement multiplies the nodes along a side
_MOST_KEPT = 5_000_000  # outputs, in all the kept grids


@dataclass(frozen=True)
class GridLayout:
    """Evenly spaced nodes, the outer ones on the bounds. With one feature there is one row."""

    bounds: Bounds
    columns: int
    rows: int
    slice: Slice

    @property
    def area(self) -> tuple[Bounds, Slice]:
        return self.bounds, self.slice

    @property
    def size(self) -> int:
        return self.columns * self.rows

    def coarser(self, factor: float) -> "GridLayout":
        """With about 1 / factor² of the nodes."""
        if self.rows == 1:
            return replace(self, columns=max(round(self.columns / factor**2), _FEWEST_NODES))
        columns, rows = (max(round(n / factor), _FEWEST_NODES) for n in (self.columns, self.rows))
        return replace(self, columns=columns, rows=rows)

    def cost(self, model: Model) -> int:
        """A slice's places have to be written out, with every feature."""
        return self.size * (
            model.cost_per_place
            + (0 if self.slice.direct else 2 * len(self.slice.encoding.sources))
        )

    def cost_now(self, model: Model) -> int:
        """As `cost`, less what the model can take from its earlier predictions."""
        if not isinstance(model, IncrementalModel):
            return self.cost(model)
        if self.slice.direct and self.rows > 1:
            return model.cost_on_grid(*self.axes())
        writing = self.cost(model) - self.size * model.cost_per_place
        return writing if writing > COST_AT_ONCE else writing + model.cost_at(self.places())

    def costing(self, most: int, model: Model) -> "GridLayout":
        """Made coarser if need be, so that predicting on it costs about `most` or less."""
        excess = self.cost(model) / most
        return self.coarser(math.sqrt(excess)) if excess > 1 else self

    def axes(self) -> tuple[Floats, Floats]:
        left, right, bottom, top = self.bounds
        return np.linspace(left, right, self.columns), np.linspace(bottom, top, self.rows)

    def places(self) -> Floats:
        """(size, d) the nodes, bottom row first."""
        return self.slice.grid(*self.axes())


@dataclass(frozen=True, eq=False)
class Grid:
    """A prediction at the nodes of a grid, bottom row first."""

    layout: GridLayout
    prediction: Prediction
    coarser: "Grid | None" = None  # the one that it was refined from
    derived: dict[Hashable, Floats] = field(default_factory=dict)  # see `GridCache.derived`

    @cached_property
    def xs(self) -> Floats:
        return self.layout.axes()[0]

    @cached_property
    def ys(self) -> Floats:
        return self.layout.axes()[1]

    @property
    def shape(self) -> tuple[int, int]:
        return self.layout.rows, self.layout.columns


def predict_on(model: Model, slice: Slice, xs: Floats, ys: Floats) -> Prediction:
    """At every (x, y) of a slice, row after row. With one feature there is one row."""
    if slice.direct and len(slice.shown) == 2:
        return model.predict_grid(xs, ys)
    return model.predict(slice.grid(xs, ys))


def grid_at_once(model: Model, layout: GridLayout) -> Grid:
    return Grid(layout, predict_on(model, layout.slice, *layout.axes()))


class GridCache(QObject):
    """Gives a costly model's grid coarse at first, and makes finer ones between frames.

    After `refined`, whatever was painted from a grid should be painted again.
    """

    refined = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.exact = False  # everything is made in full when asked for, as a figure needs
        self.in_use = False  # whether anything was ever given unfinished
        self._kept: WeakKeyDictionary[Model, Grid] = WeakKeyDictionary()  # the oldest first
        self._queue: dict[object, Work[None]] = {}
        self._job = Job(self)

    def get(self, model: Model, layout: GridLayout) -> Grid:
        """A grid over the layout's bounds: of those made so far, the nearest to it in size."""
        if layout.cost_now(model) <= COST_AT_ONCE:
            return grid_at_once(model, layout)
        layout = layout.costing(_MOST_COST, model)
        grid = self._kept.get(model)
        if grid is None or grid.layout.area != layout.area:
            grid = grid_at_once(model, layout.costing(_FIRST_COST, model))
        self._keep(model, grid)
        if grid.layout.size < layout.size and self.exact:
            self._keep(model, grid := grid_at_once(model, layout))
        elif grid.layout.size < layout.size:
            self._put_off((model, layout), self._refine(model, layout))
        while grid.coarser and grid.coarser.layout.size >= layout.size:
            grid = grid.coarser
        return grid

    def derived(self, grid: Grid, key: Hashable, work: Work[Floats], cost: int) -> Floats | None:
        """The result of further work on a grid, or None while that goes on between frames."""

        def store() -> Work[None]:
            grid.derived[key] = yield from work

        def store_and_tell() -> Work[None]:
            yield from store()
            self.refined.emit()

        if key not in grid.derived and (self.exact or cost <= _DERIVED_COST):
            complete(store())
        elif key not in grid.derived:
            self._put_off((grid, key), store_and_tell())
        return grid.derived.get(key)

    def cancel(self) -> bool:
        """Drop the work that is under way, and say whether there was any."""
        busy = self._job.busy
        self._job.cancel()
        self._queue.clear()
        return busy

    def _put_off(self, key: object, work: Work[None]) -> None:
        self.in_use = True
        self._queue.setdefault(key, work)
        if not self._job.busy:
            self._job.start(self._take_turns(), at_once=0)

    def _take_turns(self) -> Work[None]:
        """A slice of each in turn, so that short work does not wait for long work."""
        while self._queue:
            key = next(iter(self._queue))
            work = self._queue.pop(key)
            with suppress(StopIteration):
                next(work)
                self._queue[key] = work
            yield

    def _refine(self, model: Model, wanted: GridLayout) -> Work[None]:
        while (grid := self._kept.get(model)) and grid.layout.area == wanted.area:
            missing = math.sqrt(wanted.size / grid.layout.size)
            if missing <= 1:
                return
            layout = wanted if missing <= _REFINEMENT else wanted.coarser(math.sqrt(missing))
            prediction = yield from predict_in_slices(model, layout.places())
            if self._kept.get(model, grid) is grid:
                self._keep(model, Grid(layout, prediction, grid))
                self.refined.emit()
            yield

    def _keep(self, model: Model, grid: Grid) -> None:
        self._kept.pop(model, None)
        self._kept[model] = grid
        while sum(each.prediction.outputs.size for each in self._kept.values()) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]

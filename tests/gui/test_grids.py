"""A costly model's field: coarse at once, then finer in slices."""

import gc
import weakref
from dataclasses import dataclass, field

import numpy as np
import pytest
from PySide6.QtCore import QObject

from engine.data.dataset import Dataset
from engine.data.slices import Slice
from engine.models.learning import COST_AT_ONCE, Model, Prediction
from gui.canvas import grids
from gui.canvas.grids import GridCache, GridLayout, grid_at_once

TWO, ONE = (Slice.of(Dataset.of(np.empty((0, d)), np.empty(0)), {}) for d in (2, 1))
PLANE = GridLayout((-1, 1, -2, 2), 120, 90, TWO)
LINE = GridLayout((-1, 1, -2, 2), 1440, 1, ONE)


@dataclass(frozen=True, eq=False)
class Disc(Model):
    """The second class is within 0.7 of the origin. It notes how many places each call has."""

    cost_per_place: int = 5000
    calls: list = field(default_factory=list)

    def predict(self, x):
        self.calls.append(len(x))
        best = (np.linalg.norm(x, axis=1) < 0.7).astype(np.intp)
        return Prediction(np.eye(2)[:, best], np.eye(2)[:, best], best, True)


@pytest.fixture
def cache(qapp):
    parent = QObject()
    yield GridCache(parent)


def is_exact(grid, layout):
    return np.array_equal(grid.prediction.best, grid_at_once(Disc(), layout).prediction.best)


@pytest.mark.parametrize("layout", [PLANE, LINE], ids=["plane", "line"])
def test_it_refines_to_the_full_grid_in_short_calls_without_being_asked_again(cache, layout):
    model, sizes = Disc(20_000), []
    first = cache.get(model, layout)
    assert first.layout.bounds == layout.bounds and (first.shape[0] == 1) == (layout is LINE)
    cache.refined.connect(lambda: sizes.append(cache._kept[model].layout.size))
    cache._job.wait()
    assert first.layout.size < sizes[0] and sizes == sorted(set(sizes))
    assert max(model.calls) * model.cost_per_place <= COST_AT_ONCE
    model.calls.clear()
    assert is_exact(cache.get(model, layout), layout)
    assert cache.get(model, layout.coarser(1.3)).layout == layout
    assert cache.get(model, layout.coarser(3)).layout.size < layout.size
    assert not model.calls and not cache.cancel()


def test_a_cheap_model_and_a_figure_get_the_full_grid_at_once(cache):
    assert is_exact(cache.get(Disc(1), PLANE), PLANE)
    cache.exact = True
    assert is_exact(cache.get(Disc(), PLANE), PLANE) and not cache.cancel()


def test_short_work_does_not_wait_for_long_work(cache):
    slow, quick, seen = Disc(50_000), Disc(300), []
    cache.get(slow, PLANE), cache.get(quick, PLANE)
    cache.refined.connect(lambda: seen.append([cache._kept[m].layout for m in (slow, quick)]))
    cache._job.wait()
    assert seen[0][0] != PLANE == seen[0][1]


def test_other_bounds_replace_a_grid_that_is_under_way(cache):
    model, moved = Disc(), GridLayout((0, 2, -2, 2), 120, 90, TWO)
    cache.get(model, PLANE)
    next(cache._job._work)
    assert cache.get(model, moved).layout.bounds == moved.bounds
    cache._job.wait()
    assert is_exact(cache.get(model, moved), moved)


def test_time_and_memory_are_bounded(cache, monkeypatch):
    model = Disc(10**7)
    cache.exact = True
    assert cache.get(model, PLANE).layout.size < 250
    gone = weakref.ref(model)
    del model
    gc.collect(0)
    assert gone() is None

    monkeypatch.setattr(grids, "_MOST_KEPT", 5 * PLANE.size)
    shown, *others = (Disc() for _ in range(4))
    for other in others:
        cache.get(shown, PLANE), cache.get(other, PLANE)
    assert list(cache._kept) == [shown, others[-1]] and len(shown.calls) == 2

"""What the three ensembles share: each answers with a function of the sum of its trees."""

import math
from abc import abstractmethod
from collections import deque
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from ...base.arrays import Floats
from ...base.work import Work, complete
from ...data.points import Points
from ..learning import IncrementalModel, Prediction, mean_loss
from .trees import Trees, TreeStore

_KEPT = 6  # sums: at the points and on a few grids
_FEW_PLACES = 4  # whose sums are not worth keeping
_MOST_COPIED = 2_000_000  # values of places, to keep their sums
_LEAVES_AT_ONCE = 30_000  # trees × places, between two yields
_COST_OF_NODE = 25  # in `Trees.on_grid`, in the unit of `cost_per_place`


class Step(NamedTuple):
    """The training cost after a step, and what else it measured; NaN where it did not."""

    cost: float
    out_of_bag_loss: float = math.nan
    out_of_bag_error: float = math.nan
    weighted_error: float = math.nan
    say: float = math.nan


class _Sum(NamedTuple):
    """The sum of the first `count` trees at some places, or on a grid's two axes."""

    where: tuple[Floats, ...]
    count: int  # type: ignore[assignment]
    total: Floats


class Members:
    """All of a run's trees and steps so far. Its models at every step read the same one.

    It keeps the latest sums, so that the next step's model has only to add its newest trees.
    """

    def __init__(self, outputs: int, per_step: int = 1) -> None:
        self.outputs, self.per_step = outputs, per_step
        self.trees = TreeStore(outputs)
        self.steps: list[Step] = []  # from step 0
        self._sums: deque[_Sum] = deque(maxlen=_KEPT)

    def kept(self, count: int, *where: Floats) -> _Sum:
        """The fullest kept sum of at most `count` trees; the sum of none if there is no other."""
        usable = (
            each
            for each in tuple(self._sums)
            if each.count <= count
            and len(each.where) == len(where)
            and all(a is b or np.array_equal(a, b) for a, b in zip(each.where, where, strict=True))
        )
        found = max(usable, key=lambda each: each.count, default=None)
        places = math.prod(map(len, where))
        return found or _Sum(where, 0, np.broadcast_to(0.0, (self.outputs, places)))

    def sum_at(self, count: int, x: Floats) -> Work[Floats]:
        """(K, n). The trees are added in order, so the sum is the same whatever was kept."""
        start = self.kept(count, x)
        total, together = start.total.copy(), max(_LEAVES_AT_ONCE // max(len(x), 1), 1)
        for first in range(start.count, count, together):
            trees = self.trees[first : min(first + together, count)]
            for row in range(0, len(x), _LEAVES_AT_ONCE):
                rows = slice(row, row + _LEAVES_AT_ONCE)
                for answer in trees.answers(x[rows]):
                    total[:, rows] += answer
                yield
        if len(x) > _FEW_PLACES and (x.size <= _MOST_COPIED or not x.flags.writeable):
            self._keep(start, count, total)
        return total.copy()

    def sum_on_grid(self, count: int, xs: Floats, ys: Floats) -> Floats:
        start = self.kept(count, xs, ys)
        if start.count == count:
            return start.total
        total = start.total + self.trees[start.count : count].on_grid(xs, ys)
        self._keep(start, count, total)
        return total

    def _keep(self, start: _Sum, count: int, total: Floats) -> None:
        """In place of the sum that it was made from. The caller may change a writeable array."""
        where = tuple(each.copy() if each.flags.writeable else each for each in start.where)
        others = [each for each in tuple(self._sums) if each is not start]
        self._sums = deque([*others, _Sum(where, count, total)], _KEPT)


@dataclass(frozen=True, eq=False)
class Ensemble(IncrementalModel):
    """The first `step` steps of some members. `classes` is K, or 0 for a regression."""

    members: Members
    classes: int
    step: int

    @abstractmethod
    def combine(self, sums: Floats) -> Prediction:
        """The answer at n places, from the (outputs, n) sums of the trees there."""

    def at(self, step: int) -> Self:
        return replace(self, step=step)

    @property
    def count(self) -> int:
        """How many trees it has."""
        return self.step * self.members.per_step

    @property
    def trees(self) -> Trees:
        return self.members.trees[: self.count]

    def tree(self, index: int) -> Trees:
        """Counted from 0. The next step's trees can be asked for too, if they are grown."""
        return self.members.trees[index : index + 1]

    @property
    def leaves(self) -> int:
        return self.members.trees.leaves(self.count)

    @property
    def numbers_per_leaf(self) -> int:
        return 1

    @property
    def parameters(self) -> int:
        """A feature and a threshold for each split, and the numbers in the leaves."""
        return 2 * (self.leaves - self.count) + self.numbers_per_leaf * self.leaves

    def cost(self, sums: Floats, points: Points) -> float:
        """The mean loss, from the sums at the points."""
        return mean_loss(self, points, self.combine(sums))

    def predict(self, x: Floats) -> Prediction:
        return complete(self.in_slices(x))

    def in_slices(self, x: Floats) -> Work[Prediction]:
        return self.combine((yield from self.members.sum_at(self.count, x)))

    def predict_grid(self, xs: Floats, ys: Floats) -> Prediction:
        rising = (np.diff(xs) >= 0).all() and (np.diff(ys) >= 0).all()
        if not rising:
            return super().predict_grid(xs, ys)
        return self.combine(self.members.sum_on_grid(self.count, xs, ys))

    @property
    def cost_per_place(self) -> int:
        return max(self.count, 1) * (self.members.trees.depth + self.members.outputs)

    def cost_at(self, x: Floats) -> int:
        return len(x) * self.cost_per_place * self._missing(x) // max(self.count, 1)

    def cost_on_grid(self, xs: Floats, ys: Floats) -> int:
        store = self.members.trees
        return _COST_OF_NODE * self._missing(xs, ys) * store.nodes // max(len(store), 1)

    def _missing(self, *where: Floats) -> int:
        return self.count - self.members.kept(self.count, *where).count

"""Every node that a tree ever had, and the steps during which it had it.

All the frames of a run read one history, so a frame costs the same however large its tree is.
Recording a step never changes what an earlier step reads.
"""

import math
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ...base.arrays import Floats, Mask, frozen
from .stopping import STOPS, Stop
from .training_set import Rows, TrainingSet


class SplitStep(NamedTuple):
    """A step that splits a leaf."""

    node: int


class ChancePruning(NamedTuple):
    """A step that removes a split which the χ² test does not support."""

    node: int
    p: float


class CostPruning(NamedTuple):
    """A step that removes the weakest link, whose splits each lowered the cost by α on average."""

    node: int
    alpha: float
    splits: int


class NodeTable:
    """Rows that can be added to in amortised constant time. `columns` are read-only views."""

    def __init__(self, rows: Rows) -> None:
        self.rows = self._store = rows[:0]
        self.columns: dict[str, Rows] = {}
        self.append(rows)

    def append(self, rows: Rows) -> None:
        old, new = len(self.rows), len(self.rows) + len(rows)
        if new > len(self._store):
            self._store = np.zeros(max(2 * new, 64), rows.dtype)
            # As plain bytes: numpy would copy records field by field, which is slow.
            self._bytes = self._store.view(f"V{rows.itemsize}")
            self._bytes[:old] = self.rows.view(self._bytes.dtype)
            self.columns = {name: frozen(self._store[name]) for name in rows.dtype.names or ()}
        self._bytes[old:new] = rows.view(self._bytes.dtype)
        self.rows = self._store[:new]


class TreeHistory(NodeTable):
    """Rows are indexed by node id. Step k makes the nodes 2k − 1 and 2k, until pruning begins.

    events         what step k did is events[k − 1]
    leaves, costs  the tree's number of leaves, and their weighted impurity, at each step
    node_costs     each node's impurity times its share of all the weight
    """

    def __init__(self, data: TrainingSet, root: Rows, leaf_limit: int | None) -> None:
        super().__init__(root)
        self.criterion = data.criterion
        self.events: list[SplitStep | ChancePruning | CostPruning] = []
        self.leaves = [1]
        self.node_costs: list[float] = root["impurity"].tolist()
        self.costs = [self.node_costs[0] if data.weight else math.nan]
        self._exact_cost = _exact(self.node_costs)[0]
        self._weight, self._leaf_limit = data.weight or 1.0, leaf_limit or math.inf
        far = np.full(len(data.x), np.inf)
        self._bounds = {0: (frozen(-far), frozen(far))}

    @property
    def steps(self) -> int:
        return len(self.events)

    def record_splits(self, ids: list[int], children: Rows) -> None:
        """A step for each of these leaves, whose rows hold their tests. `children` are in pairs."""
        first, costs = len(self.rows), self.node_costs
        children["parent"][::2] = children["parent"][1::2] = ids
        self.append(children)
        self.rows["left"][ids] = np.arange(first, len(self.rows), 2)
        costs += (children["weight"] / self._weight * children["impurity"]).tolist()
        self.events += map(SplitStep, ids)
        self.leaves += range(self.leaves[-1] + 1, self.leaves[-1] + 1 + len(ids))
        before, after = _exact([costs[id] for id in ids]), _exact(costs[first:])
        self._change_cost(
            [a + b - c for a, b, c in zip(after[::2], after[1::2], before, strict=True)]
        )

    def record_pruning(self, pruning: ChancePruning | CostPruning) -> list[int]:
        """Make a leaf of a fork, and return the nodes that go."""
        branch, step, costs = [pruning.node], self.steps, [self.node_costs[pruning.node]]
        for id in branch:
            if left := self.left_child(id, step):
                branch += left, left + 1
            else:
                costs.append(-self.node_costs[id])
        self.events.append(pruning)
        self.rows["gone"][branch[1:]] = step + 1
        self.leaves.append(self.leaves[-1] - len(branch) // 2)
        self._change_cost([sum(_exact(costs))])
        return branch[1:]

    def has(self, id: int, step: int) -> bool:
        made = 0 <= id < len(self.rows) and id <= 2 * step
        return made and not 0 < self.columns["gone"].item(id) <= step

    def left_child(self, id: int, step: int) -> int | None:
        left: int = self.columns["left"].item(id)
        return left if left and self.has(left, step) else None

    def present(self, step: int) -> Mask:
        """Which of the nodes made up to this step the tree still has."""
        gone = self.rows["gone"][: 2 * step + 1]
        return np.asarray((gone == 0) | (gone > step))

    def forks(self, step: int) -> Mask:
        """Which of the nodes made up to this step have children then."""
        present = self.present(step)
        left = self.rows["left"][: len(present)]
        return np.asarray((left > 0) & (left < len(present)) & present.take(left, mode="clip"))

    def stop(self, id: int, step: int) -> Stop | None:
        """Why a leaf is one at this step."""
        if 0 < self.columns["left"].item(id) <= 2 * step:
            return Stop.PRUNED
        stop: Stop | None = STOPS[self.columns["stop"].item(id)]
        # Steps beyond the splits are prunings, which do not start the growth again.
        full = min(step, len(self.rows) // 2) + 1 >= self._leaf_limit
        return stop or (Stop.LEAF_LIMIT if full else None)

    def bounds(self, id: int) -> tuple[Floats, Floats]:
        """The (d,) low and high corners of a node's rectangle, worked out when first asked for."""
        unknown, at = [], id
        while at not in self._bounds:
            unknown.append(at := self.columns["parent"].item(at))
        for fork in reversed(unknown):
            left, feature, threshold = (
                self.columns[name].item(fork) for name in ("left", "feature", "threshold")
            )
            low, high = self._bounds[fork]
            inner_low, inner_high = low.copy(), high.copy()
            # A cut by hand may miss its rectangle. One child then has all of it, the other no area.
            inner_low[feature] = inner_high[feature] = min(
                max(threshold, low[feature]), high[feature]
            )
            self._bounds[left] = low, frozen(inner_high)
            self._bounds[left + 1] = frozen(inner_low), high
        return self._bounds[id]

    def _change_cost(self, changes: list[int]) -> None:
        """Add the costs of as many steps. Without points, the cost stays NaN."""
        _, *totals = accumulate(changes, initial=self._exact_cost)
        self._exact_cost, undefined = totals[-1], 0 * self.costs[0]
        self.costs += [total / _UNITS + undefined for total in totals]


_UNITS = 2**1074


def _exact(costs: list[float]) -> list[int]:
    """Floats as whole numbers of 1/`_UNITS`, so that a running total of costs never drifts."""
    ratios = map(float.as_integer_ratio, costs)
    return [numerator << (1075 - denominator.bit_length()) for numerator, denominator in ratios]

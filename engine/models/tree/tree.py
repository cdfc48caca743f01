"""The tree at one step: its nodes, and the predictions that they make."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from ...base.arrays import Floats, Ints, Mask
from ..learning import Model, Prediction
from .history import SplitStep, TreeHistory
from .node import Node
from .settings import Route
from .training_set import IMPURITY_NAMES

# Points that have reached their leaves are set aside after this many levels.
LEVELS_AT_ONCE = 6


@dataclass(frozen=True, eq=False)
class Tree(Model):
    """A view of a history at one step."""

    history: TreeHistory
    step: int

    def __contains__(self, id: int) -> bool:
        return self.history.has(id, self.step)

    @property
    def nodes(self) -> tuple[Node, ...]:
        """In pre-order, left first."""
        return _listed(self.history, self.step)

    def node(self, id: int) -> Node:
        """Raises KeyError for a node that is not yet made or is pruned away; ask `id in tree`."""
        if id not in self:
            raise KeyError(id)
        return Node(self.history, id, self.step)

    @property
    def leaves(self) -> int:
        return self.history.leaves[self.step]

    @cached_property
    def depth(self) -> int:
        return int(self.history.rows["depth"].take(self.history.present(self.step).nonzero()).max())

    @property
    def cost(self) -> float:
        """The leaves' impurities, weighted by their points; NaN when there are no points."""
        return self.history.costs[self.step]

    @property
    def next_split(self) -> int | None:
        """The leaf that the next step splits, if that is known and is CART's own choice."""
        for event in self.history.events[self.step : self.step + 1]:
            if isinstance(event, SplitStep) and not self.history.rows["by_hand"][event.node]:
                return event.node
        return None

    @property
    def regression(self) -> bool:
        return self.history.criterion == "mse"

    @property
    def impurity_name(self) -> str:
        return IMPURITY_NAMES[self.history.criterion]

    @property
    def parameters(self) -> int:
        """A feature and a threshold for each split; K − 1 probabilities or a mean for each leaf."""
        return 2 * (self.leaves - 1) + max(len(self.node(0).value) - 1, 1) * self.leaves

    @property
    def loss_name(self) -> str:
        return "squared error" if self.regression else "Brier score"

    def predict(self, x: Floats) -> Prediction:
        ids, values = self.leaf_ids(x), self.history.rows["value"][: 2 * self.step + 1]
        outputs = values.T.take(ids, axis=1)
        return Prediction(outputs, outputs, values.argmax(axis=1).take(ids), not self.regression)

    def leaf_ids(self, x: Floats) -> Ints:
        """(n,) the leaf of each of the (n, d) places. All go down together, a level at a time."""
        forks = self.history.forks(self.step)
        rows = self.history.rows[: len(forks)]
        # A leaf asks "≤ ∞?" and is its own left child, so a point that has arrived stays there.
        threshold = np.where(forks, rows["threshold"], np.inf)
        left = np.where(forks, rows["left"], np.arange(len(forks)))
        feature = rows["feature"].astype(np.intp)

        cells, width = np.ravel(x), x.shape[1]
        ids = at = np.zeros(len(x), dtype=np.intp)
        moving: Ints = np.arange(len(x))
        for level in range(0, self.depth, LEVELS_AT_ONCE):
            if level:
                moving = moving.compress(forks.take(at))
                at = ids.take(moving)
            row_starts = moving * width
            for _ in range(min(LEVELS_AT_ONCE, self.depth - level) if len(at) else 0):
                # Every index is valid, and "clip" spares the check.
                places = feature.take(at, mode="clip")
                places += row_starts
                no = cells.take(places, mode="clip") > threshold.take(at, mode="clip")
                at = left.take(at, mode="clip")
                at += no
            ids[moving] = at
        return ids

    def path(self, x: Floats) -> tuple[tuple[Node, bool | None], ...]:
        """The nodes that one (d,) place passes, each with its test's answer; None at the leaf."""
        passed: list[tuple[Node, bool | None]] = []
        node = self.node(0)
        while node.feature is not None:
            yes = bool(x[node.feature] <= node.threshold)
            passed.append((node, yes))
            node = self.node(node.children[0 if yes else 1])
        return (*passed, (node, None))

    def inside(self, id: int, x: Floats) -> Mask:
        """(n,) which of the (n, d) places reach this node."""
        node = self.node(id)
        return np.asarray(((node.low < x) & (x <= node.high)).all(axis=1))

    def lineage(self, id: int) -> tuple[Node, ...]:
        """The nodes from the root down to this one."""
        nodes = [self.node(id)]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(self.node(parent))
        return tuple(reversed(nodes))

    def route(self, id: int) -> Route:
        return tuple(int(child.id == node.right) for node, child in pairwise(self.lineage(id)))


@lru_cache(maxsize=2)
def _listed(history: TreeHistory, step: int) -> tuple[Node, ...]:
    nodes, waiting = [], [0]
    while waiting:
        nodes.append(node := Node(history, waiting.pop(), step))
        if node.left is not None:
            waiting += node.left + 1, node.left
    return tuple(nodes)

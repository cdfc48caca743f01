"""The tree at one step: its nodes, and the predictions that they make."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..data.points import Points
from ..learning import Prediction
from .history import Cut, History
from .impurity import CEILING, NAMES
from .node import Node
from .settings import Route

# Points that have reached their leaves are set aside after this many levels.
LEVELS_AT_ONCE = 6


@dataclass(frozen=True, eq=False)
class Tree:
    """A `Model`: a view of a history at one step. `criterion` is "gini", "entropy" or "mse"."""

    history: History
    step: int
    criterion: str

    def __contains__(self, id: int) -> bool:
        return self.history.has(id, self.step)

    @property
    def nodes(self) -> tuple[Node, ...]:
        """In pre-order, left first."""
        return self.history.nodes(self.step)

    def node(self, id: int) -> Node:
        """Raises KeyError for a node that is not yet made or is pruned away; ask `id in tree`."""
        if id not in self:
            raise KeyError(id)
        return self.history.node(id, self.step)

    @property
    def leaves(self) -> int:
        return self.history.leaves(self.step)

    @cached_property
    def depth(self) -> int:
        return int(self.history.depth.take(self.history.leaf_ids(self.step)).max())

    @cached_property
    def cost(self) -> float:
        """The leaves' impurities, weighted by their points; NaN when there are no points."""
        if not self.node(0).samples:
            return float("nan")
        return float(self.history.cost.take(self.history.leaf_ids(self.step)).sum())

    @property
    def next_split(self) -> int | None:
        """The leaf that the next step splits, if that is known and is CART's own choice."""
        for event in self.history.events[self.step : self.step + 1]:
            if isinstance(event, Cut) and not self.history.node(event.node, self.step + 1).by_hand:
                return event.node
        return None

    @property
    def regression(self) -> bool:
        return self.criterion == "mse"

    @property
    def impurity_name(self) -> str:
        return NAMES[self.criterion]

    @property
    def parameters(self) -> int:
        """A feature and a threshold for each split; K − 1 probabilities or a mean for each leaf."""
        return 2 * (self.leaves - 1) + max(len(self.history.value) - 1, 1) * self.leaves

    @property
    def loss_name(self) -> str:
        return "squared error" if self.regression else "Brier score"

    def predict(self, x: Floats) -> Prediction:
        ids, made = self.leaf_ids(x), len(self.history)
        outputs = self.history.value[:, :made].take(ids, axis=1)
        return Prediction(outputs, outputs, self.history.label.take(ids), not self.regression)

    def predict_grid(self, xs: Floats, ys: Floats) -> Prediction:
        return self.predict(np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))]))

    def losses(self, prediction: Prediction, points: Points) -> Floats:
        """(n,) Σₖ (dₖ − yₖ)²: the Brier score, or the squared error."""
        with np.errstate(over="ignore"):
            squares = np.square(points.targets - prediction.outputs).sum(axis=0)
        return np.asarray(np.minimum(squares, CEILING))

    def leaf_ids(self, x: Floats) -> Ints:
        """(n,) the leaf of each of the (n, d) places. All go down together, a level at a time."""
        history = self.history
        forks = history.forks(self.step)
        # A leaf asks "≤ ∞?" and is its own left child, so a point that has arrived stays there.
        threshold = np.where(forks, history.threshold[: len(forks)], np.inf)
        left = np.where(forks, history.left[: len(forks)], np.arange(len(forks)))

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
                places = history.feature.take(at, mode="clip")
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

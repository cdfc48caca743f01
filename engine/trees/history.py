"""Every node that a tree ever had, and the steps during which it had it.

All the frames of a run read one history, so a frame costs the same however large its tree is.
Recording a step never changes what an earlier step reads.
"""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Ints, Mask
from .node import Node, Stop
from .splitting import Split

NEVER = np.iinfo(np.intp).max


@dataclass(frozen=True)
class Cut:
    """A step that splits a leaf. `greedy` is what CART chose there, or would have chosen."""

    node: int
    greedy: Split | Stop


@dataclass(frozen=True)
class ChancePruning:
    """A step that removes a split which the χ² test does not support."""

    node: int
    p: float


@dataclass(frozen=True)
class CostPruning:
    """A step that removes the weakest link, whose splits each lowered the cost by α on average."""

    node: int
    alpha: float
    splits: int


Event = Cut | ChancePruning | CostPruning


class History:
    """Lists and arrays are indexed by node id. The arrays repeat what prediction needs.

    events  what step k did is events[k − 1]
    """

    def __init__(self, root: Node, most_leaves: int, leaf_limit: int | None) -> None:
        self.events: list[Event] = []
        self._leaf_limit = NEVER if leaf_limit is None else leaf_limit
        self._as_leaf: list[Node] = []
        self._as_fork: dict[int, Node] = {}
        self._leaves = [1]
        self._listed: tuple[int, tuple[Node, ...]] | None = None

        # Room for the largest possible tree, which takes no memory until it is written.
        room = 2 * most_leaves
        self._born, self._gone, self.left, self.feature = np.empty((4, room), dtype=np.intp)
        self.depth, self.label = np.empty((2, room), dtype=np.intp)
        self.threshold, self.cost = np.empty((2, room))
        self.value = np.empty((len(root.value), room))
        self._weight = root.weight or 1.0
        self._add(root)

    def __len__(self) -> int:
        """The number of nodes so far, which is the next id."""
        return len(self._as_leaf)

    @property
    def steps(self) -> int:
        return len(self.events)

    def record_cut(self, cut: Cut, fork: Node, left: Node, right: Node) -> None:
        assert fork.feature is not None and fork.threshold is not None
        self.events.append(cut)
        self._leaves.append(self._leaves[-1] + 1)
        self._as_fork[fork.id] = fork
        self.left[fork.id] = left.id
        self.feature[fork.id] = fork.feature
        self.threshold[fork.id] = fork.threshold
        self._add(left)
        self._add(right)

    def record_pruning(self, pruning: ChancePruning | CostPruning) -> None:
        below = [node.id for node in self.branch(pruning.node, self.steps)[1:]]
        self.events.append(pruning)
        self._leaves.append(self._leaves[-1] - len(below) // 2)
        self._gone[below] = self.steps

    def leaves(self, step: int) -> int:
        return self._leaves[step]

    def has(self, id: int, step: int) -> bool:
        return 0 <= id < len(self) and bool(self._born[id] <= step < self._gone[id])

    def present(self, step: int) -> Mask:
        """Which nodes the tree has at this step."""
        return (self._born[: len(self)] <= step) & (step < self._gone[: len(self)])

    def forks(self, step: int) -> Mask:
        """Which nodes have children at this step."""
        left = self.left[: len(self)]
        return (left > 0) & self.present(step).take(left)

    def leaf_ids(self, step: int) -> Ints:
        return np.flatnonzero(self.present(step) & ~self.forks(step))

    def node(self, id: int, step: int) -> Node:
        """A node that is present, as it stands at this step."""
        leaf, child = self._as_leaf[id], self.left[id]
        if child and self._born[child] <= step:
            return self._as_fork[id] if step < self._gone[child] else _stopped(leaf, Stop.PRUNED)
        # Steps beyond the cuts are prunings, which do not start the growth again.
        cuts = min(step, len(self._as_fork))
        if leaf.stop is None and cuts + 1 >= self._leaf_limit:
            return _stopped(leaf, Stop.LEAF_LIMIT)
        return leaf

    def branch(self, id: int, step: int) -> list[Node]:
        """A node and all below it, in pre-order, left first."""
        nodes, waiting = [], [id]
        while waiting:
            nodes.append(self.node(waiting.pop(), step))
            waiting.extend(reversed(nodes[-1].children))
        return nodes

    def nodes(self, step: int) -> tuple[Node, ...]:
        """The whole tree. Only the latest answer is kept: one a step would be quadratic."""
        if self._listed is None or self._listed[0] != step:
            self._listed = step, tuple(self.branch(0, step))
        return self._listed[1]

    def _add(self, leaf: Node) -> None:
        self._as_leaf.append(leaf)
        self._born[leaf.id], self._gone[leaf.id] = self.steps, NEVER
        self.left[leaf.id] = self.feature[leaf.id] = self.threshold[leaf.id] = 0
        self.depth[leaf.id] = leaf.depth
        self.value[:, leaf.id] = leaf.value
        self.label[leaf.id] = leaf.value.argmax()
        self.cost[leaf.id] = leaf.weight / self._weight * leaf.impurity


def _stopped(leaf: Node, reason: Stop) -> Node:
    return replace(leaf, stop=reason)

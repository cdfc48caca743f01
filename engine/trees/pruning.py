"""Two ways to take splits back after growth. Neither removes a cut made by hand."""

import numpy as np

from ..learning import Work
from .chi_squared import p_value
from .history import ChancePruning, CostPruning, History


def prune_by_significance(history: History, level: float) -> Work[None]:
    """From the bottom up, remove each split into two leaves whose χ² test gives p above `level`."""
    for id in _newest_forks_first(history):
        node = history.node(id, history.steps)
        children = [history.node(child, history.steps) for child in node.children]
        if not node.by_hand and all(child.is_leaf for child in children):
            p = p_value(np.array([child.counts for child in children]))
            if p > level:
                history.record_pruning(ChancePruning(id, p))
        yield


def prune_by_cost(history: History, price: float) -> Work[None]:
    """Remove the weakest link for as long as its α is at most `price`.

    A node t's α is (R(t) − R(its leaves)) / (its leaves − 1), where R is impurity weighted by the
    share of all points: what each split from t downward saves. This minimises R + price × leaves.
    """
    size = len(history)
    own_cost = history.cost[:size].tolist()
    leaf_cost, leaves = own_cost.copy(), [1] * size
    alpha = np.full(size, np.inf)

    def weigh(id: int) -> int | None:
        """Bring a fork up to date with its children, and return its parent."""
        node = history.node(id, history.steps)
        left, right = node.children
        leaf_cost[id] = leaf_cost[left] + leaf_cost[right]
        leaves[id] = leaves[left] + leaves[right]
        if not node.by_hand:
            alpha[id] = max(own_cost[id] - leaf_cost[id], 0.0) / (leaves[id] - 1)
        return node.parent

    for id in _newest_forks_first(history):
        weigh(id)
        yield

    while alpha[weakest := int(alpha.argmin())] <= price:
        branch = history.branch(weakest, history.steps)
        history.record_pruning(CostPruning(weakest, float(alpha[weakest]), leaves[weakest] - 1))
        alpha[[node.id for node in branch]] = np.inf
        leaf_cost[weakest], leaves[weakest] = own_cost[weakest], 1
        ancestor = branch[0].parent
        while ancestor is not None:
            ancestor = weigh(ancestor)
        yield


def _newest_forks_first(history: History) -> list[int]:
    """Children are newer than their parents, so this order runs from the bottom up."""
    return [int(id) for id in np.flatnonzero(history.forks(history.steps))[::-1]]

"""Two ways to take splits back after growth. Neither removes a cut made by hand."""

import heapq
import math

import numpy as np

from ...base.work import Work
from .chi_squared import p_value
from .history import ChancePruning, CostPruning, TreeHistory


def prune_by_significance(history: TreeHistory, level: float) -> Work[None]:
    """From the bottom up, remove each split into two leaves whose χ² test gives p above `level`."""
    left, by_hand = history.rows["left"].tolist(), history.rows["by_hand"].tolist()
    for id in _newest_forks_first(history):
        child = left[id]
        if not (by_hand[id] or left[child] or left[child + 1]):
            p = p_value(history.columns["counts"][child : child + 2])
            if p > level:
                history.record_pruning(ChancePruning(id, p))
                left[id] = 0
            yield


def prune_by_cost(history: TreeHistory, price: float) -> Work[None]:
    """Remove the weakest link, the older on a tie, for as long as its α is at most `price`.

    A node t's α is (R(t) − R(its leaves)) / (its leaves − 1), where R is impurity weighted by the
    share of all points: what each split from t downward saves. This minimises R + price × leaves.
    """
    left, parent, by_hand = (history.rows[name].tolist() for name in ("left", "parent", "by_hand"))
    own_cost = history.node_costs
    leaf_cost, leaves, alpha = own_cost.copy(), [1] * len(left), [math.inf] * len(left)
    queue: list[tuple[float, int]] = []  # each fork has an entry that is no greater than its α

    def weigh(id: int) -> None:
        """Bring a fork up to date with its children."""
        child = left[id]
        leaf_cost[id] = cost = leaf_cost[child] + leaf_cost[child + 1]
        leaves[id] = count = leaves[child] + leaves[child + 1]
        if not by_hand[id]:
            saved = (own_cost[id] - cost) / (count - 1) if own_cost[id] > cost else 0.0
            if saved < alpha[id]:
                heapq.heappush(queue, (saved, id))
            alpha[id] = saved

    for done, id in enumerate(_newest_forks_first(history)):
        weigh(id)
        if done % 1000 == 0:
            yield

    while queue and queue[0][0] <= price:
        entry, id = heapq.heappop(queue)
        if entry == alpha[id]:
            for gone in (id, *history.record_pruning(CostPruning(id, entry, leaves[id] - 1))):
                alpha[gone] = math.inf
            leaf_cost[id], leaves[id] = own_cost[id], 1
            while id:
                weigh(id := parent[id])
        elif alpha[id] < math.inf:
            heapq.heappush(queue, (alpha[id], id))
        yield


def _newest_forks_first(history: TreeHistory) -> list[int]:
    """Children are newer than their parents, so this order runs from the bottom up."""
    return [int(id) for id in np.flatnonzero(history.forks(history.steps))[::-1]]

"""Builds a tree from start to end: the cuts made by hand, then CART's, then pruning."""

import math
from functools import reduce

import numpy as np

from ...base.arrays import Floats, Mask
from ...base.work import Work
from . import cart, fast
from .cart import OpenLeaf, Split
from .history import TreeHistory
from .pruning import prune_by_cost, prune_by_significance
from .settings import Route, TreeSettings
from .stopping import STOPS, forbidden_splits
from .training_set import IMPURITIES, TrainingSet, gap, priority
from .tree import Tree

# With more values than this (points × features), `fast.grow` takes the place of `cart.grow`.
LARGE = 1_500


def fit_tree(
    x: Floats,
    targets: Floats,
    criterion: str,
    settings: TreeSettings,
    weights: Floats | None = None,
    seed: int = 0,
) -> Work[Tree]:
    """The finished tree for (n, d) features and (K, n) label distributions, or (1, n) numbers.

    `criterion` and the (n,) `weights` stand in for the settings `impurity` and `balance_leaves`.
    Points of weight zero are left out. The leaves' values are in `tree.history.rows["value"]`.
    """
    if weights is not None:
        x, targets, weights = x[weights > 0], targets[:, weights > 0], weights[weights > 0]
    data = TrainingSet(np.ascontiguousarray(x.T), targets, criterion, weights)
    builder = TreeBuilder(data, settings, seed)
    yield from builder.build()
    return Tree(builder.history, builder.history.steps)


class TreeBuilder:
    """A `cart.GrowingTree`. Its history is consistent whenever no leaf is `unsearched`."""

    def __init__(self, data: TrainingSet, settings: TreeSettings, seed: int) -> None:
        self.data, self.settings, self.seed = data, settings, seed
        self.impurity = IMPURITIES[data.criterion]
        members = np.arange(data.x.shape[1])
        root, y = data.summarise(members, np.array([len(members)]))
        self._leaves: dict[Route, OpenLeaf] = {(): data.leaf(0, 1, members, y)}
        self.history = TreeHistory(data, root, settings.max_leaf_nodes)
        self.unsearched = {0}

    def build(self) -> Work[None]:
        """Record every step. A cut by hand whose leaf or feature does not exist is left out."""
        data, settings, history, leaves = self.data, self.settings, self.history, self._leaves
        for cut in settings.cuts:
            if cut.route in leaves and cut.feature < len(data.x):
                leaf = leaves.pop(cut.route)
                yield from self._grow([leaf], 0)  # to learn what CART would have done
                history.rows["by_hand"][leaf.id] = True
                for turn, child in enumerate(self.divide(leaf, cut.feature, cut.threshold)):
                    leaves[*cut.route, turn] = child
        room = (settings.max_leaf_nodes or math.inf) - len(leaves)
        yield from self._grow(list(leaves.values()), room if settings.greedy else 0)
        leaves.clear()  # they hold copies of the points
        if settings.prune_p is not None and data.criterion != "mse":
            yield from prune_by_significance(history, settings.prune_p)
        if settings.ccp_alpha > 0:
            yield from prune_by_cost(history, settings.ccp_alpha)

    def allowed(self, leaf: OpenLeaf) -> Mask | bool | None:
        row = self.history.rows[leaf.id]
        stop, limits = forbidden_splits(leaf, row, self.data.weight, self.settings, self.seed)
        row["stop"] = STOPS.index(stop)
        self.unsearched.discard(leaf.id)
        return None if stop else not limits or ~reduce(np.logical_or, limits.values())

    def propose(self, leaf: OpenLeaf, split: Split) -> float:
        row = self.history.rows[leaf.id]
        data, size, impurity = self.data, len(leaf.members), float(row["impurity"])
        before = 1.0 if data.criterion == "mse" else impurity  # regression targets are standardised
        row["cost"] = data.unscaled(split.cost, size, impurity)
        row["gain"] = gain = data.unscaled(before - split.cost, size, impurity)
        return priority(float(row["weight"]) / data.weight * gain)

    def divide(self, leaf: OpenLeaf, feature: int, threshold: float) -> list[OpenLeaf]:
        row, yes = self.history.rows[leaf.id], leaf.x[feature] <= threshold
        row["feature"], row["threshold"] = feature, threshold
        row["gap"] = gap(leaf.x[feature], threshold)
        left, right = leaf.members[yes], leaf.members[~yes]
        rows, y = self.data.summarise(
            np.concatenate([left, right]), np.array([len(left), len(right)])
        )
        rows["depth"] = leaf.path.bit_length()
        if not len(left) or not len(right):  # only a cut by hand can leave a side empty
            rows["value"][rows["samples"] == 0] = row["value"]
        id = len(self.history.rows)
        self.history.record_splits([leaf.id], rows)
        self.unsearched |= {id, id + 1}
        return [
            self.data.leaf(id, 2 * leaf.path, left, y[:, : len(left)]),
            self.data.leaf(id + 1, 2 * leaf.path + 1, right, y[:, len(left) :]),
        ]

    def _grow(self, leaves: list[OpenLeaf], most_splits: float) -> Work[None]:
        if self.data.x.size <= LARGE:
            yield from cart.grow(self, leaves, most_splits)
            return
        yield from cart.grow(self, [leaf for leaf in leaves if not len(leaf.members)], 0)
        if leaves := [leaf for leaf in leaves if len(leaf.members)]:
            ids = [leaf.id for leaf in leaves]
            level = yield from fast.first_level(self.data, leaves, self.settings, self.seed)
            yield from level.search()
            found = ["stop", "feature", "threshold", "gap", "cost", "gain"]
            self.history.rows[found][ids] = level.rows[found]
            self.unsearched -= set(ids)
            yield from fast.grow(self.history, level, ids, most_splits)

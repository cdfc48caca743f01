"""CART: split a leaf where that lowers the impurity most, and repeat.

A leaf has m points with d features x, (d, m), and positive weights, (m,). Their targets y are
(K, m) one-hot or soft labels, or for regression the two rows y and y², with y standardised.
Each impurity is then a function of the weighted mean of y.
"""

import heapq
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np

from ...base.arrays import Floats, Ints, Mask
from ...base.work import Work

Impurity = Callable[[Floats], Floats]


def gini(p: Floats) -> Floats:
    """1 − Σ p² of the class shares, written as Σ p (1 − p)."""
    return np.asarray((p * (1 - p)).sum(axis=0))


def entropy(p: Floats) -> Floats:
    """−Σ p log₂ p of the class shares, with 0 log 0 = 0."""
    return np.asarray(0 - (p * np.log2(np.maximum(p, 1e-300))).sum(axis=0))


def mse(means: Floats) -> Floats:
    """The mean squared error about the mean, from the means of y and y²."""
    return np.asarray(means[1] - means[0] ** 2)


class Split(NamedTuple):
    """The test feature ≤ threshold, and its cost J."""

    feature: int
    threshold: float
    cost: float


def split_costs(x: Floats, y: Floats, weights: Floats, impurity: Impurity) -> tuple[Floats, Floats]:
    """The (d, m) sorted values, and the (d, m − 1) costs of splitting between neighbours.

    J = (W_left G_left + W_right G_right) / W, where W is a weight and G an impurity.
    """
    order = x.argsort(axis=1)
    sums = np.concatenate([[weights], weights * y]).take(order, axis=1)
    left = sums.cumsum(axis=2)[..., :-1]
    right = sums[..., ::-1].cumsum(axis=2)[..., -2::-1]
    costs = left[0] * impurity(left[1:] / left[0]) + right[0] * impurity(right[1:] / right[0])
    return np.sort(x, axis=1), costs / weights.sum()


def best_split(
    x: Floats, y: Floats, weights: Floats, impurity: Impurity, allowed: Mask | bool = True
) -> Split:
    """The allowed split of least J. A tie goes to the earlier feature, then the lower threshold."""
    values, costs = split_costs(x, y, weights, impurity)
    costs = np.where(allowed & (values[:, :-1] < values[:, 1:]), costs, np.inf)
    least = float(costs.min())
    feature, at = divmod(int((costs <= least + rounding(len(weights))).argmax()), costs.shape[1])
    threshold = float(midpoint(values[feature, at], values[feature, at + 1]))
    return Split(feature, threshold, least)


def midpoint(below: Floats, above: Floats) -> Floats:
    """Halfway, without overflow; the lower value where that would round to the upper."""
    middle = below / 2 + above / 2
    return np.where((below <= middle) & (middle < above), middle, below)


def rounding(points: Any) -> Any:
    """The difference between two costs that rounding in sums over so many points can explain."""
    return (256 + points) * 2.0**-52


class OpenLeaf(NamedTuple):
    """A leaf with its points. `path` is a one, then a bit for each turn from the root (1 right)."""

    id: int
    path: int
    members: Ints
    x: Floats
    y: Floats
    weights: Floats


class GrowingTree(Protocol):
    """The stopping rules and the storage, which `growth.TreeBuilder` provides."""

    impurity: Impurity

    def allowed(self, leaf: OpenLeaf) -> Mask | bool | None:
        """The splits that the stopping rules allow, or None if there are none."""

    def propose(self, leaf: OpenLeaf, split: Split) -> float:
        """Note a leaf's best split, and return how much it would lower the whole tree's cost."""

    def divide(self, leaf: OpenLeaf, feature: int, threshold: float) -> list[OpenLeaf]:
        """Make the split, and return its two leaves."""


def grow(tree: GrowingTree, leaves: list[OpenLeaf], most_splits: float) -> Work[None]:
    """Best first: always split the leaf that lowers the tree's cost most, the older on a tie."""
    queue: list[tuple[float, int, OpenLeaf, Split]] = []
    while True:
        for leaf in leaves:
            if (allowed := tree.allowed(leaf)) is not None:
                split = best_split(leaf.x, leaf.y, leaf.weights, tree.impurity, allowed)
                heapq.heappush(queue, (-tree.propose(leaf, split), leaf.id, leaf, split))
        yield
        if not queue or most_splits <= 0:
            return
        _, _, leaf, split = heapq.heappop(queue)
        leaves = tree.divide(leaf, split.feature, split.threshold)
        most_splits -= 1

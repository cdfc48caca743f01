"""One node's split search in full: J at every threshold, and the sums behind any one cut."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Ints, Mask
from .cart import OpenLeaf, Split, midpoint, rounding, split_costs
from .settings import Route, TreeSettings
from .stopping import LIMITS, Stop, forbidden_splits
from .training_set import IMPURITIES, IMPURITY_NAMES, TrainingSet


@dataclass(frozen=True, eq=False)
class CostCurve:
    """J against the t thresholds of one feature; t is 0 where the feature is constant.

    values      (t + 1,) the distinct values: J is costs[i] from values[i] up to values[i + 1]
    thresholds  (t,) their midpoints
    costs       (t,) J
    allowed     (t,) whether no limit forbids the threshold
    forbidden   for each limit that forbids some, (t,) which; the first limit to do so has it
    best        the index of the least allowed J, the lowest on a tie
    """

    feature: int
    values: Floats
    thresholds: Floats
    costs: Floats
    allowed: Mask
    forbidden: Mapping[Stop, Mask]
    best: int | None


@dataclass(frozen=True, eq=False)
class TrialSide:
    """The points on one side of a cut. The fields are those of a `Node`."""

    samples: int
    weight: float
    impurity: float
    counts: Floats
    value: Floats


@dataclass(frozen=True, eq=False)
class Trial:
    """One cut tried in a node: J = shares[0] × left.impurity + shares[1] × right.impurity.

    `forbidden` is why CART could not make it, or None.
    """

    feature: int
    threshold: float
    left: TrialSide
    right: TrialSide
    shares: tuple[float, float]
    cost: float
    forbidden: Stop | None


@dataclass(frozen=True, eq=False)
class NodeSearch:
    """`best` is CART's choice among all the curves, or None with the reason in `stop`.

    The leaf limit plays no part: it decides which nodes are split, not where.
    `impurity` is the node's own G, which no J exceeds.
    """

    data: TrainingSet
    leaf: OpenLeaf
    impurity: float
    curves: tuple[CostCurve, ...]
    best: Split | None
    stop: Stop | None

    @property
    def impurity_name(self) -> str:
        return IMPURITY_NAMES[self.data.criterion]

    @property
    def lowest(self) -> tuple[int, float] | None:
        """CART's feature and threshold; where it makes no cut, those of the least J, if any."""
        if self.best is not None:
            return self.best.feature, self.best.threshold
        curves = [curve for curve in self.curves if len(curve.costs)]
        if not curves:
            return None
        curve = min(curves, key=lambda curve: curve.costs.min())
        return curve.feature, float(curve.thresholds[curve.costs.argmin()])

    def trial(self, feature: int, threshold: float) -> Trial:
        """Any threshold may be tried, also one that leaves a side empty."""
        curve, yes = self.curves[feature], self.leaf.x[feature] <= threshold
        left, right = (self._side(self.leaf.members.compress(side)) for side in (yes, ~yes))
        weight = left.weight + right.weight or 1.0
        shares = left.weight / weight, right.weight / weight
        cost = shares[0] * left.impurity + shares[1] * right.impurity

        forbidden: Stop | None = Stop.EMPTY
        if left.samples and right.samples:
            at = curve.values.searchsorted(threshold, side="right") - 1
            forbidden = next((limit for limit, mask in curve.forbidden.items() if mask[at]), None)
        return Trial(feature, threshold, left, right, shares, cost, forbidden)

    def _side(self, members: Ints) -> TrialSide:
        rows, _ = self.data.summarise(members, np.array([len(members)]))
        return TrialSide(*rows[["samples", "weight", "impurity", "counts", "value"]].item())


def search_node(
    data: TrainingSet, members: Ints, route: Route, settings: TreeSettings, seed: int
) -> NodeSearch:
    """The search in the node at `route`, which holds these points."""
    (row,), y = data.summarise(members, np.array([len(members)]))
    leaf = data.leaf(0, int("".join(map(str, (1, *route))), 2), members, y)
    stop, limits = forbidden_splits(leaf, row, data.weight, settings, seed)
    if stop in LIMITS and stop not in limits:
        limits = {stop: np.array(True), **limits}
    values, costs = split_costs(leaf.x, leaf.y, leaf.weights, IMPURITIES[data.criterion])
    impurity, noise = float(row["impurity"]), rounding(len(members))

    curves, choices = [], []
    for feature, (value, cost) in enumerate(zip(values, costs, strict=True)):
        real = value[:-1] < value[1:]
        allowed, forbidden = np.ones(real.sum(), dtype=np.bool_), {}
        for limit, mask in limits.items():
            barred = allowed & np.broadcast_to(mask, costs.shape)[feature, real]
            if barred.any():
                forbidden[limit] = barred
                allowed &= ~barred
        value, cost = np.append(value[:-1][real], value[-1:]), cost[real]
        choices.append(choice := np.where(allowed, cost, np.inf))
        at = int((choice <= choice.min() + noise).argmax()) if allowed.any() else None
        cost = np.minimum(data.unscaled(cost, len(members), impurity), impurity)
        thresholds = midpoint(value[:-1], value[1:])
        curves.append(CostCurve(feature, value, thresholds, cost, allowed, forbidden, at))

    best, least = None, min(choice.min(initial=np.inf) for choice in choices)
    for curve, choice in zip(curves, choices, strict=True):
        if not stop and not best and len(ties := np.flatnonzero(choice <= least + noise)):
            threshold, cost = float(curve.thresholds[ties[0]]), float(curve.costs[ties[0]])
            best = Split(curve.feature, threshold, cost)
    return NodeSearch(data, leaf, impurity, tuple(curves), best, stop)

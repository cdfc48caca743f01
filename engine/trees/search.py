"""One node's split search laid open: J at every threshold, and the sums behind any one cut."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Mask
from ..learning import complete
from .group import Group, Summary, summarise
from .impurity import CEILING, NAMES
from .node import LIMITS, Stop
from .settings import Route, TreeSettings
from .splitting import (
    Split,
    best_split,
    distinct,
    drawn_features,
    heavy_enough,
    large_enough,
    midpoints,
    reason_not_to_search,
    rounding,
    scaled_gains,
)


@dataclass(frozen=True, eq=False)
class Curve:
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
class Trial:
    """One cut tried in a node: J = shares[0] × left.impurity + shares[1] × right.impurity.

    `forbidden` is why CART could not make it, or None.
    """

    feature: int
    threshold: float
    left: Summary
    right: Summary
    shares: tuple[float, float]
    cost: float
    forbidden: Stop | None


@dataclass(frozen=True, eq=False)
class Search:
    """`best` is CART's choice among all the curves, or None with the reason in `stop`.

    The leaf limit plays no part: it decides which nodes are split, not where.
    """

    group: Group
    curves: tuple[Curve, ...]
    best: Split | None
    stop: Stop | None

    @property
    def impurity(self) -> float:
        """The node's own G, which no J exceeds."""
        return self.group.summary.impurity

    @property
    def impurity_name(self) -> str:
        return NAMES[self.group.sample.criterion]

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
        group, curve = self.group, self.curves[feature]
        size = group.values[feature].searchsorted(threshold, side="right")
        left = summarise(group.sample, group.order[feature, :size])
        right = summarise(group.sample, group.order[feature, size:])
        weight = left.weight + right.weight or 1.0
        shares = left.weight / weight, right.weight / weight
        cost = shares[0] * left.impurity + shares[1] * right.impurity

        forbidden: Stop | None = Stop.EMPTY
        if left.samples and right.samples:
            at = curve.values.searchsorted(threshold, side="right") - 1
            forbidden = next((limit for limit, mask in curve.forbidden.items() if mask[at]), None)
        return Trial(feature, threshold, left, right, shares, cost, forbidden)


def search(group: Group, route: Route, settings: TreeSettings, seed: int) -> Search:
    """The search in the node at `route`, whose points are `group`."""
    curves = tuple(_curve(group, each, route, settings, seed) for each in range(len(group.order)))
    found = complete(best_split(group, route, settings, seed))
    if isinstance(found, Stop):
        return Search(group, curves, None, found)
    return Search(group, curves, found, None)


def _curve(group: Group, feature: int, route: Route, settings: TreeSettings, seed: int) -> Curve:
    if feature not in group.varying:
        values = group.values[feature, :1]
        return Curve(feature, values, np.zeros(0), np.zeros(0), np.zeros(0, np.bool_), {}, None)

    real = distinct(group, [feature])[0]
    values = group.values[feature].compress(np.append(real, True))
    permits: dict[Stop, Mask | bool] = {}
    stop = reason_not_to_search(group, len(route), settings)
    if stop is not None and stop in LIMITS:
        permits[stop] = False
    drawn = drawn_features(group, route, settings.max_features, seed)
    permits[Stop.NOT_DRAWN] = feature in drawn
    permits[Stop.SMALL_LEAF] = large_enough(len(group), settings.min_samples_leaf)[real]
    heavy = heavy_enough(group, [feature], settings.min_weight_fraction_leaf)
    permits[Stop.LIGHT_LEAF] = heavy.ravel()[real]

    allowed, forbidden = np.ones(len(values) - 1, dtype=np.bool_), {}
    for limit, permitted in permits.items():
        barred = allowed & np.logical_not(permitted)
        if barred.any():
            forbidden[limit] = barred
            allowed &= permitted

    gains = np.zeros(len(allowed)) if stop is Stop.PURE else scaled_gains(group, [feature])[0, real]
    best = None
    if allowed.any():
        best = int((allowed & (gains >= gains[allowed].max() - rounding(group))).argmax())
    return Curve(feature, values, midpoints(values), _costs(group, gains), allowed, forbidden, best)


def _costs(group: Group, gains: Floats) -> Floats:
    """J = G − gain in the data's units, from scaled gains."""
    summary = group.summary
    scaled = summary.scaled_impurity - np.maximum(gains, 0)
    with np.errstate(over="ignore"):
        costs = np.minimum(scaled * summary.spread * summary.spread, CEILING)
    return np.where(scaled > rounding(group), costs, 0.0)

"""The search for a node's best split: every threshold of every feature, by running sums.

Candidate i of a feature lies between its sorted values i and i + 1, with i + 1 points on the left.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Mask
from ..learning import Work
from .group import Group
from .impurity import EPSILON, counted_gain, entropy_gain, squared_gain, two_class_gini_gain
from .node import Stop
from .settings import Route, TreeSettings

# Features are searched together up to this many candidates: few calls for a small node, and short
# pauses for a large one.
BATCH = 10_000


@dataclass(frozen=True)
class Split:
    """The test feature ≤ threshold, its cost J and its gain G − J."""

    feature: int
    threshold: float
    cost: float
    gain: float


def best_split(group: Group, route: Route, settings: TreeSettings, seed: int) -> Work[Split | Stop]:
    """The allowed split of least J, or the reason that there is none.

    Costs that are equal within rounding go to the earlier feature, then the lower threshold.
    """
    if stop := reason_not_to_search(group, len(route), settings):
        return stop
    features = drawn_features(group, route, settings.max_features, seed)
    gains = np.empty((len(features), len(group) - 1))
    batch = max(1, BATCH // len(group))
    limit = Stop.SMALL_LEAF
    for first in range(0, len(features), batch):
        some = features[first : first + batch]
        allowed = distinct(group, some)
        if settings.min_samples_leaf > 1:
            allowed &= large_enough(len(group), settings.min_samples_leaf)
        if settings.min_weight_fraction_leaf and allowed.any():
            limit = Stop.LIGHT_LEAF
            allowed &= heavy_enough(group, some, settings.min_weight_fraction_leaf)
        gains[first : first + batch] = scaled_gains(group, some)
        if not allowed.all():
            gains[first : first + batch][~allowed] = -np.inf
        yield

    most = float(gains.max())
    if most == -np.inf:
        return limit
    noise = rounding(group)
    row, candidate = divmod(int((gains >= most - noise).argmax()), gains.shape[1])
    feature = features[row]
    threshold = float(midpoints(group.values[feature, candidate : candidate + 2])[0])
    summary = group.summary
    gain = most if most > noise else 0.0
    cost = summary.scaled_impurity - gain
    return Split(
        feature, threshold, summary.unscaled(cost if cost > noise else 0.0), summary.unscaled(gain)
    )


def reason_not_to_search(group: Group, depth: int, settings: TreeSettings) -> Stop | None:
    """What rules out every threshold at once. The data come first: no setting changes those."""
    if not len(group):
        return Stop.EMPTY
    if group.summary.pure:
        return Stop.PURE
    if not group.varying:
        return Stop.IDENTICAL
    if settings.max_depth is not None and depth >= settings.max_depth:
        return Stop.DEPTH
    if len(group) < settings.min_samples_split:
        return Stop.FEW_POINTS
    return None


def drawn_features(group: Group, route: Route, most: int | None, seed: int) -> list[int]:
    """Up to `most` of the features that vary, in order.

    The draw depends on the node's route, not on when it is made, so changing another limit does
    not change it.
    """
    if most is None or most >= len(group.varying):
        return group.varying
    place = int.from_bytes(np.packbits([1, *route]).tobytes())
    generator = np.random.default_rng([abs(seed), len(route), place])
    shuffled = generator.permutation(len(group.order)).tolist()
    return sorted([feature for feature in shuffled if feature in group.varying][:most])


def scaled_gains(group: Group, features: list[int]) -> Floats:
    """(f, m − 1) each candidate's G − J, in units of the summary's spread squared."""
    sample, summary, order = group.sample, group.summary, group.order[_rows(features)]
    if sample.labels is not None:
        labels, counts = sample.labels.take(order), summary.counts.tolist()
        present_counts = [int(count) for count in counts if count]
        if len(present_counts) == 2 and sample.criterion == "gini":
            return two_class_gini_gain(labels == labels[0, 0])
        return counted_gain(labels, present_counts, sample.criterion)
    if sample.criterion == "mse":
        amounts = sample.amounts.take(order, axis=1)
        amounts -= summary.centre
        amounts /= summary.spread
        amounts -= amounts[0, 0].sum() / len(group)
    else:
        present = summary.counts.nonzero()[0]
        amounts = np.empty((len(present), *order.shape))
        for row, label in zip(amounts, present, strict=True):
            sample.amounts[label].take(order, out=row, mode="clip")  # "raise" would copy
    sums = amounts.cumsum(axis=2, out=amounts)
    gain = entropy_gain if sample.criterion == "entropy" else squared_gain
    return gain(sums[..., :-1], sums[..., -1:], left_weights(group, features), summary.weight)


def rounding(group: Group) -> float:
    """The difference between scaled gains that rounding can explain. Running sums drift with m."""
    size = group.summary.scaled_impurity if group.sample.criterion == "mse" else 1.0
    return (256 + len(group)) * EPSILON * size


def left_weights(group: Group, features: list[int]) -> Floats:
    """(f, m − 1) the weight left of each candidate; (m − 1,) when every point weighs one."""
    weights = group.sample.weights
    if weights is None:
        return np.arange(1.0, len(group))
    return weights.take(group.order[_rows(features), :-1]).cumsum(axis=1)


def distinct(group: Group, features: list[int]) -> Mask:
    """(f, m − 1) whether a threshold fits between the candidate's two values."""
    values = group.values[_rows(features)]
    return values[:, :-1] < values[:, 1:]


def large_enough(size: int, fewest: int) -> Mask:
    """(m − 1,) whether both sides hold at least `fewest` of the node's m points."""
    allowed = np.zeros(size - 1, dtype=np.bool_)
    allowed[fewest - 1 : max(size - fewest, 0)] = True
    return allowed


def heavy_enough(group: Group, features: list[int], fraction: float) -> Mask:
    """Whether both sides hold that fraction of the training set's weight, within rounding."""
    least = fraction * len(group.sample.points) * (1 - 1e-11)
    left = left_weights(group, features)
    return (left >= least) & (group.summary.weight - left >= least)


def midpoints(values: Floats) -> Floats:
    """Halfway between rising values, without overflow; the lower where that rounds to the upper."""
    below, above = values[:-1], values[1:]
    middle = below / 2 + above / 2
    return np.where((below <= middle) & (middle < above), middle, below)


def _rows(features: list[int]) -> slice | list[int]:
    """Consecutive features as a slice, which copies nothing."""
    first, last = features[0], features[-1]
    return slice(first, last + 1) if last - first + 1 == len(features) else features

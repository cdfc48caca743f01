"""The training points in one node, sorted along every feature.

They are sorted once, for the root. Dividing a group keeps the order, so no node sorts again.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints, Mask, frozen
from ..data.points import Points
from ..learning import Work
from .impurity import CEILING, entropy, gini


@dataclass(frozen=True, eq=False)
class Sample:
    """All n training points, in the form that the search reads.

    columns    (d, n) features
    weights    (n,) with mean one, or None when all are one
    labels     (n,) the classes, when counting them is enough: no soft labels and no weights
    criterion  "gini", "entropy" or "mse"
    """

    points: Points
    columns: Floats
    weights: Floats | None
    labels: NDArray[np.uint8] | None
    criterion: str

    @classmethod
    def of(cls, points: Points, impurity: str, balanced: bool) -> "Sample":
        columns = np.ascontiguousarray(points.x.T)
        if not points.classes:
            return cls(points, columns, None, None, "mse")
        weights = points.balanced_weights() if balanced else None
        plain = weights is None and points.soft is None
        return cls(points, columns, weights, points.y.astype(np.uint8) if plain else None, impurity)

    @cached_property
    def amounts(self) -> Floats:
        """(K, n) weight × label distribution; (1, n) targets for regression."""
        return self.points.targets if self.weights is None else self.points.targets * self.weights


@dataclass(frozen=True, eq=False)
class Summary:
    """What a set of points amounts to. With no points, every class is as likely, or the mean is 0.

    counts           (K,) points in each class, unweighted; (1,) for regression
    value            (K,) weighted class shares, or (1,) the mean
    centre, spread   the search reads a regression target as (y − centre) / spread, from −1 to 1,
                     so that neither 1e9 + 1e-3 nor 1e-200 is lost in a square
    scaled_impurity  the impurity in those units
    """

    samples: int
    weight: float
    counts: Floats
    value: Floats
    pure: bool
    scaled_impurity: float = 0.0
    centre: float = 0.0
    spread: float = 1.0

    @property
    def impurity(self) -> float:
        return self.unscaled(self.scaled_impurity)

    def unscaled(self, impurity: float) -> float:
        """A scaled impurity or gain, in the data's units."""
        return min(impurity * self.spread * self.spread, CEILING)


def summarise(sample: Sample, members: Ints) -> Summary:
    """Of the points with these indexes."""
    if not len(members):
        classes = sample.points.classes
        value = np.full(classes, 1 / classes) if classes else np.zeros(1)
        return Summary(0, 0.0, frozen(np.zeros(len(value))), frozen(value), pure=True)
    if sample.criterion == "mse":
        return _summarise_targets(sample.amounts[0].take(members))
    return _summarise_labels(sample, members)


def _summarise_labels(sample: Sample, members: Ints) -> Summary:
    if sample.labels is None:
        counts = sample.points.targets.take(members, axis=1).sum(axis=1)
    elif sample.points.classes == 2:
        second = np.count_nonzero(sample.labels.take(members))
        counts = np.array([len(members) - second, second], dtype=np.float64)
    else:
        counts = np.bincount(sample.labels.take(members), minlength=sample.points.classes) * 1.0
    # There are few classes, and for so few numbers a list is quicker than an array.
    sums, weight = counts.tolist(), float(len(members))
    if sample.weights is not None:
        sums = sample.amounts.take(members, axis=1).sum(axis=1).tolist()
        weight = sum(sums)
    # Rounding in weights and soft labels must not settle a tie between classes.
    most = max(sums)
    sums = [most if each >= most * (1 - 1e-12) else each for each in sums]
    total = sum(sums)
    shares = [each / total for each in sums]
    impurity = gini(shares) if sample.criterion == "gini" else entropy(shares)
    pure = sums.count(0) == len(sums) - 1
    return Summary(len(members), weight, frozen(counts), frozen(np.array(shares)), pure, impurity)


def _summarise_targets(y: Floats) -> Summary:
    size, low, high = len(y), float(y.min()), float(y.max())
    counts = frozen(np.array([float(size)]))
    if low == high:
        return Summary(size, size, counts, frozen(np.array([low])), pure=True)
    centre = low / 2 + high / 2
    spread = max(high - centre, centre - low)
    scaled = (y - centre) / spread
    shift = float(scaled.sum()) / size
    scaled -= shift
    variance = float(np.square(scaled).sum()) / size
    mean = frozen(np.array([centre + shift * spread]))
    return Summary(size, size, counts, mean, False, variance, centre, spread)


@dataclass(frozen=True, eq=False)
class Group:
    """The m points of a node.

    order   (d, m) their indexes, by rising value of each feature
    values  (d, m) those values
    """

    sample: Sample
    order: Ints
    values: Floats

    def __len__(self) -> int:
        return int(self.order.shape[1])

    @cached_property
    def summary(self) -> Summary:
        return summarise(self.sample, self.order[0])

    @cached_property
    def varying(self) -> list[int]:
        """The features that are not constant here."""
        if not len(self):
            return []
        lowest, highest = self.values[:, 0].tolist(), self.values[:, -1].tolist()
        return [feature for feature, low in enumerate(lowest) if low < highest[feature]]

    def divided(self, feature: int, threshold: float) -> tuple["Group", "Group"]:
        """The points with feature ≤ threshold, and the others."""
        size = self.values[feature].searchsorted(threshold, side="right")
        on_left = np.empty(len(self.sample.points), dtype=np.bool_)  # only members are read
        on_left[self.order[feature, :size]] = True
        on_left[self.order[feature, size:]] = False
        yes = on_left.take(self.order.ravel())
        return self._only(yes), self._only(~yes)

    def gap(self, feature: int, threshold: float) -> tuple[float, float]:
        """The nearest values a ≤ threshold < b; infinite on a side without points."""
        row = self.values[feature]
        at = int(row.searchsorted(threshold, side="right"))
        return float(row[at - 1]) if at else -np.inf, float(row[at]) if at < len(row) else np.inf

    def _only(self, kept: Mask) -> "Group":
        places = kept.nonzero()[0].reshape(len(self.order), -1)
        # Every place is valid, and "clip" spares the check.
        order, values = self.order.take(places, mode="clip"), self.values.take(places, mode="clip")
        return Group(self.sample, order, values)


def presort(sample: Sample, members: Ints | None = None) -> Work[Group]:
    """The group of these points, or of all."""
    columns = sample.columns if members is None else sample.columns[:, members]
    order, values = np.empty(columns.shape, dtype=np.intp), np.empty(columns.shape)
    for feature, column in enumerate(columns):
        order[feature] = column.argsort()
        values[feature] = column.take(order[feature])
        yield
    return Group(sample, order if members is None else members[order], values)

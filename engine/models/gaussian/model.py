"""A Gaussian classifier at one of its steps, in the data's units."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from ...base.arrays import Floats, Ints
from ...data.points import Points
from ..descent.gradient_descent import MIN_EXPONENT
from ..descent.scaling import in_data_units
from ..learning import Model, Prediction
from .bayes_rule import linear_weights, log_density, log_joints, posteriors

FLOOR = 1e-9  # added to the variances of a singular covariance, as a share of the feature's own
_FARTHEST = 1e100  # in standard deviations; its square over the least variance is finite


class Stage(IntEnum):
    """What a step adds."""

    START = 0
    PRIORS = 1
    MEANS = 2
    COVARIANCES = 3
    BAYES_RULE = 4


@dataclass(frozen=True, eq=False)
class Estimates:
    """Of the P classes that have points, on the standardised features (x − centre) / spread.

    Standardising changes no posterior. It keeps the sums finite, whatever the data's units.

    labels       (P,) the classes
    priors       (P,) as used: typed or estimated
    means        (P, d)
    covariances  (P, d, d) as used: pooled or diagonal, shrunk, and floored
    ranks        (P,) the rank of each before the floor; less than d if it was singular
    """

    centre: Floats
    spread: Floats
    labels: Ints
    priors: Floats
    means: Floats
    covariances: Floats
    ranks: Ints

    @property
    def shrinkable(self) -> bool:
        """Whether every variance is above the floor, so that shrinkage cures a singular matrix."""
        return bool((self.covariances.diagonal(axis1=1, axis2=2) > 2 * FLOOR).all())

    def standardised(self, x: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return ((x - self.centre) / self.spread).clip(-_FARTHEST, _FARTHEST)


@dataclass(frozen=True, eq=False)
class GaussianModel(Model):
    """Until the last step it answers with the priors alone. A class with no points has prior 0.

    Its arrays have a row for each of the K classes, with NaN for what is not known.
    """

    kind: str
    classes: int
    stage: Stage
    estimates: Estimates

    @property
    def loss_name(self) -> str:
        return "cross-entropy"

    @property
    def features(self) -> int:
        return len(self.estimates.centre)

    @property
    def parameters(self) -> int:
        count, d = len(self.estimates.labels), self.features
        symmetric = d * (d + 1) // 2
        spreads = {"lda": symmetric, "qda": count * symmetric, "naive-bayes": count * d}
        return sum((count - 1, count * d, spreads[self.kind])[: self.stage]) if count else 0

    @property
    def cost_per_place(self) -> int:
        return self.classes * (1 if self.kind == "lda" else self.features)

    @cached_property
    def priors(self) -> Floats:
        """(K,)"""
        return self._by_class(self.estimates.priors, Stage.PRIORS, absent=0.0)

    @cached_property
    def means(self) -> Floats:
        """(K, d)"""
        own = self.estimates
        means = own.centre + own.means * own.spread
        means[np.abs(means) < 1e-14 * np.abs(own.centre)] = 0.0  # all that is left is rounding
        return self._by_class(means, Stage.MEANS)

    @cached_property
    def covariances(self) -> Floats:
        """(K, d, d)"""
        own = self.estimates
        rounded = np.where(np.abs(own.covariances) < 1e-15, 0.0, own.covariances)
        with np.errstate(over="ignore"):
            scaled = rounded * own.spread[:, np.newaxis] * own.spread
        return self._by_class(scaled, Stage.COVARIANCES)

    @cached_property
    def logistic_weights(self) -> Floats | None:
        """(1 + d,) the weights of the logistic model that finished two-class LDA equals."""
        if (self.kind, self.classes, len(self._possible)) != ("lda", 2, 2) or not self.complete:
            return None
        own, weights = self.estimates, np.diff(self._linear_weights, axis=0)
        return np.asarray(in_data_units(weights, own.centre, own.spread)[0])

    @property
    def complete(self) -> bool:
        return self.stage == Stage.BAYES_RULE

    def log_densities(self, x: Floats) -> Floats:
        """(K, n) ln p(x | k) at the (n, d) places x."""
        own = self.estimates
        u, pairs = own.standardised(x), zip(own.means, own.covariances, strict=True)
        logs = np.reshape([log_density(u, *pair) for pair in pairs], (len(own.labels), len(x)))
        return self._by_class(logs - np.log(own.spread).sum(), Stage.COVARIANCES)

    def predict(self, x: Floats) -> Prediction:
        scores = np.zeros((self.classes, len(x)))
        possible = self.estimates.labels[self._possible]
        if self.stage >= Stage.PRIORS and len(possible):
            z = self._scores(x)
            if len(possible) < self.classes:
                lowest = z.min(axis=0)
                scores[:] = lowest - np.abs(lowest) + MIN_EXPONENT  # stands for ln 0, and is finite
            scores[possible] = z
        return Prediction(posteriors(scores), scores, scores.argmax(axis=0), probable=True)

    def losses(self, prediction: Prediction, points: Points) -> Floats:
        """−Σ dₖ ln yₖ. No output is below e⁻⁷⁰⁰, so a loss is at most about 700."""
        return np.asarray(0.0 - (points.targets * np.log(prediction.outputs)).sum(axis=0))

    @cached_property
    def _possible(self) -> Ints:
        """The rows of the estimates whose prior is above zero."""
        return np.flatnonzero(self.estimates.priors > 0)

    @cached_property
    def _linear_weights(self) -> Floats:
        own, rows = self.estimates, self._possible
        return linear_weights(own.priors[rows], own.means[rows], own.covariances[0])

    def _scores(self, x: Floats) -> Floats:
        own, rows = self.estimates, self._possible
        if not self.complete:
            return np.log(own.priors[rows])[:, np.newaxis]
        u = own.standardised(x)
        if self.kind == "lda":  # far from the points, the term that cancels would swamp the rest
            return self._linear_weights[:, :1] + self._linear_weights[:, 1:] @ u.T
        return log_joints(u, own.priors[rows], own.means[rows], own.covariances[rows])

    def _by_class(self, values: Floats, known_from: Stage, absent: float = np.nan) -> Floats:
        known = self.stage >= known_from and len(values)
        whole = np.full((self.classes, *values.shape[1:]), absent if known else np.nan)
        if known:
            whole[self.estimates.labels] = values
        return whole

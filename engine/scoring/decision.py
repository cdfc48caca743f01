"""From a model's outputs to a decision: the threshold, and the option of not deciding."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Ints, Mask
from ..base.settings import Number, Settings, setting
from ..models.learning import Prediction

NO_DECISION = -1
EVEN = 0.5

# 0.6 − 0.4 falls short of 0.2 in floating point, so comparisons allow for rounding.
ROUNDING = 1e-12
_TINY = float(np.finfo(np.float64).tiny)
_SATURATED = 20.0  # past this logit, 1 − p has too few digits left to give the odds back
_UNIT = Number(0, 1, tuple(step / 100 for step in range(101)))


@dataclass(frozen=True)
class DecisionRule(Settings):
    """Where a model has no probabilities, the threshold and the levels apply to its outputs.

    A score z, whose even point is 0, is first brought between 0 and 1 as σ(z).
    """

    threshold: float = setting(
        EVEN,
        "Threshold",
        _UNIT,
        "With two classes, choose the second when its probability is at least this. "
        "Raising it shrinks that class's region.",
    )
    reject_below: float = setting(
        0.0,
        "No decision below",
        _UNIT,
        "Make no decision where the top probability is below this. 0 always decides.",
    )
    reject_margin: float = setting(
        0.0,
        "No decision within",
        _UNIT,
        "Make no decision where the top two probabilities are closer than this. 0 always decides.",
    )

    @property
    def abstains(self) -> bool:
        """Whether the rule may leave points undecided."""
        return self.reject_below > 0 or self.reject_margin > 0

    @property
    def least_score(self) -> float:
        """The logit of the threshold: the least score z that it gives to the second class."""
        return float(np.log(max(self.threshold, _TINY)) - np.log(max(1 - self.threshold, _TINY)))

    def choose(self, prediction: Prediction) -> Ints:
        """(n,) the classes, before any is rejected."""
        if not self._shifts(prediction):
            return prediction.best
        return np.asarray(prediction.levels[1] >= self.threshold, dtype=np.intp)

    def undecided(self, prediction: Prediction) -> Mask:
        """(n,) where the top output is below the level, or leads by less than the margin."""
        return self.slack(prediction) < 0

    def slack(self, prediction: Prediction) -> Floats:
        """(n,) by how much the level and the margin are met, up to one. Negative is undecided."""
        slack = np.ones(len(prediction.best))
        if len(prediction.outputs) < 2:
            return slack
        if self.reject_below > 0:
            slack = np.minimum(slack, top(prediction.levels) - (self.reject_below - ROUNDING))
        if self.reject_margin > 0:
            slack = np.minimum(slack, lead(prediction.levels) - (self.reject_margin - ROUNDING))
        return slack

    def decide(self, prediction: Prediction) -> Ints:
        """(n,) classes, or NO_DECISION."""
        chosen = self.choose(prediction)
        if not self.abstains:
            return chosen
        return np.where(self.undecided(prediction), NO_DECISION, chosen)

    def margins(self, prediction: Prediction) -> Floats:
        """(K, n) the `leanings`, whose largest names the chosen class even on a tie."""
        return _won_by(self.leanings(prediction), self.choose(prediction))

    def leanings(self, prediction: Prediction) -> Floats:
        """(K, n) smooth, finite numbers, of which the top two are equal on the boundary.

        They are the scores; under a threshold t, ∓½ (logit p − logit t), which is as straight as
        the logits are, so that a contour interpolated between places lies where it should.
        """
        margins = prediction.scores
        if self._shifts(prediction):
            level = self.least_score
            if prediction.signed:
                excess = prediction.outputs[1] - level
            elif prediction.probable:
                gap = prediction.scores[1] - prediction.scores[0]
                excess = np.where(np.abs(gap) > _SATURATED, gap, log_odds(prediction, 1)) - level
            else:
                excess = prediction.outputs[1] - self.threshold
            margins = np.stack([-excess / 2, excess / 2])
        return margins

    def _shifts(self, prediction: Prediction) -> bool:
        return len(prediction.outputs) == 2 and self.threshold != EVEN


def top(outputs: Floats) -> Floats:
    """(n,) the largest of the (K, n) outputs."""
    return np.asarray(outputs.max(axis=0))


def lead(outputs: Floats) -> Floats:
    """(n,) the largest of the (K, n) outputs less the second largest."""
    first, second = np.maximum(outputs[0], outputs[1]), np.minimum(outputs[0], outputs[1])
    for row in outputs[2:]:
        second = np.maximum(second, np.minimum(first, row))
        first = np.maximum(first, row)
    return np.asarray(first - second)


def log_odds(prediction: Prediction, label: int) -> Floats:
    """(n,) ln(p / (1 − p)) of one class: finite, and still in order where p rounds to 0 or 1."""
    p = prediction.outputs[label]
    others = np.arange(len(prediction.outputs)) != label
    # Near one, 1 − p has lost the digits that the other probabilities still hold. Elsewhere it is
    # the better choice, since it gives equal probabilities exactly equal odds.
    rest = np.where(p > 1 - 1e-6, prediction.outputs[others].sum(axis=0), 1 - p)
    odds: Floats = np.log(np.maximum(p, _TINY)) - np.log(np.maximum(rest, _TINY))
    if (np.minimum(p, rest) < _TINY).any():
        # Past the smallest float, only the logits still tell the places apart.
        gap = prediction.scores[label] - prediction.scores[others].max(axis=0)
        odds = np.where(p < _TINY, np.minimum(odds, gap), odds)
        odds = np.where(rest < _TINY, np.maximum(odds, gap), odds)
    return odds


def _won_by(margins: Floats, chosen: Ints) -> Floats:
    """The (K, n) margins, with the chosen class raised slightly wherever it only ties."""
    own = margins.take(chosen * len(chosen) + np.arange(len(chosen)))
    places = np.flatnonzero((margins >= own).sum(axis=0, dtype=np.uint8) > 1)
    if not len(places):
        return margins
    highest = top(margins[:, places])
    margins = margins.copy()
    margins[chosen[places], places] = highest + ROUNDING * np.maximum(np.abs(highest), 1)
    return margins

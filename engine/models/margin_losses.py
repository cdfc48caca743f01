"""The losses of the margin tz, where t is −1 or +1 and z is the score.

The margin is above zero where a point is on its own side. The hinge, logistic and exponential
losses are convex stand-ins for the 0/1 loss, which has no slope to follow.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from ..base.arrays import Floats, Ints
from .learning import Prediction


def zero_one(margins: Floats) -> Floats:
    return np.asarray(margins <= 0, dtype=np.float64)


def hinge(margins: Floats) -> Floats:
    return np.maximum(0.0, 1 - margins)


def logistic(margins: Floats) -> Floats:
    return np.logaddexp(0.0, -margins)


def exponential(margins: Floats) -> Floats:
    return np.exp(-np.maximum(margins, -600))  # so that a sum of them is finite


class MarginLoss(NamedTuple):
    label: str
    formula: str
    value: Callable[[Floats], Floats]


MARGIN_LOSSES: Mapping[str, MarginLoss] = {
    "zero-one": MarginLoss("0/1", "1 if tz ≤ 0", zero_one),
    "hinge": MarginLoss("hinge", "max(0, 1 − tz)", hinge),
    "logistic": MarginLoss("logistic", "ln(1 + exp(−tz))", logistic),
    "exponential": MarginLoss("exponential", "exp(−tz)", exponential),
}


def leads(prediction: Prediction, labels: Ints) -> Floats:
    """(n,) by how much the score of each place's given class is above the best of the others."""
    own = labels == np.arange(len(prediction.scores))[:, np.newaxis]
    others = np.where(own, -np.inf, prediction.scores).max(axis=0)
    return np.asarray(prediction.scores[labels, np.arange(len(labels))] - others)


def margins_of(prediction: Prediction, labels: Ints) -> Floats:
    """(n,) tz. One-vs-all scores give that of the point's own class against the rest."""
    if prediction.signed:
        return np.asarray(prediction.outputs[labels, np.arange(len(labels))])
    return leads(prediction, labels)

"""ROC and precision–recall curves: one class against the rest, at every threshold."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Ints
from ..base.sentence import counted, number
from ..models.learning import Prediction
from .confusion import NO_POINTS
from .decision import log_odds
from .score import Score, Working

_NOTHING = np.empty(0)


@dataclass(frozen=True, eq=False)
class Curve:
    """Corners to join with straight lines. An undefined curve has none; `area` has the reason.

    x, y        (c,) from the strictest threshold to the most lenient
    thresholds  (c,) a corner calls positive the points whose output for the class is at least
                this. The first calls none positive, and lies just above the highest output.
    area        the area under the lines
    """

    x: Floats
    y: Floats
    thresholds: Floats
    area: Score

    def nearest(self, x: float, y: float) -> int:
        """The corner nearest to a place on the chart."""
        return int(np.hypot(self.x - x, self.y - y).argmin())

    def corner(self, threshold: float) -> int:
        """The corner that a threshold on the class's output gives."""
        return int(np.count_nonzero(self.thresholds[1:] >= threshold))

    def threshold_for(self, corner: int) -> float:
        """A threshold from 0 to 1 that gives a corner, between the points on either side."""
        bounds = np.clip(np.concatenate([[1.0], self.thresholds[1:], [0.0]]), 0, 1)
        return round_between(float(bounds[corner + 1]), float(bounds[corner]))


def round_between(low: float, high: float) -> float:
    """The middle, rounded to two decimals, or to as many more as keep it clear of both ends."""
    middle = (low + high) / 2
    rounded = (round(middle, places) for places in range(2, 10))
    return next((each for each in rounded if abs(each - middle) < 0.45 * (high - low)), middle)


def ranking(prediction: Prediction, label: int) -> Floats:
    """(n,) numbers in the order of one class's outputs, which do not saturate as those do."""
    if len(prediction.outputs) == 2:
        return np.asarray(prediction.scores[label] - prediction.scores[1 - label])
    return log_odds(prediction, label) if prediction.probable else prediction.outputs[label]


def roc(ranks: Floats, shares: Floats, outputs: Floats, name: str) -> Curve:
    """Recall (y) against the false positive rate (x), from (0, 0) to (1, 1).

    ranks    (n,) the higher, the sooner a point is called positive
    shares   (n,) how much of each point's label is the class: 0, 1, or between for a soft label
    outputs  (n,) the class's probabilities, in which the thresholds are given
    name     the class's
    """
    if not shares.any():
        return _absent(shares, name)
    if (shares == 1).all():
        return _undefined(f"Every point belongs to “{name}”.")
    tp, fp, thresholds = _sweep(ranks, shares, outputs)
    return _curve(fp / fp[-1], tp / tp[-1], thresholds)


def precision_recall(ranks: Floats, shares: Floats, outputs: Floats, name: str) -> Curve:
    """Precision (y) against recall (x), from (0, 1) by convention. The arguments are `roc`'s."""
    if not shares.any():
        return _absent(shares, name)
    tp, fp, thresholds = _sweep(ranks, shares, outputs)
    precision = np.concatenate([[1.0], tp[1:] / (tp[1:] + fp[1:])])
    return _curve(tp / tp[-1], precision, thresholds)


def descending_runs(values: Floats) -> tuple[Ints, Ints]:
    """The order that puts the highest value first, and where in it each run of ties ends."""
    order = np.argsort(-values)
    ordered = values[order]
    return order, np.flatnonzero(np.append(ordered[1:] != ordered[:-1], True))


def _sweep(ranks: Floats, shares: Floats, outputs: Floats) -> tuple[Floats, Floats, Floats]:
    """TP, FP and the threshold as that falls past the points. Tied points pass together."""
    order, ends = descending_runs(ranks)
    tp = np.cumsum(shares[order])[ends]
    fp = np.cumsum(1 - shares[order])[ends]
    thresholds = np.minimum.accumulate(outputs[order])[ends]
    above_all = np.nextafter(outputs.max(), np.inf)
    return np.append(0.0, tp), np.append(0.0, fp), np.append(above_all, thresholds)


def _curve(x: Floats, y: Floats, thresholds: Floats) -> Curve:
    area = min(float(np.trapezoid(y, x)), 1.0)

    def explain() -> Working:
        return Working(f"area under {counted(len(x) - 1, 'segment')} = {number(area)}", "")

    return Curve(x, y, thresholds, Score(area, explain))


def _absent(shares: Floats, name: str) -> Curve:
    return _undefined(f"No point belongs to “{name}”." if len(shares) else NO_POINTS)


def _undefined(reason: str) -> Curve:
    area = Score(None, lambda: Working("area under the curve", reason))
    return Curve(_NOTHING, _NOTHING, _NOTHING, area)

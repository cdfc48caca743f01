"""Questions about the threshold, the ROC curve and making no decision."""

from typing import Any

import numpy as np

from ...base.arrays import Floats, Ints
from ...data.points import Points
from ...models.learning import Prediction
from ...scoring import Confusion, DecisionRule, roc
from ..draw import Draw, require
from ..parts import NumberPart
from ..question import Illustration, Question, Skill
from ..scenes import BINARY, by_score
from ..writing import added, equals, frac, listed, quotient, table
from .matrices import value

THRESHOLDS = Skill("thresholds", "Thresholds, ROC and no decision", "precision-recall-and-roc")


def _scored(draw: Draw, m: int) -> tuple[Floats, Ints]:
    """Rising probabilities of class 1, and labels that tend to follow them."""
    steps = sorted(draw.sample([n for n in range(1, 20) if n != 10], m))
    d = np.array([draw.integer(-3, 23) < step for step in steps], dtype=np.intp)
    require(3 <= d.sum() <= m - 3)
    return np.array(steps) / 20, d


def _decided(p: Floats, d: Ints, rule: DecisionRule) -> Confusion:
    outputs = np.array([1 - p, p])
    decisions = rule.decide(Prediction(outputs, np.log(outputs), outputs.argmax(axis=0), True))
    return Confusion.of(
        Points(p[:, np.newaxis], d.astype(float), 2), decisions, BINARY, rule.abstains
    )


def _question(
    p: Floats, d: Ints, more: str, parts: list[NumberPart], panel: str, **settings: Any
) -> Question:
    text = (
        f"A model gives {len(p)} points the probability $p$ of class 1, the [[positive class]]. "
        "Their true label is $d$." + table(["p", *p], ["d", *d]) + more
    )
    shown = by_score(np.log(p / (1 - p)), d.tolist(), settings=settings)
    return Question(text, parts, Illustration(shown, panel))


@THRESHOLDS.kind("roc-point", "A point of the ROC curve")
def roc_point(draw: Draw) -> Question:
    (p, d), threshold = _scored(draw, 8), draw.pick((0.3, 0.4, 0.6, 0.7))
    require(abs(p - threshold).min() > 0.01)
    matrix, usual = (_decided(p, d, DecisionRule(t)) for t in (threshold, 0.5))
    tp, fp, fn, tn = matrix.outcomes(1)
    require(tp and fp and usual.outcomes(1) != matrix.outcomes(1))
    recall = NumberPart(
        "What is the [[true positive rate]], or recall?",
        value(matrix.recall[1]),
        [
            "Of the points with $d = 1$, what share is at or above the threshold?",
            f"Those points have $p$ = {listed(p[d == 1])}.",
            rf"$\dfrac{{TP}}{{TP + FN}} = {quotient(tp, tp + fn)}$",
        ],
        [(value(matrix.precision[1]), "That is the precision. Divide by the points with $d = 1$.")],
        share=True,
    )
    false_alarms = NumberPart(
        "What is the [[false positive rate]]?",
        value(matrix.false_positive_rate[1]),
        [
            "Of the points with $d = 0$, what share is at or above the threshold?",
            f"Those points have $p$ = {listed(p[d == 0])}.",
            rf"$\dfrac{{FP}}{{FP + TN}} = {quotient(fp, fp + tn)}$",
        ],
        [
            (tn / (fp + tn), "That is the specificity. Subtract it from 1."),
            (fp / len(p), "Divide by the points with $d = 0$, not by all the points."),
        ],
        share=True,
    )
    more = rf"It predicts class 1 when $p \ge {threshold}$."
    return _question(p, d, more, [recall, false_alarms], "roc", threshold=threshold)


@THRESHOLDS.kind("auc", "The area under the ROC curve")
def area_under_curve(draw: Draw) -> Question:
    p, d = _scored(draw, 7)
    area = value(roc(p, d.astype(float), p, BINARY[1]).area)
    beaten = [int((p[d == 0] < each).sum()) for each in p[d == 1]]
    positives, negatives = len(beaten), len(p) - len(beaten)
    require(positives * negatives / 2 < sum(beaten) < positives * negatives)
    pairs = rf"{positives} \cdot {negatives}"
    part = NumberPart(
        "What is the [[AUC]], the area under the ROC curve?",
        area,
        [
            "Pair each positive point with each negative point. The AUC is the share of the pairs "
            "in which the positive point has the higher $p$.",
            "For each positive point, count the negative points with a lower $p$."
            + table(["p", *p[d == 1]], [r"\text{lower}", *beaten]),
            rf"$\text{{AUC}} = {frac(added(beaten), pairs)} {equals(area)}$",
        ],
        [
            (1 - area, "That is the share of the pairs in the wrong order."),
            (((p > 0.5) == d).mean(), "That is the accuracy at one threshold. AUC uses them all."),
        ],
        share=True,
    )
    return _question(p, d, "", [part], "roc")


@THRESHOLDS.kind("no-decision", "Coverage and its error", "saying-i-dont-know")
def no_decision(draw: Draw) -> Question:
    (p, d), level = _scored(draw, 8), draw.pick((0.6, 0.7, 0.8))
    top = np.maximum(p, 1 - p)
    require(abs(top - level).min() > 0.01)
    matrix = _decided(p, d, DecisionRule(reject_below=level))
    decided, wrong = matrix.correct + matrix.errors, p[(top > level) & ((p > 0.5) != d)]
    require(4 <= decided < 8 and 0 < 3 * matrix.errors <= decided)
    coverage = NumberPart(
        "What is the [[coverage]]?",
        value(matrix.coverage),
        [
            "The coverage is the share of the points that get a decision. "
            "The top probability is the larger of $p$ and $1 - p$.",
            f"There is no decision for $p$ = {listed(p[top < level])}.",
            f"${quotient(decided, 8)}$",
        ],
        [
            (1 - decided / 8, "That is the share with no decision. Subtract it from 1."),
            ((p > level).mean(), "A low $p$ is a confident answer too: it says class 0."),
        ],
        share=True,
    )
    error = NumberPart(
        "What is the [[error rate]] on the decided points?",
        value(matrix.error),
        [
            "Count the wrong decisions. Divide by the number of decided points.",
            f"The decision is wrong for $p$ = {listed(wrong)}.",
            f"${quotient(matrix.errors, decided)}$",
        ],
        [(matrix.errors / 8, "Divide by the decided points only, not by all the points.")],
        share=True,
        follows=lambda coverage: matrix.errors / (8 * coverage),
    )
    more = f"It makes [[no decision]] when its top probability is below {level}."
    return _question(p, d, more, [coverage, error], "matrix", reject_below=level)

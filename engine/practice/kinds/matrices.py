"""Questions about a confusion matrix."""

from collections.abc import Sequence

import numpy as np

from ...scoring import Confusion, Score
from ..draw import Draw, require
from ..parts import NumberPart
from ..question import Illustration, Question, Skill
from ..scenes import scene
from ..writing import added, equals, frac, listed, products, quotient, table, tex, word, words

SCORES = Skill("matrix", "Scores from a confusion matrix", "precision-recall-and-roc")
UNBALANCED = Skill("unbalanced", "Unbalanced classes and priors", "when-accuracy-lies")

_PAIRS = (("healthy", "ill"), ("normal", "spam"), ("cat", "dog"), ("good", "faulty"))
_TRIPLES = (("cat", "dog", "horse"), ("car", "bus", "bike"), ("apple", "pear", "plum"))


def value(score: Score) -> float:
    """Draws again if the score is undefined."""
    require(score.value is not None)
    return score.value or 0.0


def _confusion(draw: Draw, totals: Sequence[int]) -> Confusion:
    """With these row totals. Most points of a class are right, and no cell is empty."""
    size = len(totals)
    counts = np.zeros((size, size))
    for row, total in enumerate(totals):
        counts[row] = draw.integers(1, max(2, total // (2 * size - 1)), size)
        counts[row, row] += total - counts[row].sum()
    return Confusion(counts, draw.pick(_PAIRS if size == 2 else _TRIPLES))


def _question(matrix: Confusion, parts: Sequence[NumberPart], more: str = "") -> Question:
    """The picture has the points of each cell, in the matrix's own arrangement."""
    names, size = matrix.classes, len(matrix.classes)
    rows = [[word(name), *row] for name, row in zip(names, matrix.counts, strict=True)]
    text = (
        "In this [[confusion matrix]], each row is a true class and each column a predicted class."
        + table(["", *words(*names)], *rows)
    )
    points = [
        (10 * column + 1.5 + index % 8, 7 * (size - row) - 1 - index // 8, row)
        for (row, column), count in np.ndenumerate(matrix.counts)
        for index in range(int(count))
    ]
    stripes = [(-centre * centre / 2, centre, 0) for centre in range(5, 10 * size, 10)]
    shown = scene(points, names, weights=np.ravel(stripes), settings={"model": "softmax"})
    return Question(text + more, parts, Illustration(shown, "scores", show_model=True))


def _precision_and_recall(matrix: Confusion, label: int) -> list[NumberPart]:
    name, (tp, fp, fn, _) = matrix.classes[label], matrix.outcomes(label)
    precision, recall = value(matrix.precision[label]), value(matrix.recall[label])
    return [
        NumberPart(
            f"What is the [[precision]] of “{name}”?",
            precision,
            [
                f"Of the points **predicted** as “{name}”, what share is right? Use the column.",
                rf"$\dfrac{{TP}}{{TP + FP}} = {quotient(tp, tp + fp)}$",
            ],
            [(recall, "That is the recall. Precision divides by the column's total.")],
            share=True,
        ),
        NumberPart(
            f"What is the [[recall]] of “{name}”?",
            recall,
            [
                f"Of the points that **truly** are “{name}”, what share is found? Use the row.",
                rf"$\dfrac{{TP}}{{TP + FN}} = {quotient(tp, tp + fn)}$",
            ],
            [(precision, "That is the precision. Recall divides by the row's total.")],
            share=True,
        ),
    ]


@SCORES.kind("precision-recall", "Precision, recall and F1")
def precision_recall(draw: Draw) -> Question:
    matrix, label = _confusion(draw, draw.integers(12, 40, 2)), draw.integer(0, 1)
    parts = _precision_and_recall(matrix, label)
    p, r, f1 = parts[0].value, parts[1].value, value(matrix.f1[label])
    above = rf"2 \cdot {tex(p)} \cdot {tex(r)}"
    harmonic = NumberPart(
        f"What is the [[F1]] of “{matrix.classes[label]}”?",
        f1,
        [
            r"$F_1 = \dfrac{2 P R}{P + R}$, where $P$ is the precision and $R$ the recall.",
            f"$F_1 = {frac(above, added([p, r]))} {equals(f1)}$",
        ],
        [
            ((p + r) / 2, r"That is the ordinary mean. $F_1 = \dfrac{2 P R}{P + R}$."),
            (f1 / 2, "Do not forget the factor 2."),
        ],
        share=True,
        follows=lambda p, r: 2 * p * r / (p + r),
    )
    return _question(matrix, [*parts, harmonic])


@SCORES.kind("three-class-matrix", "A matrix of three classes")
def three_class_matrix(draw: Draw) -> Question:
    matrix, label = _confusion(draw, draw.integers(12, 25, 3)), draw.integer(0, 2)
    name, (tp, fp, _, tn) = matrix.classes[label], matrix.outcomes(label)
    others = np.delete(np.delete(matrix.counts, label, axis=0), label, axis=1)
    negatives = NumberPart(
        f"“{name.capitalize()}” is the positive class. How many [[true negatives]] are there?",
        tn,
        [
            f"Add all the cells that are outside both the row and the column of “{name}”.",
            f"$TN = {added(others.ravel())} {equals(tn)}$",
        ],
        [(matrix.correct - tp, "A point that gets the wrong **negative** class counts too.")],
        places=None,
    )
    specificity = NumberPart(
        f"What is the [[specificity]] of “{name}”?",
        value(matrix.specificity[label]),
        [
            f"Of the points that are **not** “{name}”, what share is not predicted as “{name}”?",
            rf"$\dfrac{{TN}}{{TN + FP}} = {quotient(tn, tn + fp)}$",
        ],
        [(fp / (tn + fp), "That is the false positive rate. Subtract it from 1.")],
        share=True,
        follows=lambda *earlier: earlier[-1] / (earlier[-1] + fp),
    )
    return _question(matrix, [*_precision_and_recall(matrix, label), negatives, specificity])


@UNBALANCED.kind("balanced-accuracy", "Accuracy, the dummy and balanced accuracy")
def balanced_accuracy(draw: Draw) -> Question:
    rare = draw.pick((5, 8, 10))
    matrix = _confusion(draw, (50 - rare, rare))
    plain, balanced = value(matrix.accuracy), value(matrix.balanced_accuracy)
    require(matrix.correct != 50 - rare)
    accuracy = NumberPart(
        "What is the [[accuracy]]?",
        plain,
        [
            "The right answers are on the diagonal. Divide their number by that of all the points.",
            f"${frac(added(matrix.counts.diagonal()), 50)} {equals(plain)}$",
        ],
        [(1 - plain, "That is the error. Count the right answers.")],
        share=True,
    )
    dummy = NumberPart(
        f"A [[dummy]] always answers “{matrix.classes[0]}”. What is its accuracy?",
        value(matrix.always(0).accuracy),
        [
            f"The dummy is right for every point that truly is “{matrix.classes[0]}”.",
            f"${frac(added(matrix.counts[0]), 50)} {equals(1 - rare / 50)}$",
        ],
        [(matrix.column_totals[0] / 50, "That is a column's total. The true classes are rows.")],
        share=True,
    )
    shares = " + ".join(map(frac, matrix.counts.diagonal(), matrix.row_totals))
    fair = NumberPart(
        "What is the model's [[balanced accuracy]]?",
        balanced,
        [
            "Balanced accuracy is the mean of the classes' recalls.",
            rf"$\dfrac{{1}}{{2}} \left({shares}\right) {equals(balanced)}$",
        ],
        [
            (plain, "That is the plain accuracy. Give each class the same weight."),
            (value(matrix.macro("precision")), "You divided by the columns' totals. Use the rows."),
        ],
        share=True,
    )
    return _question(matrix, [accuracy, dummy, fair])


@UNBALANCED.kind("error-with-priors", "P(error) with other priors")
def error_with_priors(draw: Draw) -> Question:
    matrix = _confusion(draw, [draw.pick((10, 20, 25)) for _ in range(3)])
    tenths = draw.shuffled(draw.pick(((1, 1, 8), (1, 2, 7), (1, 3, 6), (2, 2, 6), (2, 3, 5))))
    priors, recalls = [n / 10 for n in tenths], [value(each) for each in matrix.recall]
    error = value(matrix.p_error(priors))
    part = NumberPart(
        "What is [[P(error)]] there?",
        error,
        [
            r"$P(\text{error}) = 1 - \sum \pi_i \cdot \text{recall}_i$, where $\pi_i$ is a prior.",
            f"Each recall is a diagonal cell divided by its row's total: {listed(recalls)}.",
            f"${products(priors, recalls)} {equals(1 - error)}$",
            rf"$P(\text{{error}}) = 1 - {tex(1 - error)} {equals(error)}$",
        ],
        [
            (1 - error, "That is the probability of a right answer. Subtract it from 1."),
            (value(matrix.error), "That is the error on these points. Use the new priors."),
            (value(matrix.p_error("uniform")), "That is for equal priors. Use the given ones."),
        ],
        share=True,
    )
    shares = ", ".join(f"{name} {10 * n}%" for name, n in zip(matrix.classes, tenths, strict=True))
    return _question(matrix, [part], f"The model will be used where the [[priors]] are: {shares}.")

"""The live numbers of a matrix, of a set and of one point."""

from functools import partial

from ..base.errors import InputError
from ..base.measures import Facts, Subject, index_among
from ..data.points import Set
from ..scoring import AVERAGES, CLASS_SCORES, MATRIX_SCORES, NO_DECISION, Confusion, Evaluation


def matrix_facts(matrix: Confusion) -> Facts:
    """A class that is not named is the second, the positive one."""
    label = partial(index_among, matrix.classes)

    def by_class(name: str, which: object = 1) -> object:
        return getattr(matrix, name)[label(which)]

    def outcome(name: str, which: object = 1) -> object:
        return getattr(matrix.outcomes(label(which)), name)

    def p_error(*priors: float | str) -> object:
        if priors in ((), ("data",), ("uniform",)):
            return matrix.p_error("uniform" if priors == ("uniform",) else "data")
        return matrix.p_error([float(prior) for prior in priors])

    def undecided(which: object = None) -> object:
        left = matrix.row_totals - matrix.support
        return left.sum() if which is None else left[label(which)]

    totals = matrix.row_totals
    return {
        "points": lambda which=None: matrix.total if which is None else totals[label(which)],
        "correct": lambda: matrix.correct,
        "errors": lambda: matrix.errors,
        "undecided": undecided,
        "predicted": lambda which: matrix.column_totals[label(which)],
        "cell": lambda true, predicted: matrix.counts[label(true), label(predicted)],
        "cell_rate": lambda true, predicted: matrix.rates[label(true), label(predicted)],
        "p_error": p_error,
        **{name: partial(getattr, matrix, name) for name in MATRIX_SCORES},
        **{name: partial(by_class, name) for name in CLASS_SCORES},
        **{name: partial(outcome, name) for name in ("tp", "fp", "fn", "tn")},
        **{name: getattr(matrix, name) for name in AVERAGES},
    }


def set_facts(evaluation: Evaluation, which: Set) -> Facts:
    scores, classes = evaluation.of(which), evaluation.data.classes
    if not classes:
        return {
            "points": lambda: scores.rows,
            "loss": lambda: scores.loss,
            "mean": lambda: scores.points.y.mean() if scores.rows else None,
            "worst": lambda: abs(scores.residuals).max() if scores.rows else None,
            "within": lambda width: (abs(scores.residuals) <= width).sum(),
            **{name: partial(getattr, scores, name) for name in ("mse", "mae", "r2")},
        }

    def mean_of(part: str) -> object:
        split = _split(evaluation) if scores.rows else None
        return split and getattr(split, part)[scores.members].mean()

    return matrix_facts(scores.confusion) | {
        "loss": lambda: scores.loss,
        "errors": lambda: scores.errors,
        "auc": lambda label=1: scores.roc(index_among(classes, label)).area,
        "dummy": lambda: Subject(matrix_facts(scores.dummy)),
        "kl": partial(mean_of, "divergence"),
        "entropy": partial(mean_of, "entropy"),
    }


def point_facts(evaluation: Evaluation, index: int) -> Facts:
    data = evaluation.data
    points, classes = data.points, data.classes
    outputs = evaluation.prediction.outputs[:, index]

    def part(name: str) -> object:
        split = _split(evaluation)
        return split and getattr(split, name)[index]

    def x2() -> object:
        if len(data.axes) < 2:
            raise InputError("These points have one feature, x1.")
        return points.x[index, 1]

    facts: Facts = {
        "x1": lambda: points.x[index, 0],
        "x2": x2,
        "y": lambda: points.y[index],
        "set": lambda: Set(data.point_sets[index]).label,
        "loss": lambda: evaluation.losses[index],
        "output": lambda: outputs[-1],
        "residual": lambda: points.targets[-1, index] - outputs[-1],
    }
    if not classes:
        return facts
    return facts | {
        "label": lambda: classes[points.labels[index]],
        "share": lambda label: points.targets[index_among(classes, label), index],
        "probability": lambda label=1: outputs[index_among(classes, label)],
        "prediction": lambda: decision_name(classes, evaluation.decisions[index]),
        "wrong": lambda: evaluation.wrong[index],
        "kl": partial(part, "divergence"),
        "entropy": partial(part, "entropy"),
    }


def decision_name(classes: tuple[str, ...], decision: int) -> str:
    return "no decision" if decision == NO_DECISION else classes[decision]


def _split(evaluation: Evaluation) -> object:
    """The cross-entropy as divergence and entropy, if the model is one that can split it."""
    split = getattr(evaluation.model, "split_cross_entropy", None)
    if split is None or not evaluation.prediction.probable:
        return None
    return split(evaluation.prediction, evaluation.data.points)

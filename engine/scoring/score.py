"""A score that can show its working, and the table of the scores."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

Cell = tuple[int, int]  # (row, column) of a confusion matrix


@dataclass(frozen=True)
class Working:
    """How a score comes about. `reason` says why it would be undefined."""

    formula: str
    reason: str
    numerator: frozenset[Cell] = frozenset()
    denominator: frozenset[Cell] = frozenset()


@dataclass(frozen=True, eq=False)
class Score:
    """A finite number, or None where it is undefined.

    The value is wanted at every frame and the words only when someone points at it, so they are
    put together on demand. They are plain text, and may hold the names of classes.
    """

    value: float | None
    explain: Callable[[], Working] = field(repr=False)

    @cached_property
    def _working(self) -> Working:
        return self.explain()

    @property
    def reason(self) -> str | None:
        """Why there is no value; None when there is one."""
        return self._working.reason if self.value is None else None

    @property
    def formula(self) -> str:
        """With the present numbers: "TP / (TP + FP) = 15 / (15 + 2) = 0.8824"."""
        return self._working.formula

    @property
    def numerator(self) -> frozenset[Cell]:
        """The cells of the matrix that are counted above the line."""
        return self._working.numerator

    @property
    def denominator(self) -> frozenset[Cell]:
        """The cells of the matrix that are counted below the line."""
        return self._working.denominator


@dataclass(frozen=True)
class ScoreKind:
    """`name` is the attribute that holds the score."""

    name: str
    label: str
    help: str


def _table(*rows: tuple[str, str, str]) -> dict[str, ScoreKind]:
    return {row[0]: ScoreKind(*row) for row in rows}


# One Score of a `Confusion` each.
MATRIX_SCORES = _table(
    ("accuracy", "Accuracy", "The share of points that get their true class."),
    ("error", "Error", "The share of points that get a wrong class."),
    ("balanced_accuracy", "Balanced accuracy", "The mean recall: a rare class counts in full."),
    ("coverage", "Coverage", "The share of points on which a decision is made."),
)
# One Score a class of a `Confusion` each.
CLASS_SCORES = _table(
    ("precision", "Precision", "Of the points given this class, the share that belong to it."),
    ("recall", "Recall", "Of this class's points, the share that are found (sensitivity)."),
    ("specificity", "Specificity", "Of the other points, the share that are kept out of it."),
    ("f1", "F1", "The harmonic mean of precision and recall: high only when both are."),
)
# The methods of a `Confusion` that average one of the above.
AVERAGES = _table(
    ("macro", "Macro average", "The plain mean over the classes: each counts the same."),
    ("weighted", "Weighted average", "The mean over the classes, each weighted by its points."),
)
# One Score of a `SetEvaluation` each.
REGRESSION_SCORES = _table(
    ("mse", "MSE", "The mean squared error: large misses count far more than small ones."),
    ("mae", "MAE", "The mean absolute error: the typical miss, in the target's units."),
    ("r2", "R²", "The share of the variance explained: 1 is perfect, 0 no better than the mean."),
)
SCORES = (
    MATRIX_SCORES
    | CLASS_SCORES
    | REGRESSION_SCORES
    | _table(
        ("p_error", "P(error)", "The chance of an error if classes occur as the priors say."),
        ("auc", "AUC", "The chance that a point of this class ranks above a point of another."),
    )
)

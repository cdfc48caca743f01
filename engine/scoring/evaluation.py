"""A model's predictions compared with the labels. Each result is computed once, on demand."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..base.arrays import Floats, Ints, Mask
from ..base.work import Work
from ..data.dataset import Dataset
from ..data.points import Points, Set
from ..models.learning import COST_AT_ONCE, Model, Prediction, cost_at, predict_in_slices
from . import curves, regression
from .confusion import Confusion
from .coverage import CoverageCurve, error_against_coverage
from .curves import Curve
from .decision import NO_DECISION, DecisionRule, lead, top
from .score import Cell, Score


@dataclass(frozen=True, eq=False)
class _Answers:
    """What a model says at every point, whichever set that is in."""

    model: Model
    data: Dataset
    rule: DecisionRule

    @cached_property
    def prediction(self) -> Prediction:
        return self.model.predict(self.data.points.x)

    @cached_property
    def decisions(self) -> Ints:
        return self.rule.decide(self.prediction)

    @cached_property
    def wrong(self) -> Mask:
        points = self.data.points
        if not points.classes:
            return np.zeros(len(points), dtype=np.bool_)
        if points.soft is None:
            missed = self.decisions != points.labels
        else:
            missed = points.targets[self.decisions, np.arange(len(points))] < top(points.targets)
        return np.asarray(missed & (self.decisions != NO_DECISION))

    @cached_property
    def losses(self) -> Floats:
        return self.model.losses(self.prediction, self.data.points)

    @cached_property
    def residuals(self) -> Floats:
        return np.asarray(self.data.points.y - self.prediction.outputs[self.data.output])


class Evaluation:
    """One prediction at all n points of the data, shared by the three sets.

    The sets refer to the answers and not back to this object: without a cycle, a frame's arrays
    are freed as soon as the next frame replaces it.
    """

    def __init__(self, model: Model, data: Dataset, rule: DecisionRule | None = None) -> None:
        self.model, self.data, self.rule = model, data, rule or DecisionRule()
        self._answers = _Answers(self.model, self.data, self.rule)
        self._sets = {which: SetEvaluation(self._answers, which) for which in Set}

    @property
    def prediction(self) -> Prediction:
        return self._answers.prediction

    @property
    def slow(self) -> bool:
        """Whether asking for any result would take long, until `prepare` has run."""
        known = "prediction" in vars(self._answers)
        return not known and cost_at(self.model, self.data.points.x) > COST_AT_ONCE

    def prepare(self, earlier: "Evaluation | None" = None) -> Work[None]:
        """Make a slow prediction in slices, or take it from an earlier evaluation that has it."""
        if not self.slow:
            return
        x = self.data.points.x
        same = earlier and earlier.model is self.model and np.array_equal(earlier.data.points.x, x)
        if earlier and same and not earlier.slow:
            vars(self._answers)["prediction"] = earlier.prediction
        else:
            yield  # so that a caller can tell the two cases apart without waiting
            vars(self._answers)["prediction"] = yield from predict_in_slices(self.model, x)

    @property
    def decisions(self) -> Ints:
        """(n,) classes, or NO_DECISION."""
        return self._answers.decisions

    @property
    def wrong(self) -> Mask:
        """(n,) decided, and not as one of the point's likeliest classes. Never for regression."""
        return self._answers.wrong

    @property
    def losses(self) -> Floats:
        """(n,) each point's loss."""
        return self._answers.losses

    @property
    def residuals(self) -> Floats:
        """(n,) for regression, the shown target less its prediction."""
        return self._answers.residuals

    def of(self, which: Set) -> "SetEvaluation":
        return self._sets[which]

    def cells_of(self, point: int) -> frozenset[Cell]:
        """Where a point counts in its set's matrix: one cell, or several for a soft label."""
        points, decision = self.data.points, int(self.decisions[point])
        column = points.classes if decision == NO_DECISION else decision
        return frozenset((int(row), column) for row in np.flatnonzero(points.targets[:, point]))


@dataclass(frozen=True, eq=False)
class SetEvaluation:
    """The scores of one set. The matrix and the curves need classes; MSE, MAE and R² need none."""

    _all: _Answers = field(repr=False)
    which: Set
    _rocs: dict[int, Curve] = field(default_factory=dict, repr=False)
    _precision_recalls: dict[int, Curve] = field(default_factory=dict, repr=False)

    @cached_property
    def members(self) -> Ints:
        """The indexes of the set's points among the data's."""
        return self._all.data.members(self.which)

    @property
    def points(self) -> Points:
        return self._all.data.subset(self.which)

    @property
    def rows(self) -> int:
        """How many points the set has."""
        return len(self.members)

    @cached_property
    def loss(self) -> float | None:
        """The mean loss, without any penalty. None for an empty set, or if it overflows."""
        if not self.rows:
            return None
        losses = self._all.losses[self.members]
        with np.errstate(over="ignore"):
            mean = float(losses.mean())
        return mean if math.isfinite(mean) else None

    # Classification

    @cached_property
    def decisions(self) -> Ints:
        return self._all.decisions[self.members]

    @property
    def error(self) -> float | None:
        """The matrix's error rate. None for regression, or with no decided point."""
        return self.confusion.error.value if self._all.data.classes else None

    @cached_property
    def errors(self) -> int:
        """How many points are `wrong`. Only soft labels make this differ from the matrix's."""
        return int(np.count_nonzero(self._all.wrong[self.members]))

    @cached_property
    def confusion(self) -> Confusion:
        classes = self._all.data.classes
        if not classes:
            raise TypeError("A regression has no confusion matrix.")
        return Confusion.of(self.points, self.decisions, classes, self._all.rule.abstains)

    @cached_property
    def forced(self) -> Confusion:
        """The matrix if every point had to be decided: where the rule stands on the curves."""
        if not self._all.rule.abstains:
            return self.confusion
        chosen = self._all.rule.choose(self._all.prediction)[self.members]
        return Confusion.of(self.points, chosen, self._all.data.classes)

    @property
    def majority(self) -> int:
        """The largest class of the training set; the first on a tie."""
        return int(self._all.data.subset(Set.TRAINING).class_counts.argmax())

    @cached_property
    def dummy(self) -> Confusion:
        """The matrix of always answering `majority`."""
        return self.confusion.always(self.majority)

    def dummy_auc(self, label: int) -> Score:
        """The dummy ranks every point the same, which gives ½ wherever there is a curve."""
        tied, name = np.zeros(self.rows), self._all.data.classes[label]
        return curves.roc(tied, self.points.targets[label], tied, name).area

    def cell(self, true: int, predicted: int) -> Ints:
        """The indexes, among the data's points, of those that count in one cell of the matrix.

        The last column may be given as K or as NO_DECISION.
        """
        return self.in_cells([(true, predicted)])

    def in_cells(self, cells: Iterable[Cell], dummy: bool = False) -> Ints:
        """The same for several cells, of the model's matrix or the dummy's; each point once."""
        decisions = np.full(self.rows, self.majority) if dummy else self.decisions
        size = self.points.classes
        chosen = np.zeros((size, size + 1), dtype=np.bool_)
        for cell in cells:
            chosen[cell] = True
        # NO_DECISION is −1, which indexes the last column.
        counted = (chosen[:, decisions] & (self.points.targets > 0)).any(axis=0)
        return self.members[counted]

    def roc(self, label: int) -> Curve:
        """One class against the rest, on all the set's points whatever the rule."""
        if label not in self._rocs:
            self._rocs[label] = curves.roc(*self._against_the_rest(label))
        return self._rocs[label]

    def precision_recall(self, label: int) -> Curve:
        if label not in self._precision_recalls:
            self._precision_recalls[label] = curves.precision_recall(*self._against_the_rest(label))
        return self._precision_recalls[label]

    @property
    def auc(self) -> tuple[Score, ...]:
        """The area under each class's ROC curve."""
        return tuple(self.roc(label).area for label in range(self.points.classes))

    @cached_property
    def coverage_by_level(self) -> CoverageCurve:
        """Error against coverage as `reject_below` falls, with no margin."""
        return self._coverage(top(self._all.prediction.levels))

    @cached_property
    def coverage_by_margin(self) -> CoverageCurve:
        """Error against coverage as `reject_margin` falls, with no level."""
        return self._coverage(lead(self._all.prediction.levels))

    def _against_the_rest(self, label: int) -> tuple[Floats, Floats, Floats, str]:
        prediction = self._all.prediction
        return (
            curves.ranking(prediction, label)[self.members],
            self.points.targets[label],
            prediction.levels[label][self.members],
            self._all.data.classes[label],
        )

    def _coverage(self, confidence: Floats) -> CoverageCurve:
        chosen = self._all.rule.choose(self._all.prediction)[self.members]
        mistakes = 1 - self.points.targets[chosen, np.arange(self.rows)]
        return error_against_coverage(confidence[self.members], mistakes)

    # Regression

    @cached_property
    def residuals(self) -> Floats:
        """Target less prediction, in the order of `members`."""
        return self._all.residuals[self.members]

    @property
    def all_residuals(self) -> Floats:
        """(targets, n) the same for every target, and not only the one that is shown."""
        return np.asarray(self.points.targets - self._all.prediction.outputs[:, self.members])

    @cached_property
    def mse(self) -> Score:
        return regression.mse(self.residuals)

    @cached_property
    def mae(self) -> Score:
        return regression.mae(self.residuals)

    @cached_property
    def r2(self) -> Score:
        return regression.r2(self.residuals, self.points.y)

"""The confusion matrix, and every score that is read from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from ..base.arrays import Floats, Ints, frozen
from ..base.errors import InputError
from ..base.sentence import amount, counted, number
from ..data.points import Points
from .decision import NO_DECISION
from .score import CLASS_SCORES, Cell, Score, Working

Priors = Literal["data", "uniform"] | Sequence[float] | Floats

NO_POINTS = "There are no points."
NO_DECISIONS = "No point was given a decision."


class Outcomes(NamedTuple):
    """One class against the rest: true and false positives, false and true negatives."""

    tp: float
    fp: float
    fn: float
    tn: float


@dataclass(frozen=True, eq=False)
class Confusion:
    """Rows are true classes, columns predicted ones. All scores but coverage count decided points.

    counts   (K, K), or (K, K + 1) with a last column for no decision
    classes  the K names
    """

    counts: Floats
    classes: tuple[str, ...]

    def __post_init__(self) -> None:
        frozen(self.counts)

    @classmethod
    def of(
        cls, points: Points, decisions: Ints, classes: tuple[str, ...], abstains: bool = False
    ) -> "Confusion":
        """Count the (n,) decisions. A soft label adds its shares to the rows of its classes."""
        size = len(classes)
        width = size + abstains
        columns = np.where(decisions == NO_DECISION, size, decisions) if abstains else decisions
        if points.soft is None:
            counts = np.bincount(points.labels * width + columns, minlength=size * width)
        else:
            counts = np.array([np.bincount(columns, shares, width) for shares in points.targets])
        return cls(counts.reshape(size, width).astype(np.float64), classes)

    def always(self, label: int) -> "Confusion":
        """The matrix of a dummy that gives every one of the same points this class."""
        counts = np.zeros_like(self.decided)
        counts[:, label] = self.row_totals
        return Confusion(counts, self.classes)

    # The counts

    @property
    def abstains(self) -> bool:
        """Whether there is a column for no decision."""
        return bool(self.counts.shape[1] > len(self.classes))

    @property
    def decided(self) -> Floats:
        """(K, K) the counts without that column."""
        return self.counts[:, : len(self.classes)]

    @cached_property
    def total(self) -> float:
        """How many points there are, decided or not."""
        return float(self.counts.sum())

    @cached_property
    def row_totals(self) -> Floats:
        """(K,) each class's points, decided or not."""
        return frozen(np.asarray(self.counts.sum(axis=1)))

    @cached_property
    def column_totals(self) -> Floats:
        return frozen(np.asarray(self.counts.sum(axis=0)))

    @cached_property
    def support(self) -> Floats:
        """(K,) each class's decided points."""
        return frozen(np.asarray(self.decided.sum(axis=1)))

    @cached_property
    def rates(self) -> Floats:
        """Each row over its total, P(predicted | true). The row of an absent class stays zero."""
        totals = self.row_totals[:, np.newaxis]
        return frozen(self.counts / np.where(totals > 0, totals, 1))

    @cached_property
    def correct(self) -> float:
        return float(self.decided.trace())

    @cached_property
    def errors(self) -> float:
        return float(self.decided[~np.eye(len(self.classes), dtype=np.bool_)].sum())

    def outcomes(self, positive: int) -> Outcomes:
        """TP, FP, FN and TN, with one class as the positive one."""
        return self._outcomes[positive]

    def outcome_cells(self, positive: int) -> dict[str, frozenset[Cell]]:
        """The cells that "TP", "FP", "FN" and "TN" each add up."""
        rest = [label for label in range(len(self.classes)) if label != positive]
        return {
            "TP": _block([positive], [positive]),
            "FP": _block(rest, [positive]),
            "FN": _block([positive], rest),
            "TN": _block(rest, rest),
        }

    @cached_property
    def _outcomes(self) -> tuple[Outcomes, ...]:
        # Only sums: a difference of fractional counts would leave 1e-16 where there is nothing.
        others = 1 - np.eye(len(self.classes))
        mistakes = self.decided * others
        tp, fp, fn = self.decided.diagonal(), mistakes.sum(axis=0), mistakes.sum(axis=1)
        tn = (others @ self.decided @ others).diagonal()
        return tuple(Outcomes(*row) for row in np.stack([tp, fp, fn, tn], axis=1).tolist())

    # Scores of the whole matrix

    @cached_property
    def accuracy(self) -> Score:
        """The diagonal over all the decided points."""
        return self._share_of_decided("correct", self.correct, diagonal=True)

    @cached_property
    def error(self) -> Score:
        """1 − accuracy."""
        return self._share_of_decided("wrong", self.errors, diagonal=False)

    @cached_property
    def balanced_accuracy(self) -> Score:
        """The mean recall over the classes that are present."""
        return self.macro("recall")

    @cached_property
    def coverage(self) -> Score:
        """The decided points over all points."""
        decided = float(self.support.sum())
        value = _ratio(decided, decided + float(self.counts[:, len(self.classes) :].sum()))

        def explain() -> Working:
            rows, columns = map(range, self.counts.shape)
            formula = f"decided / all = {amount(decided)} / {amount(self.total)}{_equals(value)}"
            return Working(formula, NO_POINTS, _block(rows, rows), _block(rows, columns))

        return Score(value, explain)

    def p_error(self, priors: Priors = "data") -> Score:
        """1 − Σ πᵢ · recallᵢ. Given priors are scaled to sum to one.

        It is undefined when a class with a prior above zero has no recall.
        """
        shares = self._priors(priors)
        used = [(float(p), recall) for p, recall in zip(shares, self.recall, strict=True) if p > 0]
        known = [p * recall.value for p, recall in used if recall.value is not None]
        # Rounded, or 19/80 would read 23.7% here and 23.8% as the error.
        value = max(round(1 - sum(known), 14), 0.0) if used and len(known) == len(used) else None

        def explain() -> Working:
            formula = "1 − Σ πᵢ · recallᵢ"
            if value is not None:
                terms = " + ".join(f"{number(p)} · {number(r.value or 0)}" for p, r in used)
                formula += f" = 1 − ({terms}){_equals(value)}"
            reason = next((recall.reason for _, recall in used if recall.reason), "")
            return self._working(formula, reason, *_cells_of([recall for _, recall in used]))

        return Score(value, explain)

    # Scores of each class, taken as the positive one

    @cached_property
    def precision(self) -> tuple[Score, ...]:
        """TP / (TP + FP)."""
        return self._by_class("TP", ("FP",), "No point was predicted as “{name}”.")

    @cached_property
    def recall(self) -> tuple[Score, ...]:
        """TP / (TP + FN)."""
        return self._by_class("TP", ("FN",), "No {point} belongs to “{name}”.")

    @cached_property
    def specificity(self) -> tuple[Score, ...]:
        """TN / (TN + FP)."""
        return self._by_class("TN", ("FP",), "Every {point} belongs to “{name}”.")

    @cached_property
    def false_positive_rate(self) -> tuple[Score, ...]:
        """FP / (FP + TN), which is 1 − specificity."""
        return self._by_class("FP", ("TN",), "Every {point} belongs to “{name}”.")

    @cached_property
    def f1(self) -> tuple[Score, ...]:
        """2·TP / (2·TP + FP + FN), the harmonic mean of precision and recall."""
        reason = "No {point} belongs to “{name}” or was predicted as it."
        return self._by_class("TP", ("FP", "FN"), reason, times=2)

    def macro(self, name: str) -> Score:
        """The mean of one of CLASS_SCORES over the classes for which it is defined."""
        return self._average(name, weighted=False)

    def weighted(self, name: str) -> Score:
        """The same mean, each class weighted by its decided points."""
        return self._average(name, weighted=True)

    # The working

    def _share_of_decided(self, word: str, count: float, diagonal: bool) -> Score:
        decided = self.correct + self.errors
        value = _ratio(count, decided)

        def explain() -> Working:
            labels = range(len(self.classes))
            cells = _block(labels, labels)
            above = frozenset(cell for cell in cells if (cell[0] == cell[1]) == diagonal)
            formula = f"{word} / all = {amount(count)} / {amount(decided)}{_equals(value)}"
            return self._working(formula, "", above, cells)

        return Score(value, explain)

    def _by_class(
        self, hit: str, misses: tuple[str, ...], reason: str, times: int = 1
    ) -> tuple[Score, ...]:
        """times·hit / (times·hit + Σ misses) for each class, in terms of TP, FP, FN and TN."""

        def quotient(parts: Sequence[str]) -> str:
            first = parts[0] if times == 1 else f"{times}·{parts[0]}"
            return f"{first} / ({' + '.join([first, *parts[1:]])})"

        def score(label: int) -> Score:
            counts = [getattr(self.outcomes(label), part.lower()) for part in (hit, *misses)]
            value = _ratio(times * counts[0], times * counts[0] + sum(counts[1:]))

            def explain() -> Working:
                cells = self.outcome_cells(label)
                numbers = quotient([amount(count) for count in counts])
                point = "decided point" if self.abstains else "point"
                return self._working(
                    f"{quotient((hit, *misses))} = {numbers}{_equals(value)}",
                    reason.format(name=self.classes[label], point=point),
                    cells[hit],
                    cells[hit].union(*(cells[miss] for miss in misses)),
                )

            return Score(value, explain)

        return tuple(score(label) for label in range(len(self.classes)))

    def _average(self, name: str, weighted: bool) -> Score:
        scores: tuple[Score, ...] = getattr(self, CLASS_SCORES[name].name)
        weights = self.support.tolist() if weighted else [1.0] * len(scores)
        terms = [(w, s.value) for w, s in zip(weights, scores, strict=True) if s.value is not None]
        total = sum(w for w, _ in terms)
        value = _ratio(sum(w * v for w, v in terms), total)

        def explain() -> Working:
            word = "F1" if name == "f1" else name
            formula = f"{'weighted ' if weighted else ''}mean {word}"
            if value is not None:
                parts = [f"{amount(w)} · {number(v)}" if weighted else number(v) for w, v in terms]
                formula += f" = ({' + '.join(parts)}) / {amount(total)}{_equals(value)}"
                if left_out := len(scores) - len(terms):
                    formula += f", without {counted(left_out, 'class', 'classes')} (undefined)"
            reason = f"No class that is present has a defined {word}."
            defined = [score for score in scores if score.value is not None]
            return self._working(formula, reason, *_cells_of(defined))

        return Score(value, explain)

    def _working(
        self, formula: str, reason: str, above: frozenset[Cell], below: frozenset[Cell]
    ) -> Working:
        if not self.decided.any():
            reason = NO_DECISIONS if self.total else NO_POINTS
        elif self.abstains:
            formula += ", on the decided points"
        return Working(formula, reason, above, below)

    def _priors(self, priors: Priors) -> Floats:
        size = len(self.classes)
        if not isinstance(priors, str):
            return scaled_priors(priors, size)
        weights = {"data": self.support, "uniform": np.ones(size)}[priors]
        return weights / (weights.sum() or 1)


def scaled_priors(priors: Sequence[float] | Floats, classes: int) -> Floats:
    """(K,) priors that sum to one, in proportion to the given numbers."""
    weights = np.asarray(priors, dtype=np.float64)
    if weights.shape != (classes,):
        raise InputError(f"Give one prior for each of the {classes} classes, not {weights.size}.")
    if not np.isfinite(weights).all() or weights.min() < 0:
        raise InputError("A prior must be a number, and cannot be negative.")
    if not weights.any():
        raise InputError("At least one prior must be above zero.")
    return np.asarray(weights / weights.sum())


def _ratio(above: float, below: float) -> float | None:
    return above / below if below > 0 else None


def _equals(value: float | None) -> str:
    return "" if value is None else f" = {number(value)}"


def _block(rows: Iterable[int], columns: Sequence[int]) -> frozenset[Cell]:
    return frozenset((row, column) for row in rows for column in columns)


def _cells_of(scores: Sequence[Score]) -> tuple[frozenset[Cell], frozenset[Cell]]:
    return (
        frozenset(cell for score in scores for cell in score.numerator),
        frozenset(cell for score in scores for cell in score.denominator),
    )

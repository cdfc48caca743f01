"""The learning curve: loss and error on the training and validation sets, step by step."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..data.points import Set
from ..scoring import Evaluation

_MOST_PAST_READINGS = 600
_MOST_MARKS = 40


class Reading(NamedTuple):
    """A value is None where its set is empty or it has no meaning."""

    step: int
    training_loss: float | None
    validation_loss: float | None
    training_error: float | None
    validation_error: float | None

    @classmethod
    def of(cls, step: int, evaluation: Evaluation) -> "Reading":
        training, validation = evaluation.of(Set.TRAINING), evaluation.of(Set.VALIDATION)
        return cls(step, training.loss, validation.loss, training.error, validation.error)


@dataclass(frozen=True)
class LearningCurve:
    """`past` is the curve from before the latest edit; `marks` are the steps of the edits."""

    readings: tuple[Reading, ...] = ()
    past: tuple[Reading, ...] = ()
    marks: tuple[int, ...] = ()

    @cached_property
    def best(self) -> Reading | None:
        """The reading with the least validation loss, since the latest edit."""
        judged = (each for each in self.readings if each.validation_loss is not None)
        return min(judged, key=lambda each: each.validation_loss or 0.0, default=None)

    def overfit(self, *readings: Reading) -> bool:
        """Whether any has a lower training loss than `best`, and a clearly higher validation loss.

        Clearly is by a quarter, and by a tenth of the loss at the start of the curve.
        """
        if (best := self.best) is None or best is self.readings[0]:
            return False
        least, first = best.validation_loss or 0.0, self.readings[0].validation_loss or 0.0
        return any(
            (each.validation_loss or 0.0) > least + max(least / 4, first / 10)
            and (each.training_loss or 0.0) < (best.training_loss or 0.0)
            for each in readings
        )

    def interrupted(self, now: Reading, marked: bool) -> "LearningCurve":
        """The curve that the next run starts with, after an edit at this reading."""
        past = (*self.past, *(each for each in self.readings if each.step < now.step))
        if not past or past[-1].step < now.step:
            past = (*past, now)
        if len(past) > _MOST_PAST_READINGS:
            early = _MOST_PAST_READINGS // 4  # a log step axis spreads these out
            past = past[:early] + past[early:-1:2] + past[-1:]
        marks = sorted({*self.marks, now.step}) if marked else self.marks
        return LearningCurve(past=past, marks=tuple(marks[-_MOST_MARKS:]))

"""A base for trainers whose run has a last step, and whose frames follow from the step alone."""

import sys
from abc import ABC, abstractmethod
from typing import Any, Generic, Self, TypeVar

from ..base.errors import InputError
from ..base.work import Work, complete
from .learning import Frame, Schedule

F = TypeVar("F", bound=Frame)
LAST = sys.maxsize


class FiniteFrame:
    """A base for the frames of such a run, which has no solver and cannot diverge."""

    solved = diverged = False


class FiniteTrainer(ABC, Generic[F]):
    """A subclass adds `reach` and `describe` to become a `Trainer`. A file stores only the step."""

    @property
    def schedule(self) -> Schedule:
        return Schedule.finite_steps("step")

    @property
    def refusal(self) -> str | None:
        return None

    @abstractmethod
    def reach(self, step: int) -> Work[F]:
        """The frame at this step, or the last one if there are fewer."""

    def prepare(self) -> Work[F]:
        return self.reach(0)

    def start(self) -> F:
        return complete(self.reach(0))

    def step(self, frame: F) -> F | None:
        return None if frame.converged else complete(self.reach(frame.step + 1))

    def finish(self, frame: F) -> Work[F]:
        return self.reach(LAST)

    def carry(self, earlier: Self, frame: F) -> Work[F | None]:
        """Train again: to the end if the frame was the last, else to the same step."""
        return (yield from self.reach(LAST if frame.converged else frame.step))

    def dump(self, frame: F) -> dict[str, Any]:
        return {"step": frame.step}

    def load(self, stored: dict[str, Any]) -> F:
        step = stored.get("step")
        if set(stored) != {"step"} or type(step) is not int or step < 0:
            raise InputError("This model's position must be just a step, a whole number from 0 up.")
        frame = complete(self.reach(step))
        if frame.step != step:
            raise InputError(f"This model has no step {step}: its last is {frame.step}.")
        return frame

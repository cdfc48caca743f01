"""A trainer for a model that is computed directly, in one stage or a few, with no search."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from ..base.work import Work
from ..data.points import Points
from .family import ModelSpec, S
from .finite import FiniteFrame, FiniteTrainer
from .learning import Model, Schedule, mean_loss

M = TypeVar("M", bound=Model)


@dataclass(frozen=True, eq=False)
class StageFrame(FiniteFrame, Generic[M]):
    """A `Frame`. Its cost is the mean loss on `points`, computed when first asked for."""

    step: int
    model: M
    converged: bool
    points: Points

    @cached_property
    def cost(self) -> float:
        return mean_loss(self.model, self.points)


class StagedTrainer(FiniteTrainer[StageFrame[M]], Generic[S, M]):
    """A subclass adds `model_at` and `describe`. If `last_step` is 0 there is nothing to play."""

    last_step: ClassVar[int] = 0

    def __init__(self, spec: ModelSpec[S]) -> None:
        self.spec, self.points = spec, spec.training
        self._frames: dict[int, StageFrame[M]] = {}

    @property
    def schedule(self) -> Schedule:
        return Schedule.finite_steps("step") if self.last_step else Schedule.no_steps()

    @abstractmethod
    def model_at(self, step: int) -> M:
        """There may be no points, and a class may have none."""

    def reach(self, step: int) -> Work[StageFrame[M]]:
        step = min(step, self.last_step)
        if step not in self._frames:
            model = self.model_at(step)
            self._frames[step] = StageFrame(step, model, step == self.last_step, self.points)
            yield
        return self._frames[step]

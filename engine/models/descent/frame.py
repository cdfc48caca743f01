"""A model at one step of gradient descent."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

from ...base.arrays import Floats
from ..learning import Model
from ..optimizers import Moments

M = TypeVar("M", bound=Model)


class StepEvent(StrEnum):
    """How a frame came about."""

    START = "start"
    CARRIED = "carried"  # taken over after an edit
    SOFTENED = "softened"  # taken over with the same boundary, but smaller weights
    STEPPED = "stepped"
    HALVED = "halved"  # a step for which the automatic rate had to be lowered
    SLID = "slid"  # a step along a crease of the cost, where halving had stalled
    STUCK = "stuck"  # no step was found that lowers the cost
    FLAT = "flat"  # the gradient is exactly zero
    DIVERGED = "diverged"
    OPTIMUM = "optimum"
    LOCAL = "local"  # the solver's answer for a cost that is not convex
    SEPARABLE = "separable"  # every point is on its own side, so the cost has no minimum
    UNBOUNDED = "unbounded"  # the same is true of some of the points or classes
    UNFINISHED = "unfinished"  # the solver ran out of iterations


SOLVED = frozenset(
    {
        StepEvent.OPTIMUM,
        StepEvent.LOCAL,
        StepEvent.SEPARABLE,
        StepEvent.UNBOUNDED,
        StepEvent.UNFINISHED,
    }
)


@dataclass(frozen=True, eq=False, slots=True)
class GradientFrame(Generic[M]):
    """With the trainer's points, settings and seed, this decides every later step.

    rate           the α that led here, or at a start the one that will be tried. For Newton it is
                   the share of the full step that was taken; for the search, the step's length.
    converged      whether playing stops here; also set after divergence
    before         the cost one step earlier, or None
    gradient       ∇J here, kept for the next step; None once solved
    velocity       the last move, under momentum
    idle_steps     how many steps in a row have changed the cost negligibly
    swings         how many steps in a row have reversed the gradient
    reviewed_cost  the cost when progress was last checked
    iterations     the solver's
    moments        Adam's running means
    """

    step: int
    model: M
    cost: float
    rate: float
    event: StepEvent
    converged: bool = False
    before: float | None = None
    gradient: Floats | None = None
    velocity: Floats | None = None
    idle_steps: int = 0
    swings: int = 0
    reviewed_cost: float | None = None
    iterations: int = 0
    moments: Moments | None = None

    @property
    def solved(self) -> bool:
        return self.event in SOLVED

    @property
    def diverged(self) -> bool:
        return self.event is StepEvent.DIVERGED

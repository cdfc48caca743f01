"""A linear model at one step of its training."""

from dataclasses import dataclass
from enum import StrEnum

from ..arrays import Floats
from .model import LinearModel


class Event(StrEnum):
    """How a frame came about."""

    START = "start"
    CARRIED = "carried"  # taken over after an edit
    SOFTENED = "softened"  # taken over with the same boundary, but smaller weights
    STEPPED = "stepped"
    HALVED = "halved"  # a step for which the automatic rate had to be lowered
    SLID = "slid"  # a step along a corner of the cost, where the gradient led nowhere
    STUCK = "stuck"  # no step was found that lowers the cost
    FLAT = "flat"  # the gradient is exactly zero
    DIVERGED = "diverged"
    OPTIMUM = "optimum"
    LOCAL = "local"  # the solver's answer for a cost that is not convex
    SEPARABLE = "separable"  # every point is on its own side, so the cost has no minimum
    UNBOUNDED = "unbounded"  # the same is true of some of the points or classes
    UNFINISHED = "unfinished"  # the solver ran out of iterations


SOLVED = frozenset({Event.OPTIMUM, Event.LOCAL, Event.SEPARABLE, Event.UNBOUNDED, Event.UNFINISHED})


@dataclass(frozen=True, eq=False, slots=True)
class DescentFrame:
    """With the trainer's points, settings and seed, this decides every later step.

    rate        the α that led here, or at a start the one that will be tried. For Newton it is
                the share of the full step that was taken; for the search, the step's length.
    before      the cost one step earlier, or None
    gradient    (rows, terms) ∇J here, kept for the next step; None after a jump
    velocity    (rows, terms) the last move, under momentum
    calm        how many times in a row nothing visible has changed
    swings      how many times in a row the gradient has turned back on itself
    mark        under mini-batches, the cost when progress was last judged
    iterations  the solver's, after a jump
    """

    step: int
    model: LinearModel
    cost: float
    rate: float
    event: Event
    at_rest: bool = False
    before: float | None = None
    gradient: Floats | None = None
    velocity: Floats | None = None
    calm: int = 0
    swings: int = 0
    mark: float | None = None
    iterations: int = 0

    @property
    def jumped(self) -> bool:
        return self.event in SOLVED

    @property
    def diverged(self) -> bool:
        return self.event is Event.DIVERGED

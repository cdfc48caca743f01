"""When descent has diverged, and when a change of the cost is too small to count."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from ...base.arrays import Floats
from ..learning import Model
from ..optimizers import Iterate
from .frame import GradientFrame, StepEvent
from .limits import LARGEST

F = TypeVar("F", bound=GradientFrame[Any])

REVIEW = 50  # steps between two checks of a cost that is expected to jitter

_RUNAWAY = 1e12  # a rising cost this many times the typical one has diverged
_VISIBLE = 1e-6
_ENDING = (StepEvent.DIVERGED, StepEvent.FLAT)


class Progress(NamedTuple):
    """As in `GradientFrame`. Descent is at rest after `enough` idle steps."""

    step: int
    idle_steps: int
    enough: int
    reviewed_cost: float | None
    swings: int = 0


def least_visible(typical_cost: float, step: int) -> float:
    """The least change of cost in one step that counts as progress.

    On separable data the cost falls like 1/step for ever, so the tolerance grows with the step.
    """
    return _VISIBLE * typical_cost * min(1 + (step / 1000) ** 2, 30)


def overflowed(move: Iterate) -> bool:
    w = move.weights.ravel()
    squares = w.dot(w)
    if move.moments is not None:
        square = move.moments.square
        squares += square.item(square.argmax())  # quicker than max()
    return move.event != "stuck" and not (move.cost < LARGEST and squares < math.inf)


def after_overflow(frame: F) -> F:
    """The frame at which descent ends. It keeps the finite weights."""
    step, event = frame.step + 1, StepEvent.DIVERGED
    return replace(frame, step=step, event=event, converged=True, before=frame.cost)


def ran_away(before: float, cost: float, typical_cost: Callable[[], float]) -> bool:
    """Whether the cost rose so far that descent has diverged. Only a rise calls `typical_cost`."""
    return cost > before and cost > _RUNAWAY * typical_cost() > 0


def event_of(
    before: float,
    gradient: Floats,
    move: Iterate,
    optimizer: str,
    typical_cost: Callable[[], float],
) -> StepEvent:
    """The event of a move that did not overflow, from the cost and the gradient before it."""
    if ran_away(before, move.cost, typical_cost):
        return StepEvent.DIVERGED
    if move.cost == before and optimizer != "search" and not gradient.any():
        return StepEvent.FLAT
    return StepEvent(move.event)


def frame_of(
    frame_type: type[F],
    model: Model,
    before: float,
    move: Iterate,
    event: StepEvent,
    progress: Progress,
) -> F:
    step, idle_steps, enough, reviewed_cost, swings = progress
    return frame_type(
        step,
        model,
        move.cost,
        move.rate,
        event,
        converged=idle_steps >= enough or event in _ENDING,
        before=before,
        gradient=move.gradient,
        velocity=move.velocity,
        idle_steps=idle_steps,
        swings=swings,
        reviewed_cost=reviewed_cost,
        moments=move.moments,
    )

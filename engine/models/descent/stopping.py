"""When descent has diverged, and when a change of the cost is too small to count."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..learning import Model
from ..optimizers import Iterate
from .frame import GradientFrame, StepEvent
from .limits import LARGEST

F = TypeVar("F", bound=GradientFrame[Any])

REVIEW = 50  # steps between two checks of a cost that is expected to jitter

_RUNAWAY = 1e12  # a rising cost this many times the typical one has diverged
_VISIBLE = 1e-6


class Progress(NamedTuple):
    """As in `GradientFrame`. Descent is at rest after `enough` idle steps."""

    idle_steps: int
    enough: int
    reviewed_cost: float | None


def least_visible(typical_cost: float, step: int) -> float:
    """The least change of cost in one step that counts as progress.

    On separable data the cost falls like 1/step for ever, so the tolerance grows with the step.
    """
    return _VISIBLE * typical_cost * min(1 + (step / 1000) ** 2, 30)


def overflowed(frame: F, move: Iterate) -> F | None:
    """If the move overflowed, the frame at which descent ends. It keeps the finite weights."""
    squares = np.vdot(move.weights, move.weights)
    if move.moments is not None:
        squares += move.moments.square.max()
    if move.event == "stuck" or (move.cost < LARGEST and squares < np.inf):
        return None
    step, event = frame.step + 1, StepEvent.DIVERGED
    return replace(frame, step=step, event=event, converged=True, before=frame.cost)


def frame_after(
    frame: F,
    move: Iterate,
    model: Model,
    optimizer: str,
    typical_cost: Callable[[], float],
    progress: Progress,
) -> F:
    """The frame of a finite move. `typical_cost` is asked for only if the cost rose."""
    idle_steps, enough, reviewed_cost = progress
    assert frame.gradient is not None
    event, turn = StepEvent(move.event), float(np.vdot(move.gradient, frame.gradient))
    if move.cost > frame.cost and move.cost > _RUNAWAY * typical_cost() > 0:
        event = StepEvent.DIVERGED
    elif turn == 0 and move.cost == frame.cost and optimizer != "search":
        event = event if frame.gradient.any() else StepEvent.FLAT
    return type(frame)(
        frame.step + 1,
        model,
        move.cost,
        move.rate,
        event,
        converged=idle_steps >= enough or event is StepEvent.DIVERGED or event is StepEvent.FLAT,
        before=frame.cost,
        gradient=move.gradient,
        velocity=move.velocity,
        idle_steps=idle_steps,
        swings=frame.swings + 1 if turn < 0 else 0,
        reviewed_cost=reviewed_cost,
        moments=move.moments,
    )

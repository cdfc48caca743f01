"""One step: make the optimizer's move, then judge whether it diverged or has come to rest."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats
from .frame import DescentFrame, Event
from .limits import LARGEST
from .optimizers import OPTIMIZE, REVIEW, Move, is_noisy
from .problem import Problem
from .search import PATIENCE
from .start import automatic_rate

VISIBLE = 1e-6  # the least change of cost in a step that counts, as a share of a typical cost
_RUNAWAY = 1e12  # a rising cost this many times that of zero weights has diverged


def advance(problem: Problem, frame: DescentFrame, gradient: Floats) -> DescentFrame:
    optimizer, step = problem.settings.optimizer, frame.step + 1
    move = OPTIMIZE[optimizer](problem, frame, gradient)
    turn = float(np.vdot(move.gradient, gradient))
    if move.event is not Event.STUCK and not (
        move.cost < LARGEST and np.vdot(move.weights, move.weights) < np.inf
    ):
        return replace(frame, step=step, event=Event.DIVERGED, at_rest=True, before=frame.cost)

    event, mark = move.event, frame.mark
    if move.cost > frame.cost and move.cost > _RUNAWAY * problem.blank_cost > 0:
        event = Event.DIVERGED
    elif turn == 0 and move.cost == frame.cost and optimizer != "search" and not gradient.any():
        event = Event.FLAT

    if is_noisy(problem):
        calm, enough = frame.calm, 3
        if frame.step % REVIEW == 0 and frame.before is not None:
            change = abs(frame.cost - (mark or 0.0)) / REVIEW
            calm, mark = calm + 1 if _invisible(problem, move, change, step) else 0, frame.cost
    else:
        change = abs(move.cost - frame.cost)
        if _leaving_a_plateau(problem, move, gradient):
            change *= 1000
        calm = frame.calm + 1 if _invisible(problem, move, change, step) else 0
        enough = {"search": PATIENCE, "newton": 1, "momentum": 10}.get(optimizer, 3)

    return DescentFrame(
        step,
        problem.model(move.weights),
        move.cost,
        move.rate,
        event,
        at_rest=calm >= enough or event is Event.DIVERGED or event is Event.FLAT,
        before=frame.cost,
        gradient=move.gradient,
        velocity=move.velocity,
        calm=calm,
        swings=frame.swings + 1 if turn < 0 else 0,
        mark=mark,
    )


def _invisible(problem: Problem, move: Move, change: float, step: int) -> bool:
    # On separable data the cost falls like 1/step for ever, so patience has to wear thin.
    least = VISIBLE * problem.typical_cost * min(1 + (step / 1000) ** 2, 30)
    if change > least:
        return False
    if problem.criterion.link == "identity" and change > 1e-2 * move.cost > 1e-12 * least:
        return False  # a close fit that is still closing in fast
    if problem.settings.rate is None or problem.settings.optimizer in ("newton", "search"):
        return True
    # A tiny rate makes every step invisible, which is slowness and not rest.
    return change <= least * move.rate / automatic_rate(problem, move.weights)


def _leaving_a_plateau(problem: Problem, move: Move, gradient: Floats) -> bool:
    """Whether a sigmoid that has stalled under a loss ψ is slowly gathering speed."""
    criterion = problem.criterion
    if criterion.psi is None or criterion.link == "identity" or move.event is not Event.STEPPED:
        return False
    return bool(np.vdot(move.gradient, move.gradient) > np.vdot(gradient, gradient))

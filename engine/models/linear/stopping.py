"""Decides whether a step has diverged or converged, and records it as a frame."""

import numpy as np

from ...base.arrays import Floats
from ..descent.stopping import (
    REVIEW,
    Progress,
    after_overflow,
    event_of,
    frame_of,
    least_visible,
    overflowed,
)
from ..optimizers import PATIENCE, Iterate
from .frame import DescentFrame
from .problem import LinearProblem
from .start import automatic_rate


def next_frame(
    problem: LinearProblem, frame: DescentFrame, gradient: Floats, move: Iterate
) -> DescentFrame:
    if overflowed(move):
        return after_overflow(frame)
    optimizer, step, reviewed_cost = problem.settings.optimizer, frame.step + 1, frame.reviewed_cost

    if problem.uses_batches:
        idle_steps, enough = frame.idle_steps, 3
        if frame.step % REVIEW == 0 and frame.before is not None:
            change = abs(frame.cost - (reviewed_cost or 0.0)) / REVIEW
            idle_steps = idle_steps + 1 if _negligible(problem, move, change, step) else 0
            reviewed_cost = frame.cost
    else:
        change = abs(move.cost - frame.cost)
        if _leaving_a_plateau(problem, move, gradient):
            change *= 1000
        idle_steps = frame.idle_steps + 1 if _negligible(problem, move, change, step) else 0
        enough = {"search": PATIENCE, "newton": 1, "momentum": 10, "adam": 10}.get(optimizer, 3)

    swings = frame.swings + 1 if np.vdot(move.gradient, gradient) < 0 else 0
    event = event_of(frame.cost, gradient, move, optimizer, lambda: problem.zero_cost)
    progress = Progress(step, idle_steps, enough, reviewed_cost, swings)
    return frame_of(type(frame), problem.model(move.weights), frame.cost, move, event, progress)


def _negligible(problem: LinearProblem, move: Iterate, change: float, step: int) -> bool:
    least = least_visible(problem.baseline_cost, step)
    if change > least:
        return False
    if problem.criterion.link == "identity" and change > 1e-2 * move.cost > 1e-12 * least:
        return False  # the cost is small, but still falls by over 1% a step
    if problem.settings.rate is None or problem.settings.optimizer in ("newton", "search"):
        return True
    # A tiny rate makes every step small, so the tolerance shrinks with the rate.
    return change <= least * move.rate / automatic_rate(problem, move.weights)


def _leaving_a_plateau(problem: LinearProblem, move: Iterate, gradient: Floats) -> bool:
    """Whether a sigmoid that has stalled under a loss ψ has a growing gradient."""
    criterion = problem.criterion
    if criterion.loss is None or criterion.link == "identity" or move.event != "stepped":
        return False
    return bool(np.vdot(move.gradient, move.gradient) > np.vdot(gradient, gradient))

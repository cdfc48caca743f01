"""Continuing after an edit: the present function, converted to the new points and settings."""

import numpy as np

from ...base.arrays import Floats
from ..descent.frame import StepEvent
from ..descent.limits import bounded
from .basis import Polynomial
from .frame import DescentFrame
from .problem import LinearProblem
from .start import adapted, begins_with_a_fit, frame_at, starting_weights


def can_carry(earlier: LinearProblem, problem: LinearProblem) -> bool:
    """False for another model or start, and when a class has gone, as its row is unknown."""
    old, new = earlier.settings, problem.settings
    return (
        (earlier.kind, earlier.features) == (problem.kind, problem.features)
        and (old.degree, old.start, old.weights) == (new.degree, new.start, new.weights)
        and (new.start == "zero" or new.weights is not None or earlier.seed == problem.seed)
        and bool(earlier.points.classes) == bool(problem.points.classes)
        and earlier.points.classes <= problem.points.classes
    )


def carried(
    earlier: LinearProblem, problem: LinearProblem, frame: DescentFrame
) -> DescentFrame | None:
    """The frame's function under the new problem; None if descent could not recover from it."""
    if frame.diverged:
        return None
    if frame.step == 0:
        afresh = begins_with_a_fit(problem) or begins_with_a_fit(earlier)
        if afresh or problem.settings.weights is not None:
            return frame_at(problem, starting_weights(problem), 0, StepEvent.START)
        return frame_at(problem, adapted(problem, frame.model.function), 0, StepEvent.START)

    weights = _closest(problem, frame.model.function)
    taken = frame_at(problem, weights, frame.step, StepEvent.CARRIED)
    if not len(problem.points):
        return taken
    # A polynomial of high degree is enormous at a new point far from the old ones.
    if taken.cost > 20 * max(problem.zero_cost, frame.cost) and problem.criterion.loss is None:
        if not problem.points.same_as(earlier.points):
            softer = weights * problem.zero_cost / taken.cost
            return frame_at(problem, softer, frame.step, StepEvent.SOFTENED)
    elif taken.cost > 1e6 * max(problem.zero_cost, frame.cost) > 0 and problem.kind == "linear":
        return None
    return taken


def _closest(problem: LinearProblem, function: Polynomial) -> Floats:
    """The same function, or if it has lost a term, the least-squares fit to it."""
    kept = set(function.basis.exponents) <= set(problem.exponents)
    if kept or not len(problem.points) or len(function.weights) != problem.rows:
        return adapted(problem, function)
    x = problem.points.x[:: max(1, len(problem.points) // 2000)]
    fit = np.linalg.lstsq(problem.basis.expand(x).T, function.at(x).T, rcond=1e-8)[0]
    return bounded(np.ascontiguousarray(fit.T, dtype=np.float64))

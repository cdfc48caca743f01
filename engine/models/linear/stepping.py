"""Runs the chosen optimizer on a linear model. The automatic rate never lets the cost rise."""

from weakref import WeakKeyDictionary

import numpy as np

from ...base.arrays import Floats
from ...base.work import complete
from .. import optimizers
from ..descent.stopping import REVIEW
from ..losses import LOSSES
from ..optimizers import Iterate
from .frame import DescentFrame
from .newton import newton_direction
from .problem import LinearProblem
from .solver import whitened_cost
from .start import adam_rate, automatic_rate
from .whitening import WhitenedCost

# Losses with a corner. Huber's is as good as one when b is tiny.
_CREASED = (LOSSES["absolute"], LOSSES["saturated-absolute"], LOSSES["huber"])

_whitened: WeakKeyDictionary[LinearProblem, WhitenedCost] = WeakKeyDictionary()


def optimize(problem: LinearProblem, frame: DescentFrame, gradient: Floats) -> Iterate:
    moved = _move(problem, frame, gradient)
    if problem.settings.l1:  # a weight that has stopped at 0 loses its momentum, or it would leave
        moving = moved.weights != 0
        if moved.velocity is not None:
            moved.velocity = moved.velocity * moving
        if moved.moments is not None:
            moved.moments = moved.moments._replace(mean=moved.moments.mean * moving)
    return moved


def _move(problem: LinearProblem, frame: DescentFrame, gradient: Floats) -> Iterate:
    settings, step = problem.settings, problem.objective.step
    at = Iterate(frame.model.weights, frame.cost, gradient, frame.rate, velocity=frame.velocity)
    if settings.optimizer == "newton":
        return optimizers.backtrack(step, at, 1.0, _newton_uphill(problem, frame))
    if settings.optimizer == "search":
        random = problem.random(3, frame.step)
        move = complete(problem.sample.best_random_move(at.weights, problem.unit_moves, random))
        return optimizers.try_move(step, at, move)
    if problem.uses_batches:
        return _on_a_batch(problem, frame, at)

    rate, automatic = frame.rate, settings.rate is None
    if settings.optimizer == "adam":
        at.moments = frame.moments
        if not automatic:
            return optimizers.adam(step, at, rate)
        return optimizers.adam_downhill(step, at, min(rate * optimizers.GROWTH, adam_rate(problem)))
    loss = problem.criterion.loss if problem.criterion.link == "identity" else None
    if automatic and loss is LOSSES["high-order"]:  # its curvature falls with the errors
        rate = automatic_rate(problem, at.weights)
    if settings.optimizer == "momentum":
        moved = optimizers.momentum(step, at, rate, settings.momentum)
        if not automatic or moved.cost <= at.cost:
            return moved
    elif not automatic:
        return optimizers.plain(step, at, rate)

    slid = None
    if frame.idle_steps and loss in _CREASED:
        fresh = automatic_rate(problem, at.weights)
        slid = optimizers.slide(step, at, fresh, 1e-5 * problem.baseline_cost)
    moved = slid or optimizers.backtrack(step, at, rate, gradient)
    if settings.optimizer == "momentum":  # the old velocity led uphill, and is dropped
        moved.velocity = moved.weights - at.weights
    return moved


def _on_a_batch(problem: LinearProblem, frame: DescentFrame, at: Iterate) -> Iterate:
    """w ← w − α∇J, with ∇J estimated from a few points.

    The whole cost is expected to jitter, so the automatic rate is halved only when the batch's own
    cost would rise, or when the whole cost has risen over the last `REVIEW` steps.
    """
    batch, earlier = problem.objective.sample(problem.batch(frame.step)), frame.reviewed_cost
    rose = frame.step % REVIEW == 0 and earlier is not None and frame.cost > earlier
    estimate = Iterate(at.weights, *batch.cost_and_gradient(at.weights), frame.rate / (1 + rose))
    fixed = None if problem.settings.rate is None else frame.rate
    moved = optimizers.on_batch(problem.objective.step, batch.step, estimate, fixed)
    moved.event = "halved" if moved.rate < frame.rate else "stepped"
    return moved


def _newton_uphill(problem: LinearProblem, frame: DescentFrame) -> Floats:
    """H⁻¹∇J, solved in whitened coordinates and written in the trained ones."""
    if problem not in _whitened:
        _whitened[problem] = complete(whitened_cost(problem))
    cost, stable = _whitened[problem], problem.stable_basis
    v = frame.model.function.weights_in(stable) @ cost.from_weights
    direction = np.empty_like(v)
    for rows, group in cost.groups():
        _, slope = complete(group.cost_and_gradient(v[rows]))
        direction[rows] = complete(newton_direction(group, v[rows], slope))
    uphill = problem.model(-direction @ cost.to_weights, stable).weights
    if cost.pull is None:
        return uphill
    return np.where(direction == -v, frame.model.weights, uphill)  # to 0 with no rounding

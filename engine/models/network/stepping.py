"""One step of the chosen optimizer on a network."""

import numpy as np

from ...base.arrays import Floats
from .. import optimizers
from ..descent.limits import LARGEST
from ..optimizers import GROWTH, Iterate
from .cost import NetworkCost
from .problem import NetworkProblem

_ADAM_RATE = 0.05
_TOP_RATE = 10  # times the starting rate
_CONJUGATE_STEPS = 12


def automatic_rate(problem: NetworkProblem) -> float:
    """The first α: 1 / (a guess at the curvature), less for a batch. Adam has its own."""
    optimizer = problem.settings.optimizer
    if optimizer == "adam":
        return _ADAM_RATE
    if problem.points.classes:
        return 0.3 if problem.batch_size else 1.0
    return float(np.clip(0.1 / problem.target_variance, 1 / LARGEST, 0.1))


def optimize(problem: NetworkProblem, at: Iterate, step_number: int, first: bool) -> Iterate:
    """The move from the step of that number, which may be the `first` since a start or an edit.

    A rate that the user set is used as it is. The automatic one is halved when the cost would
    rise. As a network's curvature keeps changing, it also grows back a little at every step.
    """
    settings, step, optimizer = problem.settings, problem.cost.step, problem.settings.optimizer
    if optimizer == "newton":
        return optimizers.backtrack(step, at, 1.0, _newton_uphill(problem.cost, at))
    if optimizer == "search":
        return _best_random_move(problem, at, step_number)

    rate, automatic = at.rate, settings.rate is None
    if automatic and not first:
        room = 1 if optimizer == "adam" or problem.batch_size else _TOP_RATE
        rate = min(rate * GROWTH, room * automatic_rate(problem))
    if problem.batch_size:
        batch = problem.cost.sample(problem.batch(step_number))
        estimate = Iterate(at.weights, *batch.at(at.weights), rate)
        return optimizers.on_batch(step, batch.step, estimate, settings.rate)
    if optimizer == "adam":
        return (optimizers.adam_downhill if automatic else optimizers.adam)(step, at, rate)
    if optimizer == "momentum":
        momentum = optimizers.momentum_downhill if automatic else optimizers.momentum
        return momentum(step, at, rate, settings.momentum)
    if automatic:
        return optimizers.backtrack(step, at, rate, at.gradient)
    return optimizers.plain(step, at, rate)


def _best_random_move(problem: NetworkProblem, at: Iterate, step_number: int) -> Iterate:
    moves = optimizers.random_moves(at.weights.shape, 1.0, problem.random(3, step_number))
    step, in_use = problem.cost.step, problem.architecture.in_use
    tried = (optimizers.try_move(step, at, move * in_use) for move in moves)
    return min(tried, key=lambda each: each.cost)


def _newton_uphill(cost: NetworkCost, at: Iterate) -> Floats:
    """H⁻¹∇J by a few steps of conjugate gradients, with H·p from a difference of gradients.

    Adding |∇J| to H keeps the step short, and the solve ends where the cost curves downward.
    """
    uphill, residual, p = np.zeros_like(at.gradient), at.gradient, at.gradient
    damping = np.linalg.norm(at.gradient)
    for _ in range(_CONJUGATE_STEPS):
        nudge = 1e-6 / np.linalg.norm(p)
        curved = (cost.at(at.weights + nudge * p)[1] - at.gradient) / nudge + damping * p
        if not p @ curved > 0:
            break
        square = residual @ residual
        length = square / (p @ curved)
        uphill, residual = uphill + length * p, residual - length * curved
        p = residual + (residual @ residual) / square * p
    return uphill if uphill.any() else at.gradient

"""One step of the chosen optimizer on a network, and whether training has come to rest."""

import numpy as np

from ...base.arrays import Floats
from .. import optimizers
from ..descent.limits import LARGEST
from ..descent.stopping import REVIEW, Progress, frame_after, least_visible, overflowed
from ..optimizers import GROWTH, Iterate
from .problem import NetworkCost, NetworkFrame, NetworkProblem

_ADAM_RATE = 0.05
_TOP_RATE = 10  # times the starting rate
_IDLE_REVIEWS = 3
_CONJUGATE_STEPS = 12


def automatic_rate(problem: NetworkProblem) -> float:
    """The first α: 1 / (a guess at the curvature), less for a batch. Adam has its own."""
    optimizer = problem.settings.optimizer
    if optimizer == "adam":
        return _ADAM_RATE
    if problem.points.classes:
        return 0.3 if problem.batch_size else 1.0
    return float(np.clip(0.1 / problem.target_variance, 1 / LARGEST, 0.1))


def optimize(problem: NetworkProblem, frame: NetworkFrame, gradient: Floats) -> Iterate:
    """A rate that the user set is used as it is.

    The automatic one is halved when the cost would rise. As a network's curvature keeps changing,
    it also grows back a little at every step.
    """
    settings, step, optimizer = problem.settings, problem.cost.step, problem.settings.optimizer
    at = Iterate(frame.model.weights, frame.cost, gradient, frame.rate)
    at.velocity, at.moments = frame.velocity, frame.moments
    if optimizer == "newton":
        return optimizers.backtrack(step, at, 1.0, _newton_uphill(problem.cost, at))
    if optimizer == "search":
        moves = optimizers.random_moves(at.weights.shape, 1.0, problem.random(3, frame.step))
        tried = (optimizers.try_move(step, at, m * problem.architecture.in_use) for m in moves)
        return min(tried, key=lambda each: each.cost)

    rate, automatic = frame.rate, settings.rate is None
    if automatic and frame.before is not None:
        room = 1 if optimizer == "adam" or problem.batch_size else _TOP_RATE
        rate = min(rate * GROWTH, room * automatic_rate(problem))
    if problem.batch_size:
        batch = problem.cost.sample(problem.batch(frame.step))
        estimate = Iterate(at.weights, *batch.at(at.weights), rate)
        return optimizers.on_batch(step, batch.step, estimate, settings.rate)
    if optimizer == "adam":
        return (optimizers.adam_downhill if automatic else optimizers.adam)(step, at, rate)
    if optimizer == "momentum":
        momentum = optimizers.momentum_downhill if automatic else optimizers.momentum
        return momentum(step, at, rate, settings.momentum)
    if automatic:
        return optimizers.backtrack(step, at, rate, gradient)
    return optimizers.plain(step, at, rate)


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


def next_frame(problem: NetworkProblem, frame: NetworkFrame, move: Iterate) -> NetworkFrame:
    """A network often crosses a plateau, so rest is judged over many steps, not one."""
    if ended := overflowed(frame, move):
        return ended
    step, optimizer = frame.step + 1, problem.settings.optimizer

    idle, reviewed = frame.idle_steps, frame.reviewed_cost
    if step % REVIEW == 0:
        least = REVIEW * least_visible(problem.baseline_cost, step)
        if problem.settings.rate is not None:  # a tiny rate makes every step small
            least *= min(1.0, problem.settings.rate / automatic_rate(problem))
        idle = idle + 1 if abs(move.cost - (reviewed or 0.0)) <= least else 0
        reviewed = move.cost
    model, progress = problem.model(move.weights), Progress(idle, _IDLE_REVIEWS, reviewed)
    return frame_after(frame, move, model, optimizer, lambda: problem.baseline_cost, progress)

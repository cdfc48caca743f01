"""Finish: the minimum of the cost, found by a solver instead of by small steps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Floats
from ...base.work import Work
from ..descent.frame import StepEvent
from ..descent.limits import LARGEST, bounded
from ..losses import LOSSES
from ..optimizers import PATIENCE
from .basis import Polynomial
from .newton import Minimum, minimise, minimise_by_smoothing
from .objective import Objective
from .problem import LinearProblem
from .whitening import WhitenedCost, normalise, whiten


@dataclass(frozen=True, eq=False)
class Solution:
    """`weights` are those of the problem's stable basis."""

    weights: Floats
    cost: float
    iterations: int
    event: StepEvent


def whitened_cost(problem: LinearProblem) -> Work[WhitenedCost]:
    """The problem's cost, with `to_weights` leading to its stable basis."""
    objective, stable = problem.objective, problem.stable_basis
    if objective.pull is not None:
        return (yield from normalise(objective))
    root = np.diag(np.sqrt(objective.decay))
    if stable is problem.basis:
        return (
            yield from whiten(objective, [objective.terms[:, p] for p in objective.parts], root)
        )
    pieces = []
    for part in objective.parts:
        pieces.append(stable.expand(problem.points.x[part]))
        yield
    # The penalty is on the raw weights still.
    root = bounded(stable.change_to(problem.basis) @ root, 1e150)
    return (yield from whiten(objective, pieces, root))


def solve_convex(problem: LinearProblem, nearby: Polynomial | None = None) -> Work[Solution]:
    """The true minimum. Where many weights share it, the smallest of them in the stable basis.

    `nearby` is the answer to a similar problem, which saves iterations.
    """
    cost = yield from whitened_cost(problem)
    v = np.zeros((problem.rows, len(cost.to_weights)))
    hint = None if nearby is None else _coordinates(problem, cost, nearby)
    # With many terms and no penalty, nearly separable points put the minimum of cross-entropy at
    # weights so large that rounding hides it. Every step is then halved, so their work is limited.
    limited = cost.criterion.loss is None and not problem.settings.penalised
    most = max(40, 4e7 / max(v.size * len(problem.points), 1)) if limited else np.inf
    minima = []
    for rows, group in cost.groups():
        start = v[rows]
        if hint is not None and cost.criterion.loss is None:
            start = yield from _warm_start(group, hint[rows])
        minima.append((yield from minimise_convex(group, start, most)))
        v[rows] = minima[-1].v
    total = sum(each.cost for each in minima)
    if not all(each.converged for each in minima):
        event = StepEvent.UNFINISHED
    elif limited and total < 1e-7:
        event = StepEvent.SEPARABLE
    else:
        event = StepEvent.UNBOUNDED if any(each.unbounded for each in minima) else StepEvent.OPTIMUM
    iterations = max(each.iterations for each in minima)
    return Solution(bounded(v @ cost.to_weights), min(LARGEST, total), iterations, event)


def solve_locally(problem: LinearProblem, starts: Sequence[Polynomial]) -> Work[Solution]:
    """The lowest of the minima that lie downhill of the starts."""
    cost = yield from whitened_cost(problem)
    loss = cost.criterion.loss
    solutions = []
    for start in starts:
        v = _coordinates(problem, cost, start)
        total, iterations = 0.0, 0
        for rows, group in cost.groups():
            found = yield from minimise(group, v[rows].copy(), _precision(group))
            if loss is not None and (loss.jumps or not found.iterations):
                found = yield from _search_on(problem, group, found)
            v[rows], total = found.v, total + found.cost
            iterations = max(iterations, found.iterations)
        weights = bounded(v @ cost.to_weights)
        solutions.append(Solution(weights, min(LARGEST, total), iterations, StepEvent.LOCAL))
    return min(solutions, key=lambda each: each.cost)


def minimise_convex(
    group: WhitenedCost, v: Floats, most_shortened: float = np.inf
) -> Work[Minimum]:
    if group.criterion.loss in (LOSSES["absolute"], LOSSES["huber"]):
        return (yield from minimise_by_smoothing(group, v))
    if group.criterion.loss is not LOSSES["high-order"]:
        return (yield from minimise(group, v, most_shortened=most_shortened))
    # Far from the targets, a step on εⁿ closes only 1/(n − 1) of the gap; least squares all of it.
    squared = replace(group.criterion, loss=LOSSES["squared"])
    first = yield from minimise(replace(group, criterion=squared), v)
    found = yield from minimise(group, first.v)
    return replace(found, iterations=first.iterations + found.iterations)


def _precision(group: WhitenedCost) -> float:
    """At a corner or a jump, the last digits take hundreds of iterations and show nothing."""
    smooth = group.criterion.loss in (
        LOSSES["squared"],
        LOSSES["high-order"],
        LOSSES["saturated-squared"],
    )
    return 1e-10 if smooth else 1e-7


def _coordinates(problem: LinearProblem, cost: WhitenedCost, function: Polynomial) -> Floats:
    v = bounded(function.weights_in(problem.stable_basis) @ cost.from_weights, 1e150)
    return v - v.mean(axis=0) if cost.criterion.coupled and cost.pull is None else v


def _warm_start(group: WhitenedCost, hint: Floats) -> Work[Floats]:
    """The hint, unless its outputs are so saturated that the cost has almost no curvature."""
    zero = np.zeros_like(hint)
    blank, _ = yield from group.cost_and_gradient(zero)
    hinted, _ = yield from group.cost_and_gradient(hint)
    halved, _ = yield from group.cost_and_gradient(hint / 2)
    return hint if 1e-3 * blank < hinted < min(blank, halved) else zero


def _search_on(problem: LinearProblem, group: WhitenedCost, found: Minimum) -> Work[Minimum]:
    """Go on without gradients, across the jumps and plateaus at which Newton's method stops."""
    rank = found.v.shape[1]
    every = max(1, len(problem.points) // 2000)
    terms, targets, shares = (
        np.concatenate([part[index][..., ::every] for part in group.parts], axis=-1)
        for index in range(3)
    )
    decay = (group.penalty_root**2).sum(axis=1)  # rough, but it only ranks the trials
    sample = Objective(group.criterion, terms, targets, shares / shares.sum(), decay, group.pull)
    random, moves = problem.random(4), np.eye(rank)
    v, cost, rounds, idle = found.v, found.cost, 0, 0
    while idle < PATIENCE / 2 and rounds < 5 * PATIENCE and cost > 0:
        trial = v + (yield from sample.best_random_move(v, moves, random))
        lower, _ = yield from group.cost_and_gradient(trial)
        rounds, idle = rounds + 1, 0 if lower < (1 - 1e-4) * cost else idle + 1
        if lower < cost:
            v, cost = trial, lower
    polished = yield from minimise(group, v, _precision(group))
    return replace(polished, iterations=found.iterations + rounds + polished.iterations)

"""Five ways to choose the next weights. Each depends only on the problem and the frame."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays import Floats, Ints, frozen
from ..learning import complete
from .frame import DescentFrame, Event
from .losses import PSI
from .newton import newton_direction
from .objective import Objective
from .problem import Problem
from .search import best_of, propose
from .solver import whitened_cost
from .start import automatic_rate
from .whitening import Whitened

REVIEW = 50  # mini-batch steps between two looks at the progress of the whole cost

_MOST_HALVINGS = 60


@dataclass(eq=False, slots=True)
class Move:
    """New weights, with the cost and gradient there."""

    weights: Floats
    cost: float
    gradient: Floats
    rate: float
    event: Event = Event.STEPPED
    velocity: Floats | None = None


def plain(problem: Problem, frame: DescentFrame, gradient: Floats) -> Move:
    """w ← w − α∇J."""
    weights, rate = frame.model.weights, _rate(problem, frame)
    if problem.settings.rate is not None:
        return _move(problem.objective, weights - rate * gradient, rate)
    if frame.calm and _has_corners(problem) and (move := _slide(problem, frame, gradient)):
        return move
    return _downhill(problem.objective, weights, frame.cost, gradient, gradient, rate)


def momentum(problem: Problem, frame: DescentFrame, gradient: Floats) -> Move:
    """v ← βv − α∇J, then w ← w + v. The automatic rate drops the velocity before it halves."""
    weights, rate = frame.model.weights, _rate(problem, frame)
    velocity = -rate * gradient
    if frame.velocity is not None:
        velocity += problem.settings.momentum * frame.velocity
    move = _move(problem.objective, weights + velocity, rate)
    if problem.settings.rate is None and not move.cost <= frame.cost:
        move = plain(problem, frame, gradient)
        velocity = move.weights - weights
    move.velocity = velocity
    return move


def mini_batch(problem: Problem, frame: DescentFrame, gradient: Floats) -> Move:
    """w ← w − α∇J, with J estimated from a few points.

    The whole cost is meant to jitter, so the automatic rate is halved when the batch's own cost
    would rise, or when the whole cost has risen over the last `REVIEW` steps.
    """
    if problem.settings.batch_size >= len(problem.points):
        return plain(problem, frame, gradient)
    weights, rate = frame.model.weights, _rate(problem, frame)
    batch = problem.objective.sample(batch_at(problem, frame.step))
    cost, estimate = batch.cost_and_gradient(weights)
    if problem.settings.rate is not None:
        return _move(problem.objective, weights - rate * estimate, rate)
    rose = frame.step % REVIEW == 0 and frame.mark is not None and frame.cost > frame.mark
    step = _downhill(batch, weights, cost, estimate, estimate, rate / 2 if rose else rate)
    move = _move(problem.objective, step.weights, step.rate)
    if step.rate < rate:
        move.event = Event.HALVED
    return move


def newton(problem: Problem, frame: DescentFrame, gradient: Floats) -> Move:
    """w ← w − αH⁻¹∇J, with α the first of 1, ½, ¼, … that does not raise the cost."""
    if problem not in _whitened:
        _whitened[problem] = complete(whitened_cost(problem))
    cost, stable = _whitened[problem], problem.stable_basis
    v = frame.model.function.weights_in(stable) @ cost.from_weights
    direction = np.empty_like(v)
    for rows, group in cost.groups():
        _, slope = complete(group.cost_and_gradient(v[rows]))
        direction[rows] = complete(newton_direction(group, v[rows], slope))
    uphill = problem.model(-direction @ cost.to_weights, stable).weights
    return _downhill(problem.objective, frame.model.weights, frame.cost, gradient, uphill, 1.0)


def search(problem: Problem, frame: DescentFrame, gradient: Floats) -> Move:
    """The best of some random moves, if it lowers the cost. The gradient is not used."""
    weights, sample = frame.model.weights, problem.sample
    trials = propose(sample, problem.moves, weights, problem.random(3, frame.step))
    best = complete(best_of(sample, trials))
    move = _move(problem.objective, best, float(np.linalg.norm(best - weights)))
    if move.cost < frame.cost:
        return move
    return Move(weights, frame.cost, gradient, 0.0, Event.STUCK)


OPTIMIZE: Mapping[str, Callable[[Problem, DescentFrame, Floats], Move]] = {
    "plain": plain,
    "mini-batch": mini_batch,
    "momentum": momentum,
    "newton": newton,
    "search": search,
}

_whitened: WeakKeyDictionary[Problem, Whitened] = WeakKeyDictionary()


def batch_at(problem: Problem, step: int) -> Ints:
    """The points for the move from `step`. Each epoch deals all of them out in a new order."""
    m, size = len(problem.points), problem.settings.batch_size
    epoch, index = divmod(step, -(-m // size))
    order = _shuffled(problem.seed % 2**32, epoch, m)
    first = max(0, min(index * size, m - size))  # the last batch overlaps rather than fall short
    return order[first : first + size]


@lru_cache(maxsize=4)
def _shuffled(seed: int, epoch: int, count: int) -> Ints:
    return frozen(np.random.default_rng([seed, 2, epoch]).permutation(count).astype(np.intp))


def _rate(problem: Problem, frame: DescentFrame) -> float:
    """The frame's rate. Only εⁿ gets a new one each step: it flattens as the errors shrink."""
    criterion = problem.criterion
    flattens = criterion.psi is PSI["high-order"] and criterion.link == "identity"
    if flattens and problem.settings.rate is None and not is_noisy(problem):
        return automatic_rate(problem, frame.model.weights)
    return frame.rate


def is_noisy(problem: Problem) -> bool:
    """Whether a step sees only some of the points."""
    settings = problem.settings
    return settings.optimizer == "mini-batch" and settings.batch_size < len(problem.points)


def _has_corners(problem: Problem) -> bool:
    """Whether the cost is creased. Huber's is as good as creased when b is tiny."""
    creased = (PSI["absolute"], PSI["saturated-absolute"], PSI["huber"])
    return problem.criterion.link == "identity" and problem.criterion.psi in creased


def _slide(problem: Problem, frame: DescentFrame, gradient: Floats) -> Move | None:
    """Leave a crease, in which halving alone would stall short of the minimum.

    The gradients on its two sides point across it, and their shortest blend points along it.
    """
    weights = frame.model.weights
    rate, least = automatic_rate(problem, weights), 1e-5 * problem.typical_cost
    for _ in range(5):
        blend = gradient
        for _ in range(6):
            move = _move(problem.objective, weights - rate * blend, rate)
            if move.cost < frame.cost - least:
                move.event = Event.SLID
                return move
            across = blend - move.gradient
            if not (length := np.vdot(across, across)) > 0:
                break
            blend = blend - np.clip(np.vdot(blend, across) / length, 0, 1) * across
        rate /= 4
    return None


def _move(objective: Objective, weights: Floats, rate: float) -> Move:
    return Move(weights, *objective.cost_and_gradient(weights), rate)


def _downhill(
    objective: Objective,
    weights: Floats,
    cost: float,
    gradient: Floats,
    uphill: Floats,
    rate: float,
) -> Move:
    """Step against `uphill`, halving the rate for as long as the cost would rise."""
    for halvings in range(_MOST_HALVINGS):
        move = _move(objective, weights - rate / 2**halvings * uphill, rate / 2**halvings)
        if move.cost < cost:
            move.event = Event.HALVED if halvings else Event.STEPPED
            return move
        if move.cost <= cost * (1 + 1e-14) and np.vdot(move.gradient, uphill) >= 0:
            break  # the slope is lost in rounding, and a shorter step would not find it
    return Move(weights, cost, gradient, rate, Event.STUCK)

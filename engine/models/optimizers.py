"""Ways to choose the direction and the rate of a step, for any model.

An optimizer sees only weights (an array of any shape), their cost and its gradient.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from ..base.arrays import Floats, Ints, frozen

# (w, direction, α) → w − α · direction, and the cost and gradient there
StepFunction = Callable[[Floats, Floats, float], tuple[Floats, float, Floats]]

TRIALS = 32  # random moves in one round of the search
PATIENCE = 80  # rounds without a visible gain after which the search ends

BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8  # Adam's
GROWTH = 1.05  # of an automatic rate that may grow back after it was halved

_MOST_HALVINGS = 60

# β and 1 − β as arrays, which numpy multiplies by more quickly than by Python numbers.
_MEAN_DECAY, _MEAN_GAIN = np.array(BETA_1), np.array(1 - BETA_1)
_SQUARE_DECAY, _SQUARE_GAIN = np.array(BETA_2), np.array(1 - BETA_2)


class Moments(NamedTuple):
    """Adam's running means of the gradient and of its square, after `steps` steps."""

    mean: Floats
    square: Floats
    steps: int


@dataclass(eq=False, slots=True)
class Iterate:
    """Weights with their cost and gradient, and the step that led to them."""

    weights: Floats
    cost: float
    gradient: Floats
    rate: float
    event: Literal["stepped", "halved", "slid", "stuck"] = "stepped"
    velocity: Floats | None = None
    moments: Moments | None = None


def plain(step: StepFunction, at: Iterate, rate: float) -> Iterate:
    """w ← w − α∇J."""
    return Iterate(*step(at.weights, at.gradient, rate), rate)


def momentum(step: StepFunction, at: Iterate, rate: float, beta: float) -> Iterate:
    """v ← βv − α∇J, then w ← w + v."""
    velocity = -rate * at.gradient
    if at.velocity is not None:
        velocity += beta * at.velocity
    return Iterate(*step(at.weights, velocity, -1.0), rate, velocity=velocity)


def adam(step: StepFunction, at: Iterate, rate: float) -> Iterate:
    """m ← β₁m + (1 − β₁)∇J and v ← β₂v + (1 − β₂)∇J², then w ← w − α · m / (√v + ε).

    Both means start at zero, so after t steps they are divided by 1 − βᵗ. It is quicker, and comes
    to the same, to put those divisors into α and ε.
    """
    mean, square, t = at.moments or (0.0, 0.0, 0)
    g, t = at.gradient, t + 1
    mean = _MEAN_DECAY * mean + _MEAN_GAIN * g
    square = _SQUARE_DECAY * square + _SQUARE_GAIN * (g * g)
    mean_divisor, root_divisor = 1 - BETA_1**t, math.sqrt(1 - BETA_2**t)
    uphill = mean / (np.sqrt(square) + EPSILON * root_divisor)
    weights, cost, gradient = step(at.weights, uphill, rate * (root_divisor / mean_divisor))
    return Iterate(weights, cost, gradient, rate, moments=Moments(mean, square, t))


def adam_downhill(step: StepFunction, at: Iterate, rate: float) -> Iterate:
    """Adam's step, unless the cost would rise. Then m is dropped, and α halved until it falls."""
    moved = adam(step, at, rate)
    if moved.cost <= at.cost:
        return moved
    moments = moved.moments
    assert moments is not None
    typical_size = np.sqrt(moments.square / (1 - BETA_2**moments.steps)) + EPSILON
    moved = backtrack(step, at, rate, at.gradient / typical_size)
    if np.isfinite(moments.square).all():
        moved.moments = moments._replace(mean=(1 - BETA_1) * at.gradient)
    return moved


def momentum_downhill(step: StepFunction, at: Iterate, rate: float, beta: float) -> Iterate:
    """Momentum's step, unless the cost would rise. Then v is dropped, and α halved as needed."""
    moved = momentum(step, at, rate, beta)
    if not moved.cost <= at.cost:
        moved = backtrack(step, at, rate, at.gradient)
        moved.velocity = moved.weights - at.weights
    return moved


def on_batch(
    step: StepFunction, batch_step: StepFunction, estimate: Iterate, rate: float | None
) -> Iterate:
    """w ← w − α∇J, with J and ∇J estimated from a few points.

    With no `rate`, α is the estimate's, halved until the batch's own cost falls.
    """
    if rate is None:
        tried = backtrack(batch_step, estimate, estimate.rate, estimate.gradient)
        rate = tried.rate
        if tried.event == "stuck":
            estimate.gradient = np.zeros_like(estimate.weights)
    return plain(step, estimate, rate)


def backtrack(step: StepFunction, at: Iterate, rate: float, uphill: Floats) -> Iterate:
    """w ← w − α · uphill, halving α until the cost falls. `uphill` is ∇J, or Newton's H⁻¹∇J."""
    for halvings in range(_MOST_HALVINGS):
        shorter = rate / 2**halvings
        weights, cost, gradient = step(at.weights, uphill, shorter)
        if cost < at.cost:
            return Iterate(weights, cost, gradient, shorter, "halved" if halvings else "stepped")
        if cost <= at.cost * (1 + 1e-14) and np.vdot(gradient, uphill) >= 0:
            break  # the gain is below rounding, and that of a shorter step would be too
    return Iterate(at.weights, at.cost, at.gradient, rate, "stuck")


def slide(step: StepFunction, at: Iterate, rate: float, least_gain: float) -> Iterate | None:
    """A step along a crease of the cost, where halving alone stalls; None if none gains enough.

    The gradients on its two sides point across it, and their shortest blend points along it.
    """
    for _ in range(5):
        blend = at.gradient
        for _ in range(6):
            weights, cost, gradient = step(at.weights, blend, rate)
            if cost < at.cost - least_gain:
                return Iterate(weights, cost, gradient, rate, "slid")
            across = blend - gradient
            if not (length := np.vdot(across, across)) > 0:
                break
            blend = blend - np.clip(np.vdot(blend, across) / length, 0, 1) * across
        rate /= 4
    return None


def random_moves(shape: tuple[int, ...], reach: float, random: np.random.Generator) -> Floats:
    """(TRIALS, *shape) moves in random directions, from 1/300 of `reach` to 3 times it."""
    lengths = reach * 10 ** random.uniform(-2.5, 0.5, (TRIALS, *[1] * len(shape)))
    return np.asarray(lengths * random.standard_normal((TRIALS, *shape)) / max(shape[-1], 1) ** 0.5)


def try_move(step: StepFunction, at: Iterate, move: Floats) -> Iterate:
    """w ← w + move, if that lowers the cost. The rate is the move's length."""
    moved = Iterate(*step(at.weights, move, -1.0), float(np.linalg.norm(move)))
    if moved.cost < at.cost:
        return moved
    return Iterate(at.weights, at.cost, at.gradient, 0.0, "stuck")


def mini_batch(count: int, size: int, seed: int, step: int) -> Ints:
    """Which of `count` points the move from `step` uses. Each epoch is a new shuffle of all."""
    epoch, index = divmod(step, -(-count // size))
    first = max(0, min(index * size, count - size))  # the last batch overlaps, so it is full
    return _shuffled(seed % 2**32, epoch, count)[first : first + size]


@lru_cache(maxsize=4)
def _shuffled(seed: int, epoch: int, count: int) -> Ints:
    return frozen(np.random.default_rng([seed, 2, epoch]).permutation(count).astype(np.intp))

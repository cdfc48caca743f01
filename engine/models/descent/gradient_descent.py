"""Logistic and softmax regression by gradient descent. Every training step runs this code.

    z = w φ(x)                        the scores
    y = σ(z), or softmax(z)           the outputs
    J = mean H(d, y) + λ/(2m) Σ w²    the cost
    ∇J = mean (y − d) φᵀ + (λ/m) w    its gradient
    w ← w − α ∇J                      one step

The weights w are (rows, terms): one row for two classes, else one a class. At n points, the terms
φ are (terms, n), and the scores z, outputs y and labels d are (rows, n).
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ...base.arrays import ONE, ZERO, Floats

# e⁻⁷⁰⁰ is as good as 0. Beyond ±700, exp overflows or is a hundred times slower.
MIN_EXPONENT, MAX_EXPONENT = np.array(-700.0), np.array(700.0)


def sigmoid(z: Floats) -> Floats:
    """σ(z) = 1 / (1 + e⁻ᶻ) = eᶻ / (1 + eᶻ)."""
    odds: Floats = np.exp(z.clip(MIN_EXPONENT, MAX_EXPONENT))
    return odds / (ONE + odds)


def cross_entropy(z: Floats, d: Floats) -> Floats:
    """−d ln σ(z) − (1 − d) ln(1 − σ(z)), rearranged to stay exact where σ rounds to 0 or 1."""
    small = np.exp(np.maximum(-np.abs(z), MIN_EXPONENT))
    losses: Floats = np.maximum(z, ZERO) - d * z + np.log1p(small)
    return losses


def logistic_loss(z: Floats, d: Floats) -> tuple[Floats, Floats]:
    """The cross-entropy of a sigmoid, and its slope ∂loss/∂z = y − d."""
    return cross_entropy(z, d), sigmoid(z) - d


def softmax(z: Floats) -> tuple[Floats, Floats]:
    """yₖ = exp(zₖ) / Σᵢ exp(zᵢ), and ln yₖ. Subtracting the largest score changes neither."""
    z = z - z.max(axis=-2, keepdims=True)
    powers = np.exp(np.maximum(z, MIN_EXPONENT))
    total = powers.sum(axis=-2, keepdims=True)
    return powers / total, z - np.log(total)


def softmax_loss(z: Floats, d: Floats) -> tuple[Floats, Floats]:
    """The cross-entropy −d ln y of a softmax, and its slope, which is y − d again."""
    y, log_y = softmax(z)
    return -d * log_y, y - d


class CostFunction(NamedTuple):
    """What J depends on, besides the weights.

    loss    `logistic_loss`, `softmax_loss`, or another (z, d) → (losses, slopes)
    blocks  the m training points as (φ, d, shares), in blocks that fit the processor's cache.
            A point's share of the mean is 1/m, unless the classes are balanced.
    decay   (terms,) λ/m, and 0 for the constant term
    """

    loss: Callable[[Floats, Floats], tuple[Floats, Floats]]
    blocks: Sequence[tuple[Floats, Floats, Floats]]
    decay: Floats


def gradient(slopes: Floats, terms: Floats, shares: Floats) -> Floats:
    """The mean loss's gradient, by the chain rule: ∂loss/∂w = ∂loss/∂z · φᵀ."""
    return (slopes * shares) @ terms.T


def cost_and_gradient(function: CostFunction, w: Floats) -> tuple[float, Floats]:
    """J and ∇J: the penalty's part, plus that of each block of points."""
    uphill = function.decay * w
    cost = float(np.vdot(uphill, w)) / 2
    for terms, d, shares in function.blocks:
        losses, slopes = function.loss(w @ terms, d)
        cost += sum((losses @ shares).tolist())
        uphill += gradient(slopes, terms, shares)
    return cost, uphill


def step(
    function: CostFunction, w: Floats, uphill: Floats, rate: float
) -> tuple[Floats, float, Floats]:
    """w ← w − α∇J. Returns the new weights, with J and ∇J there for the next step.

    `uphill` is ∇J in plain descent. The other optimizers pass another direction.
    """
    w = w - rate * uphill
    return w, *cost_and_gradient(function, w)

"""The support vector machine, trained by pairwise updates of its dual. Every step runs this code.

    cost = ½‖w‖² + C Σ max(0, 1 − t z)    where the label t is −1 or +1
    z(x) = b + Σ aᵢ k(xᵢ, x)              the score, with aᵢ = tᵢ αᵢ and 0 ≤ αᵢ ≤ C
    dual = Σ tᵢ aᵢ − ½‖w‖²                to be raised, while Σ aᵢ stays 0

The dual's slope along aᵢ is gᵢ = tᵢ − Σⱼ aⱼ k(xⱼ, xᵢ). A step moves some of a from a point with a
low slope to one with a high slope. When no such pair is left, the cost equals the dual, and both
are at their best. The points with α > 0 are the support vectors.

The m points x are (m, d). Their labels t, coefficients a and slopes g are (m,).
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...base.arrays import Floats
from ..margin_losses import hinge

_FLAT = 1e-12  # stands for a curvature of zero, as between two copies of a point


class Dual(NamedTuple):
    t: Floats
    c: float
    a: Floats
    g: Floats

    @property
    def room_up(self) -> Floats:
        """How far each a may rise: to C in the second class, and to 0 in the first."""
        return np.maximum(self.c * self.t, 0) - self.a

    @property
    def room_down(self) -> Floats:
        return self.a - np.minimum(self.c * self.t, 0)


def start(t: Floats, c: float) -> Dual:
    return Dual(t, c, np.zeros_like(t), t)


def extreme_slopes(dual: Dual) -> tuple[float, float]:
    """The highest slope of an a that can rise, and the lowest of one that can fall."""
    highest = dual.g.max(where=dual.room_up > 0, initial=-math.inf)
    return float(highest), float(dual.g.min(where=dual.room_down > 0, initial=math.inf))


def violation(dual: Dual) -> float:
    """How steeply the best pair would raise the dual. It is 0 at the optimum."""
    highest, lowest = extreme_slopes(dual)
    return max(highest - lowest, 0.0)


def step(dual: Dual, column: Callable[[int], Floats], diagonal: Floats) -> tuple[Dual, int, int]:
    """Raise aᵢ and lower aⱼ by the same amount. `column(i)` is k(xᵢ, x), and `diagonal` k(x, x)."""
    t, c, a, g = dual
    up, down = dual.room_up, dual.room_down
    i = int(np.where(up > 0, g, -np.inf).argmax())
    k_i = column(i)

    # Along a pair the dual is a parabola. The partner j is the one with the highest top.
    slope = g[i] - g
    curvature = np.maximum(diagonal[i] + diagonal - 2 * k_i, _FLAT)
    j = int(np.where((down > 0) & (slope > 0), slope**2 / curvature, -1).argmax())
    amount = min(slope[j] / curvature[j], up[i], down[j])

    a = a.copy()
    a[i] = max(c * t[i], 0) if amount == up[i] else a[i] + amount  # a bound is met exactly
    a[j] = min(c * t[j], 0) if amount == down[j] else a[j] - amount
    return Dual(t, c, a, g - amount * (k_i - column(j))), i, j


def constant(dual: Dual) -> float:
    """The b that puts the points with 0 < α < C on the street's edges, where z = t, so b = g.

    With no such point, it is the middle of the values that would do.
    """
    free = (dual.room_up > 0) & (dual.room_down > 0)
    if free.any():
        return float(dual.g[free].mean())
    ends = [each for each in extreme_slopes(dual) if math.isfinite(each)]
    return sum(ends) / len(ends) if ends else 0.0


def squared_norm(dual: Dual) -> float:
    """‖w‖² = Σᵢ Σⱼ aᵢ aⱼ k(xᵢ, xⱼ). The margin is 1/‖w‖."""
    return max(float(dual.a @ (dual.t - dual.g)), 0.0)


def slacks(dual: Dual) -> Floats:
    """ξ = max(0, 1 − t z): how far each point falls short of its own edge of the street."""
    return hinge(dual.t * (dual.t - dual.g + constant(dual)))


def cost(dual: Dual) -> float:
    return squared_norm(dual) / 2 + dual.c * float(slacks(dual).sum())


def dual_value(dual: Dual) -> float:
    return float(dual.t @ dual.a) - squared_norm(dual) / 2

"""The lasso: λ₁/m · Σ|w| added to the cost, and how it makes weights exactly zero.

The slope of |w| is ±1 however small w is, so the lasso pulls every weight towards 0 with the same
strength, λ₁/m. A weight at 0 stays there unless the rest of the cost pulls harder than that.

`pull` is λ₁/m for each term, and 0 for the constant.
"""

import numpy as np

from ...base.arrays import Floats
from ...base.work import Work
from ..descent import gradient_descent
from ..descent.gradient_descent import CostFunction


def penalty(w: Floats, pull: Floats) -> float:
    return float((pull * np.abs(w)).sum())


def soft_threshold(values: Floats, by: Floats) -> Floats:
    """Each value moved towards 0 by `by`, but not past it."""
    return np.asarray(values - values.clip(-by, by))


def gradient(w: Floats, rest: Floats, pull: Floats) -> Floats:
    """∇J, given the gradient of the `rest` of the cost. At w = 0 it is the slope nearest to 0."""
    return np.where(w == 0, soft_threshold(rest, pull), rest + pull * np.sign(w))


def cost_and_gradient(function: CostFunction, pull: Floats, w: Floats) -> tuple[float, Floats]:
    cost, rest = gradient_descent.cost_and_gradient(function, w)
    return cost + penalty(w, pull), gradient(w, rest, pull)


def step(
    function: CostFunction, pull: Floats, w: Floats, uphill: Floats, rate: float
) -> tuple[Floats, float, Floats]:
    """w ← w − α∇J, but a weight that would cross 0 stops there."""
    moved = w - rate * uphill
    moved[(pull > 0) & (np.sign(moved) == -np.sign(w))] = 0.0
    return moved, *cost_and_gradient(function, pull, moved)


def newton_target(hessian: Floats, rest: Floats, pull: Floats, w: Floats) -> Work[Floats]:
    """The u with the least rest·(u − w) + ½ (u − w)ᵀH(u − w) + Σ pull · |u|. All are (n,).

    While the signs of u are fixed, this is a parabola. So go to its bottom, stopping any weight
    that reaches 0; then free the zeros that are pulled hardest, until none is pulled off 0.
    """

    def value(u: Floats) -> float:
        return float((rest + hessian @ (u - w) / 2) @ (u - w)) + penalty(u, pull)

    u, signs, lowest = w.copy(), np.sign(w), np.inf
    while True:
        yield
        free = (signs != 0) | (pull == 0)
        slope = rest + hessian @ (u - w) + pull * signs
        bottom = u.copy()
        bottom[free] -= np.linalg.solve(hessian[np.ix_(free, free)], slope[free])
        crossing = (pull > 0) & (signs * bottom < 0)
        if crossing.any():
            stopped = np.where(crossing, 0.0, bottom)
            if not value(stopped) < value(u):  # then go only as far as the first crossing
                shares = u[crossing] / (u - bottom)[crossing]
                stopped = u + shares.min() * (bottom - u)
                crossing[crossing] = shares == shares.min()
            u, signs = np.where(crossing, 0.0, stopped), np.where(crossing, 0.0, signs)
            continue
        u, slope = bottom, soft_threshold(rest + hessian @ (bottom - w), pull) * ~free
        if not slope.any() or not value(u) < lowest:
            return u
        lowest, hardest = value(u), np.argsort(-np.abs(slope))[: 1 + free.sum() // 2]
        signs[hardest] -= np.sign(slope[hardest])

"""Newton's method: go to the bottom of the parabola that fits the cost here, v ← v − H⁻¹∇J."""

from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Floats
from ...base.work import Work
from ..losses import LOSSES, ROUNDED_ABSOLUTE
from . import lasso
from .whitening import WhitenedCost

_MOST_ITERATIONS = 500
_MOST_HALVINGS = 50


@dataclass(frozen=True, eq=False)
class Minimum:
    """Where the method ended.

    unbounded  whether the last step still moved a score far, though the cost had settled: the
              sign that the minimum lies at infinity
    """

    v: Floats
    cost: float
    iterations: int
    converged: bool = True
    unbounded: bool = False


def newton_direction(cost: WhitenedCost, v: Floats, gradient: Floats) -> Work[Floats]:
    """−H⁻¹∇J for one group of rows, damped just enough to exist where H is singular.

    With a lasso, it leads to the bottom of the parabola plus the lasso's penalty.
    """
    hessian = yield from cost.hessian(v)
    size = float(hessian.trace()) / max(len(hessian), 1)
    if not 1e-280 < size < np.inf:
        if cost.pull is None:
            return -gradient
        hessian, size = np.eye(len(hessian)), 1.0
    hessian /= size
    if cost.criterion.coupled:
        # Adding one vector to every row changes no softmax, so give that direction curvature.
        rows, rank = v.shape
        along = np.arange(rank) if cost.pull is None else np.flatnonzero(cost.pull == 0)
        hessian.reshape(rows, rank, rows, rank)[:, along, :, along] += 1 / rows
    hessian.flat[:: len(hessian) + 1] += 1e-14
    yield
    try:
        if cost.pull is not None:
            rest, pull = gradient.ravel() / size, np.tile(cost.pull, len(v)) / size
            target = yield from lasso.newton_target(hessian, rest, pull, v.ravel())
            return target.reshape(v.shape) - v
        direction = np.linalg.solve(hessian, -gradient.ravel() / size)
    except np.linalg.LinAlgError:
        return -gradient / size
    return np.asarray(direction, dtype=np.float64).reshape(v.shape)


def minimise(
    cost: WhitenedCost, v: Floats, precision: float = 1e-10, most_shortened: float = np.inf
) -> Work[Minimum]:
    """Newton's steps, each halved until it lowers the cost, until the predicted gain is tiny.

    It gives up after `most_shortened` steps that had to be halved.
    """
    # On separable data a classifier's cost falls towards 0 for ever, so its tolerance is absolute.
    floor = 0.0 if cost.criterion.link == "identity" else 1.0
    value, gradient = yield from cost.cost_and_gradient(v)
    for iteration in range(_MOST_ITERATIONS):
        if not gradient.any() and cost.pull is None:
            return Minimum(v, value, iteration)
        direction = yield from newton_direction(cost, v, gradient)
        lasso_change = cost.lasso_penalty(v + direction) - cost.lasso_penalty(v)
        predicted = abs(float(np.vdot(gradient, direction)) + lasso_change)
        settled = predicted <= precision * (value + 10 * floor)
        for halvings in range(1 if settled else _MOST_HALVINGS):
            trial = v + direction / 2**halvings
            lower, next_gradient = yield from cost.cost_and_gradient(trial)
            if lower < value - 1e-4 * predicted / 2**halvings:
                # Near a jump of the loss, the actual gains shrink but the predicted ones do not.
                settled = settled or value - lower <= precision * value
                v, value, gradient = trial, lower, next_gradient
                break
        else:
            settled = True
        if settled:
            unbounded = bool(floor) and (yield from _is_unbounded(cost, v, direction))
            return Minimum(v, value, iteration + (v is trial), unbounded=unbounded)
        if halvings and (most_shortened := most_shortened - 1) <= 0:
            break
    return Minimum(v, value, iteration + 1, converged=False)


def _is_unbounded(cost: WhitenedCost, v: Floats, direction: Floats) -> Work[bool]:
    moved = yield from cost.largest_score(direction)
    return moved > 0.5 and moved > 1e-3 * (yield from cost.largest_score(v))


def minimise_by_smoothing(cost: WhitenedCost, v: Floats) -> Work[Minimum]:
    """The minimum of the absolute or Huber loss, whose linear parts have no curvature.

    It follows the minimum of √(ε² + μ²) as μ narrows: to almost 0, or to Huber's b.
    """
    criterion = cost.criterion
    huber = criterion.loss is LOSSES["huber"]
    squared = replace(cost, criterion=replace(criterion, loss=LOSSES["squared"]))
    iterations = 0
    if not v.any():
        fit = yield from minimise(squared, v)
        v, iterations = fit.v, fit.iterations
    width = yield from cost.mean_error(v)
    narrowest = max(1e-9 * width, 1e-150, criterion.width / 5 if huber else 0.0)
    alpha = criterion.alpha * (criterion.width if huber else 1.0)
    while width > narrowest:
        rounded = replace(criterion, loss=ROUNDED_ABSOLUTE, width=width, alpha=alpha)
        precision = max(1e-11, min(1e-3, 1e-11 * width / narrowest)) if not huber else 1e-9
        fit = yield from minimise(replace(cost, criterion=rounded), v, precision)
        v, iterations, width = fit.v, iterations + fit.iterations, width / 5
    if huber:
        fit = yield from minimise(
            replace(cost, criterion=replace(criterion, loss=_HUBER)), v, 1e-13
        )
        v, iterations = fit.v, iterations + fit.iterations
    value, _ = yield from cost.cost_and_gradient(v)
    return Minimum(v, value, iterations)


# Close to the minimum, Huber's true curvature (almost none beyond b) ends in a few steps.
_HUBER = replace(
    LOSSES["huber"],
    curvature=lambda e, b, n: np.where(np.abs(e) <= b, 1.0, 1e-4 * b / np.maximum(np.abs(e), b)),
)

"""Newton's method: go to the bottom of the parabola that fits the cost here, v ← v − H⁻¹∇J."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats
from ..learning import Work
from .losses import PSI, ROUNDED_ABSOLUTE
from .whitening import Whitened

_MOST_ITERATIONS = 500
_MOST_HALVINGS = 50


@dataclass(frozen=True, eq=False)
class Minimum:
    """Where the method ended.

    receding  whether the last step still moved a score far, though the cost had settled: the
              sign that the minimum lies at infinity
    """

    v: Floats
    cost: float
    iterations: int
    converged: bool = True
    receding: bool = False


def newton_direction(cost: Whitened, v: Floats, gradient: Floats) -> Work[Floats]:
    """−H⁻¹∇J for one group of rows, damped just enough to exist where H is singular."""
    hessian = yield from cost.hessian(v)
    size = float(hessian.trace()) / max(len(hessian), 1)
    if not 1e-280 < size < np.inf:
        return -gradient
    hessian /= size
    if cost.criterion.coupled:
        # Adding one vector to every row of a softmax changes nothing. Stiffen that direction.
        rows, rank = v.shape
        along = np.arange(rank)
        hessian.reshape(rows, rank, rows, rank)[:, along, :, along] += 1 / rows
    hessian.flat[:: len(hessian) + 1] += 1e-14
    yield
    try:
        direction = np.linalg.solve(hessian, -gradient.ravel() / size)
    except np.linalg.LinAlgError:
        return -gradient / size
    return np.asarray(direction, dtype=np.float64).reshape(v.shape)


def minimise(cost: Whitened, v: Floats, precision: float = 1e-10) -> Work[Minimum]:
    """Newton's steps, each halved until it lowers the cost, until they promise no more."""
    # On separable data a classifier's cost falls towards 0 for ever, so its yardstick is fixed.
    floor = 0.0 if cost.criterion.link == "identity" else 1.0
    value, gradient = yield from cost.cost_and_gradient(v)
    for iteration in range(_MOST_ITERATIONS):
        if not gradient.any():
            return Minimum(v, value, iteration)
        direction = yield from newton_direction(cost, v, gradient)
        promised = abs(float(np.vdot(gradient, direction)))
        settled = promised <= precision * (value + 10 * floor)
        for halvings in range(1 if settled else _MOST_HALVINGS):
            trial = v + direction / 2**halvings
            lower, next_gradient = yield from cost.cost_and_gradient(trial)
            if lower < value - 1e-4 * promised / 2**halvings:
                # Creeping up to a jump of the loss, the gains shrink while the promises do not.
                settled = settled or value - lower <= precision * value
                v, value, gradient = trial, lower, next_gradient
                break
        else:
            settled = True
        if settled:
            receding = bool(floor) and (yield from _recedes(cost, v, direction))
            return Minimum(v, value, iteration + (v is trial), receding=receding)
    return Minimum(v, value, _MOST_ITERATIONS, converged=False)


def _recedes(cost: Whitened, v: Floats, direction: Floats) -> Work[bool]:
    moved = yield from cost.largest_score(direction)
    return moved > 0.5 and moved > 1e-3 * (yield from cost.largest_score(v))


def minimise_cornered(cost: Whitened, v: Floats) -> Work[Minimum]:
    """The minimum of the absolute or Huber loss, whose straight flanks give Newton no curvature.

    It follows the minimum of √(ε² + μ²) as μ narrows: to almost 0, or to Huber's b.
    """
    criterion = cost.criterion
    huber = criterion.psi is PSI["huber"]
    squared = replace(cost, criterion=replace(criterion, psi=PSI["squared"]))
    iterations = 0
    if not v.any():
        fit = yield from minimise(squared, v)
        v, iterations = fit.v, fit.iterations
    width = yield from cost.mean_error(v)
    narrowest = max(1e-9 * width, 1e-100, criterion.width / 5 if huber else 0.0)
    alpha = criterion.alpha * (criterion.width if huber else 1.0)
    while width > narrowest:
        rounded = replace(criterion, psi=ROUNDED_ABSOLUTE, width=width, alpha=alpha)
        precision = max(1e-11, min(1e-3, 1e-11 * width / narrowest)) if not huber else 1e-9
        fit = yield from minimise(replace(cost, criterion=rounded), v, precision)
        v, iterations, width = fit.v, iterations + fit.iterations, width / 5
    if huber:
        fit = yield from minimise(replace(cost, criterion=replace(criterion, psi=_HUBER)), v, 1e-13)
        v, iterations = fit.v, iterations + fit.iterations
    value, _ = yield from cost.cost_and_gradient(v)
    return Minimum(v, value, iterations)


# Close to the minimum, Huber's true curvature (almost none beyond b) ends in a few steps.
_HUBER = replace(
    PSI["huber"],
    stiffness=lambda e, b, n: np.where(np.abs(e) <= b, 1.0, 1e-4 * b / np.maximum(np.abs(e), b)),
)

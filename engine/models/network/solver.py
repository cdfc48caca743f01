"""Finish: the quasi-Newton method L-BFGS, from the present weights to a minimum nearby."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...base.arrays import Floats
from ...base.work import Work
from ..descent.frame import StepEvent
from .backpropagation import as_layers
from .cost import NetworkCost
from .problem import NetworkProblem

MAX_ITERATIONS = 1000

_MEMORY = 10  # moves from which the curvature is estimated
_WINDOW = 20  # iterations over which progress is judged
_LEAST_GAIN = 1e-3  # over a window, as a share of the cost
_NEARLY_ZERO = 1e-4  # as a share of a constant answer's cost


class NetworkSolution(NamedTuple):
    weights: Floats
    cost: float
    event: StepEvent
    iterations: int


def solve(problem: NetworkProblem, w: Floats) -> Work[NetworkSolution]:
    function, sizes = _rounded(problem), _weight_sizes(problem) ** 2
    cost, gradient = function.at(w)
    moves: deque[tuple[Floats, Floats, float]] = deque(maxlen=_MEMORY)
    costs, event = [cost], StepEvent.UNFINISHED
    unbounded = problem.points.classes and not problem.settings.l2
    while len(costs) <= MAX_ITERATIONS:
        if unbounded and cost < _NEARLY_ZERO * problem.baseline_cost:
            event = StepEvent.SEPARABLE
            break
        uphill = _direction(gradient, moves, sizes)
        found = yield from _line_search(function, w, cost, gradient, uphill)
        if found is None and moves:
            moves.clear()
            continue
        if found is None or _stalled(costs, problem):
            event = StepEvent.LOCAL
            break
        move, change = found[0] - w, found[2] - gradient
        if (curvature := float(move @ change)) > 0:
            moves.append((move, change, curvature))
        w, cost, gradient = found
        costs.append(cost)
    return NetworkSolution(w, problem.cost.at(w)[0], event, len(costs) - 1)


def _stalled(costs: Sequence[float], problem: NetworkProblem) -> bool:
    least = _LEAST_GAIN * costs[-1] + 1e-8 * problem.baseline_cost
    if not problem.architecture.depth:  # the one minimum is worth finding exactly
        least *= 1e-7
    return len(costs) > _WINDOW and costs[-1 - _WINDOW] - costs[-1] <= least


def _direction(
    gradient: Floats, moves: Sequence[tuple[Floats, Floats, float]], sizes: Floats
) -> Floats:
    """About H⁻¹∇J, from how the gradient changed along the last few moves."""
    if not moves:
        return np.asarray(sizes * gradient / np.sqrt(gradient @ (sizes * gradient)))
    uphill, parts = gradient.copy(), []
    for move, change, curvature in reversed(moves):
        parts.append(move.dot(uphill) / curvature)
        uphill -= parts[-1] * change
    _, change, curvature = moves[-1]
    uphill *= sizes * (curvature / (change @ (sizes * change)))
    for move, change, curvature in moves:
        uphill += (parts.pop() - change.dot(uphill) / curvature) * move
    return uphill


def _line_search(
    function: NetworkCost, w: Floats, cost: float, gradient: Floats, uphill: Floats
) -> Work[tuple[Floats, float, Floats] | None]:
    """A step that lowers the cost enough, and after which the slope has flattened (Wolfe)."""
    slope, rate, low, high, best = float(gradient @ uphill), 1.0, 0.0, np.inf, None
    for _ in range(30 if slope > 0 else 0):
        tried = function.step(w, uphill, rate)
        yield
        if not (tried[1] < cost - 1e-4 * rate * slope and np.isfinite(tried[2] @ tried[0])):
            high = rate
        elif tried[2] @ uphill > 0.9 * slope:
            low, best = rate, tried
        else:
            return tried
        rate = (low + high) / 2 if high < np.inf else 2 * rate
    return best


def _rounded(problem: NetworkProblem) -> NetworkCost:
    """With scaled inputs rounded to 1e-9, so that the features' units cannot change the result.

    Over hundreds of iterations, a difference in the last digit can lead to another minimum.
    """
    if not problem.settings.scale:
        return problem.cost
    return replace(problem.cost, inputs=np.round(problem.cost.inputs, 9))


def _weight_sizes(problem: NetworkProblem) -> Floats:
    """How large each weight is likely to be, from the sizes of the inputs and of the targets."""
    own = problem.architecture
    sizes = np.ones(own.parameters)
    layers = as_layers(sizes, own.sizes)
    if not problem.settings.scale:
        typical = np.abs(problem.cost.inputs).mean(axis=1)
        layers[0][:, 1:] /= np.where(typical > 1e-100, typical, 1.0)
    layers[-1] *= problem.target_scale[1]
    return sizes

"""The cost over a plane of two weights, the others being held."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...base.arrays import Floats, Ints
from ...base.work import Work
from ..descent.limits import HUGE, LARGEST, bounded, slices
from .objective import Objective
from .problem import LinearProblem

Place = tuple[int, int]  # a weight's row and term

_LOGIT_REACH = 6.0  # where a sigmoid has flattened


def cost_grid(
    objective: Objective, weights: Floats, first: Place, second: Place, xs: Floats, ys: Floats
) -> Work[Floats]:
    """(len(ys), len(xs)) costs, with the `first` weight at each x and the `second` at each y."""
    criterion = objective.criterion
    held = weights.copy()
    held[first] = held[second] = 0.0
    across, up = (values.ravel() for values in np.meshgrid(xs, ys))
    costs = objective.penalties(across, first[1]) + objective.penalties(up, second[1])
    costs += objective.penalties(held).sum()

    groups = [slice(k, k + 1) for k in range(len(held))]
    for rows in [slice(0, len(held))] if criterion.coupled else groups:
        of_rows = criterion.of_rows(rows)
        moving = [
            (row - rows.start, term, values)
            for (row, term), values in ((first, across), (second, up))
            if rows.start <= row < rows.stop
        ]
        for part in objective.parts:
            terms, targets = objective.terms[:, part], objective.targets[rows, part]
            shares, scores = objective.shares[part], bounded(held[rows] @ terms, HUGE)
            if not moving:
                costs += (of_rows.losses(scores, targets) @ shares).sum()
                yield
                continue
            for cells in slices(len(costs), 4 * scores.size):
                z = np.repeat(scores[None], len(costs[cells]), axis=0)
                for row, term, values in moving:
                    z[:, row] += values[cells, None] * terms[term]
                costs[cells] += (of_rows.losses(z, targets) @ shares).sum(axis=1)
                yield
    return np.asarray(np.fmin(costs, LARGEST).reshape(len(ys), len(xs)))


def natural_range(problem: LinearProblem, place: Place) -> tuple[float, float]:
    """The middle and half-width of the values over which one weight changes the picture."""
    row, term = place
    size = math.sqrt(problem.gram[term, term]) or 1.0
    if problem.kind != "linear":
        return 0.0, _LOGIT_REACH / size
    targets = problem.objective.targets[row]
    spread = float(targets.std()) or float(np.abs(targets).max()) or 1.0
    middle = 0.0 if any(problem.exponents[term]) else float(targets.mean())
    return middle, 2 * spread / size


def contour_levels(costs: Floats, count: int) -> Floats:
    """Rising costs: evenly spaced, or by quantiles where that would skip the low costs."""
    least, most, shares = costs.min(), costs.max(), np.linspace(0, 1, count + 2)[1:-1]
    levels = np.minimum(np.quantile(costs, shares**1.8), least + shares * (most - least))
    rounding = 1e-12 * abs(most)
    return np.unique(levels[(levels > least + rounding) & (levels < most - rounding)])


def valleys(costs: Floats, most: int) -> Ints:
    """(n, 2) rows and columns of the grid's minima, lowest first.

    A minimum is not on the edge, and is lower than all else within a twentieth of the grid.
    Shallow minima at a high cost are left out.
    """
    reach = max(2, len(costs) // 20)
    padded = np.pad(costs, reach, constant_values=np.inf)
    side = 2 * reach + 1
    around = sliding_window_view(padded, (side, side))
    lowest = (around <= costs[..., None, None] * (1 + 1e-12)).sum(axis=(2, 3)) == 1
    lowest &= costs <= costs.min() + 0.6 * (costs.max() - costs.min())
    lowest[[0, -1]] = lowest[:, [0, -1]] = False
    return np.argwhere(lowest)[np.argsort(costs[lowest])[:most]]


def penalty_outline(objective: Objective, terms: tuple[int, int], through: Floats) -> Floats:
    """(n, 2) the pairs of weights with the same penalty as `through`: a circle or a diamond.

    Empty if that is no closed curve. Along each direction, the penalty is a r + b r²/2.
    """
    decay = objective.decay[list(terms)]
    pull = np.zeros(2) if objective.pull is None else objective.pull[list(terms)]
    level = pull @ np.abs(through) + decay @ through**2 / 2
    if not (0 < level < HUGE and (decay + pull).all()):
        return np.empty((0, 2))
    angles = np.linspace(0, 2 * np.pi, 121)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    a, b = np.abs(directions) @ pull, directions**2 @ decay
    return np.asarray(directions * (2 * level / (a + np.sqrt(a**2 + 2 * b * level)))[:, None])

"""The cost over a plane of two weights, the others being held."""

import numpy as np

from ..arrays import Floats
from ..learning import Work
from .limits import HUGE, LARGEST, bounded, slices
from .objective import Objective

Place = tuple[int, int]  # a weight's row and term


def cost_grid(
    objective: Objective, weights: Floats, first: Place, second: Place, xs: Floats, ys: Floats
) -> Work[Floats]:
    """(len(ys), len(xs)) costs, with the `first` weight at each x and the `second` at each y."""
    criterion = objective.criterion
    held = weights.copy()
    held[first] = held[second] = 0.0
    across, up = (values.ravel() for values in np.meshgrid(xs, ys))
    penalty = objective.decay[first[1]] * across**2 + objective.decay[second[1]] * up**2
    costs = (penalty + (held**2 @ objective.decay).sum()) / 2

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

"""A search without gradients: try random moves of many lengths, and keep the best."""

import numpy as np

from ..arrays import Floats
from ..learning import Work
from .objective import Objective

TRIALS = 32
PATIENCE = 80  # rounds without a visible gain before the search is called off


def even_moves(gram: Floats) -> Floats:
    """(r, terms) changes of weights that each move the scores by 1 in the root mean square."""
    lengths = np.sqrt(gram.diagonal())
    lengths[lengths < 1e-12] = np.inf
    squares, axes = np.linalg.eigh(gram / lengths / lengths[:, None])
    seen = squares > 1e-10 * squares[-1]
    return np.asarray((axes[:, seen] / np.sqrt(squares[seen])).T / lengths)


def propose(
    sample: Objective, moves: Floats, weights: Floats, random: np.random.Generator
) -> Floats:
    """(TRIALS, rows, terms) weights around the given ones, from very near to far away."""
    scores = weights @ sample.terms
    if sample.criterion.link == "identity":
        reach = float(np.abs(sample.targets - scores).mean())
    else:
        reach = 2 + float(np.abs(scores).mean())
    lengths = reach * 10 ** random.uniform(-2.5, 0.5, (TRIALS, 1, 1))
    directions = random.standard_normal((TRIALS, len(weights), len(moves)))
    return np.asarray(weights + lengths * directions @ moves / np.sqrt(max(len(moves), 1)))


def best_of(sample: Objective, trials: Floats) -> Work[Floats]:
    """The trial with the lowest cost."""
    costs = []
    for some in np.array_split(trials, min(TRIALS, 1 + sample.targets.size // 2000)):
        costs.append(sample.costs(some))
        yield
    return np.array(trials[np.argmin(np.nan_to_num(np.concatenate(costs), nan=np.inf))])

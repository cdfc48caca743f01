"""When descent has diverged, and when a change of the cost is too small to count."""

import numpy as np

from ..optimizers import Iterate
from .limits import LARGEST

REVIEW = 50  # steps between two checks of a cost that is expected to jitter
RUNAWAY = 1e12  # a rising cost this many times that of zero weights has diverged

_VISIBLE = 1e-6


def least_visible(typical_cost: float, step: int) -> float:
    """The least change of cost in one step that counts as progress.

    On separable data the cost falls like 1/step for ever, so the tolerance grows with the step.
    """
    return _VISIBLE * typical_cost * min(1 + (step / 1000) ** 2, 30)


def overflowed(move: Iterate) -> bool:
    squares = np.vdot(move.weights, move.weights)
    if move.moments is not None:
        squares += move.moments.square.max()
    return not (move.cost < LARGEST and squares < np.inf)

"""The perceptron. Every step, and Finish too, runs this code.

    z = w · (1, x)        the score; its sign is the class
    t z ≤ 0               a mistake, where the label t is −1 or +1
    w ← w + t (1, x)      a correction

From w = 0 it goes round the m points in order. Its visits are counted from 0, so visit v is at
point v mod m, in round v div m. It ends if and only if a line separates the classes.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...base.arrays import Floats

_AHEAD = 16  # points that are scored at once, at first: the next mistake is usually near


class State(NamedTuple):
    """The (1 + d,) weights, and the visit at which they make their next mistake, if they do."""

    weights: Floats
    mistake: int | None


def signed_points(x: Floats, t: Floats) -> Floats:
    """(m, 1 + d) t (1, x): both the test for a mistake and the correction need only this."""
    return np.column_stack([t, t[:, np.newaxis] * x])


def next_mistake(signed: Floats, weights: Floats, visit: int) -> int | None:
    """The first visit from this one on with t z ≤ 0; None if a whole round has none."""
    count, end, ahead = len(signed), visit + len(signed), _AHEAD
    while visit < end:
        point = visit % count
        wrong = signed[point : point + ahead].dot(weights) <= 0
        if wrong[first := wrong.argmax()]:
            return visit + int(first)
        visit, ahead = visit + len(wrong), 4 * ahead
    return None


def corrections(signed: Floats, state: State) -> Iterator[State]:
    """The state after each further correction, for as long as there are mistakes."""
    weights, mistake = state
    while mistake is not None:
        weights = weights + signed[mistake % len(signed)]
        mistake = next_mistake(signed, weights, mistake + 1)
        yield State(weights, mistake)

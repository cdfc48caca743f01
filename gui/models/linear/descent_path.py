"""The weights that descent has passed through, and a range of values that holds them."""

import math
from bisect import bisect_left, bisect_right

import numpy as np

from engine.base.arrays import Floats
from engine.base.work import Work
from engine.models.descent.limits import HUGE
from engine.models.history import History
from engine.models.linear import DescentFrame

_FURTHEST = 30  # half-widths; a path that diverges further leaves the picture


class DescentPath:
    """The weights at a history's samples. They are read in slices: a reopened run replays them."""

    def __init__(self, history: History) -> None:
        self.history = history
        self._steps: list[int] = []
        self._weights: list[Floats] = []

    def read(self) -> Work[None]:
        while len(self._steps) < len(self.history.samples):
            frame = yield from self.history.reach(self.history.samples[len(self._steps)])
            assert isinstance(frame, DescentFrame)
            self._steps.append(frame.step)
            self._weights.append(frame.model.weights)
            yield

    def up_to(self, frame: DescentFrame) -> Floats:
        """(n, rows, terms), ending with the frame's own."""
        count = (bisect_right if frame.solved else bisect_left)(self._steps, frame.step)
        return np.array([*self._weights[:count], frame.model.weights])


def covering(values: Floats, middle: float, half: float, whole: bool) -> tuple[float, float]:
    """The range middle ± half, widened to hold the values, in jumps so that it rarely changes.

    Unless the `whole` path is wanted, it stops widening for values that diverge.
    """
    half = float(f"{max(half, 1e-9 * abs(middle)):.1g}")
    if not whole:
        limit = _FURTHEST * half + abs(values[0] - middle)
        values = np.clip(values, middle - limit, middle + limit)
    values = np.clip(values, -HUGE, HUGE)
    low, high = min(values.min(), middle - half * 0.5), max(values.max(), middle + half * 0.5)
    jump = half / 2 * 2 ** max(0, math.floor(math.log2((high - low) / half / 3)))
    return jump * math.floor(low / jump - 0.6), jump * math.ceil(high / jump + 0.6)

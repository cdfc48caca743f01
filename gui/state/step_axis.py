"""How steps are spread along the timeline and the loss chart."""

import math
from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats
from engine.base.sentence import number
from engine.base.settings import Setting, Switch
from engine.training.run import Run
from gui.state.document import Document
from gui.style.ticks import ticks

LOG_STEPS = Setting(
    "curves.log-steps",
    True,
    "Logarithmic steps",
    Switch(),
    "Gives the first steps of a descent, where most happens, as much room as the many later ones.",
)
_SHORTEST = 100
_PAST = 0.3  # of the axis, for the steps before the latest edit


@dataclass(frozen=True)
class StepAxis:
    """From step 0 to `end`.

    After an edit at step `origin`, the past is squeezed to the left and the scale begins anew, or
    the new descent would be a sliver at the end of a logarithmic axis.
    """

    end: int
    logarithmic: bool
    origin: int = 0

    @classmethod
    def of(cls, document: Document) -> "StepAxis":
        run = document.run_state.run
        return cls(_end(run), document.option(LOG_STEPS) and run.schedule.log_axis, run.origin.step)

    def shares(self, steps: Floats) -> Floats:
        since = self._spread(np.maximum(steps - self.origin, 0)) / self._spread(
            self.end - self.origin
        )
        if not self.origin:
            return since
        before = self._spread(np.minimum(steps, self.origin)) / self._spread(self.origin)
        return _PAST * before + (1 - _PAST) * since

    def share(self, step: int) -> float:
        return float(self.shares(np.array(float(step))))

    def step(self, share: float) -> int:
        """The step at a place along the axis; in the past, the origin."""
        start = _PAST if self.origin else 0
        spread = min(max((share - start) / (1 - start), 0), 1) * self._spread(
            self.end - self.origin
        )
        return self.origin + round(math.expm1(spread) if self.logarithmic else float(spread))

    def ticks(self) -> list[tuple[float, str]]:
        span = self.end - self.origin
        if self.logarithmic:
            ages = [0, *(10**power for power in range(bool(self.origin), len(str(span))))]
        else:
            ages = [
                round(value) for value, _ in ticks(0, span, 4 if self.origin else 7, whole=True)
            ]
        if not self.origin:
            return [(self.share(age), number(age)) for age in ages]
        later = [(self.share(self.origin + age), f"+{number(age)}") for age in ages[1:]]
        return [(0, "0"), (_PAST, number(self.origin, 9)), *later]

    def _spread(self, steps: Floats | int) -> Floats:
        return np.asarray(np.log1p(steps) if self.logarithmic else steps, dtype=np.float64)


def _end(run: Run) -> int:
    """The last step if there is one, else a round number beyond the furthest: it changes rarely."""
    age = run.history.furthest.step - run.origin.step
    if run.schedule.finite:
        return max(run.length or age, 1)
    power = 10 ** (len(str(age)) - 1)
    return run.origin.step + max(_SHORTEST, next(power * f for f in (1, 3, 10) if power * f >= age))

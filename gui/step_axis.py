"""How steps are spread along the timeline and the loss chart."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.run import Run
from engine.sentence import number
from engine.settings import Setting, Switch
from gui.document import Document
from gui.look.ticks import ticks

LOG_STEPS = Setting(
    "curves.log-steps",
    True,
    "Logarithmic steps",
    Switch(),
    "Gives the first steps of a descent, where most happens, as much room as the many later ones.",
)
_SHORTEST = 100


@dataclass(frozen=True)
class StepAxis:
    """From step 0 to `end`."""

    end: int
    logarithmic: bool

    @classmethod
    def of(cls, document: Document) -> "StepAxis":
        run = document.moment.run
        return cls(_end(run), document.option(LOG_STEPS) and not run.trainer.replays)

    def shares(self, steps: Floats) -> Floats:
        return np.log1p(steps) / math.log1p(self.end) if self.logarithmic else steps / self.end

    def share(self, step: int) -> float:
        return float(self.shares(np.array(float(step))))

    def step(self, share: float) -> int:
        share = min(max(share, 0), 1)
        return round(
            math.expm1(share * math.log1p(self.end)) if self.logarithmic else share * self.end
        )

    def ticks(self) -> list[tuple[float, str]]:
        if self.logarithmic:
            steps = [0, *(10**power for power in range(len(str(self.end))))]
        else:
            steps = [round(value) for value, _ in ticks(0, self.end, 7, whole=True)]
        return [(self.share(step), number(step)) for step in steps]


def _end(run: Run) -> int:
    """The last step if there is one, else a round number beyond the furthest: it changes rarely."""
    furthest = run.history.furthest.step
    if run.trainer.replays:
        return max(run.length or furthest, 1)
    power = 10 ** (len(str(furthest)) - 1)
    return max(_SHORTEST, next(power * f for f in (1, 3, 10) if power * f >= furthest))

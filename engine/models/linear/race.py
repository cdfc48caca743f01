"""A race: the same descent from the same start, at several learning rates."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...base.arrays import Floats
from ...base.work import Work, complete
from ..history import History
from .frame import DescentFrame
from .settings import LinearSpec
from .trainer import Descent


def racing_spec(spec: LinearSpec) -> LinearSpec:
    """With an optimizer that has a rate, and with the rate left open."""
    optimizer = spec.settings.optimizer if spec.settings.uses("rate") else "plain"
    return replace(spec, settings=replace(spec.settings, rate=None, optimizer=optimizer))


def proposed_rates(spec: LinearSpec) -> tuple[float, float, float]:
    """Too low, about right and too high.

    Squared loss on a line diverges beyond twice the automatic rate. Other costs flatten as descent
    goes on, and need a far higher one to misbehave.
    """
    start = _trainer(racing_spec(spec), None).start()
    quadratic = spec.model == "linear" and spec.settings.loss in ("standard", "squared")
    high = 2.2 if quadratic else 400
    if quadratic and spec.settings.optimizer == "momentum":
        high *= 1 + spec.settings.momentum
    slow, good, fast = (float(f"{start.rate * factor:.2g}") for factor in (0.05, 1, high))
    return slow, good, fast


class RateRun:
    """One rate's descent."""

    def __init__(self, spec: LinearSpec, rate: float) -> None:
        self.rate = rate
        trainer = _trainer(spec, rate)
        self._history = History(trainer, trainer.start())
        self._costs: dict[int, float] = {}

    def reach(self, step: int) -> Work[DescentFrame]:
        """The frame at a step, or the last one before it diverged."""
        frame = yield from self._history.reach(step)
        assert isinstance(frame, DescentFrame)
        return frame

    def curve(self) -> Floats:
        """(n, 2) steps and costs, as far as it has run. Spikes are kept."""
        history = self._history
        for step in history.samples[len(self._costs) :]:
            self._costs[step] = complete(history.reach(step)).cost
        last = history.furthest
        return np.array([*self._costs.items(), (last.step, last.cost)], dtype=np.float64)


class Race:
    def __init__(self, spec: LinearSpec, rates: Sequence[float]) -> None:
        self.runners = [RateRun(racing_spec(spec), rate) for rate in rates]

    def reach(self, step: int) -> Work[list[DescentFrame]]:
        """Each runner's frame at a step."""
        frames = []
        for runner in self.runners:
            frames.append((yield from runner.reach(step)))
        return frames


def verdict(frame: DescentFrame) -> str:
    """How a runner is doing, in a word; nothing while its cost simply falls."""
    if frame.diverged:
        return "diverged"
    if frame.converged:
        return "at rest"
    if frame.swings >= 3:
        return "swings"
    return "rising" if frame.before is not None and frame.cost > frame.before else ""


def _trainer(spec: LinearSpec, rate: float | None) -> Descent:
    settings = replace(spec.settings, rate=rate)
    return Descent(spec.training, spec.model, settings, spec.seed)

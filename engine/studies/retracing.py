"""A run's curve measured again, on other points or by another measure."""

from typing import Literal

import numpy as np

from ..base.arrays import Floats
from ..base.work import Work
from ..data.dataset import Dataset
from ..data.points import Set
from ..scoring import Evaluation
from ..training.run import RunState
from .fitting import set_error

Measure = Literal["loss", "error"]  # the error of a regression is its MSE
_SETS = (Set.TRAINING, Set.VALIDATION)
_Pair = tuple[float | None, float | None]


class Retrace:
    """Takes what it can from the run's own curve; `fill` replays and judges the rest."""

    def __init__(self, run_state: RunState, data: Dataset, measure: Measure) -> None:
        self._run, self._rule, self._data = run_state.run, run_state.scene.rule, data
        self._measure = measure
        own = run_state.scene.data
        same_points = all(own.subset(each).same_as(data.subset(each)) for each in _SETS)
        self._recorded = same_points and (measure == "loss" or bool(data.classes))
        self._judged: dict[int, _Pair] = {}

    def missing(self, last: int) -> list[int]:
        """The curve's steps, up to the given one, that are still to be judged."""
        steps = () if self._recorded else (each.step for each in self._run.curve.readings)
        return [step for step in steps if step <= last and step not in self._judged]

    def fill(self, last: int) -> Work[None]:
        for step in self.missing(last):
            frame = yield from self._run.history.reach(step)
            evaluation = Evaluation(frame.model, self._data, self._rule)
            yield from evaluation.prepare()
            self._judged[step] = self.values(evaluation)
            yield

    def values(self, evaluation: Evaluation) -> _Pair:
        """On the training and the validation points."""
        training, validation = (evaluation.of(each) for each in _SETS)
        if self._measure == "loss":
            return training.loss, validation.loss
        return set_error(training), set_error(validation)

    def table(self, last: int) -> Floats:
        """(n, 3) the step, the training value and the validation value, as far as known."""
        if self._recorded:
            readings = np.array(self._run.curve.readings, dtype=np.float64).reshape(-1, 5)
            table = readings[:, :3] if self._measure == "loss" else readings[:, [0, 3, 4]]
        else:
            rows = [(step, *self._judged[step]) for step in sorted(self._judged)]
            table = np.array(rows, dtype=np.float64).reshape(-1, 3)
        return np.asarray(table[table[:, 0] <= last])

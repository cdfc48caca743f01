"""A trained model, as a notebook sees it: plain values and arrays in and out."""

from __future__ import annotations  # or help() spells each array's type out over two lines

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.errors import InputError
from ..base.sentence import counted
from ..base.work import complete
from ..data.points import Set
from ..files import scene_file
from ..models.learning import Prediction
from ..report import as_text
from ..scoring import NO_DECISION
from ..training.run import RunState
from .places import places_of
from .samples import Labels
from .training import TrainingResult


class Fit:
    """A trained model with its data, as `train` returns it. It never changes, and can be pickled.

    `print(fit)` gives the whole report as text.

    Points to predict at are (n, d) numbers, in the order of `features`; one point of d numbers;
    n numbers if there is one feature; or a data frame or dict that has the features' columns.
    A text feature takes one of its levels, and a date feature a date or its ISO text.
    """

    __slots__ = ("_labels", "_result")
    _result: TrainingResult
    _labels: Labels

    def __init__(self) -> None:
        raise TypeError("A Fit is made by train().")

    @classmethod
    def _of(cls, result: TrainingResult, labels: Labels | None) -> Fit:
        fit = cls.__new__(cls)
        fit._result = result
        fit._labels = np.array(result.run_state.scene.data.classes) if labels is None else labels
        return fit

    @property
    def _run_state(self) -> RunState:
        return self._result.run_state

    @property
    def features(self) -> tuple[str, ...]:
        """The features' names."""
        return self._run_state.scene.data.axis_names

    @property
    def classes(self) -> tuple[Any, ...]:
        """The labels in order, or none in a regression. Those from a file are text."""
        return tuple(self._labels.tolist())

    def predict(self, points: Any) -> NDArray[Any]:
        """(n,) labels, or the values of a regression: (n, M) if it has several targets.

        Under `reject_below` or `reject_margin` the array holds objects, with None for no decision.
        """
        prediction, rule = self._prediction(points), self._run_state.scene.rule
        if not self.classes:
            return np.array(
                prediction.outputs.T if len(prediction.outputs) > 1 else prediction.outputs[0]
            )
        decisions = rule.decide(prediction)
        if not rule.abstains:
            return self._labels[decisions]
        answers = self._labels.astype(object)[decisions]
        answers[decisions == NO_DECISION] = None
        return answers

    def probabilities(self, points: Any) -> NDArray[np.float64]:
        """(n, K) probabilities, in the order of `classes`. Each row sums to one."""
        prediction = self._prediction(points)
        if not prediction.probable:
            what = f'The model "{self._run_state.scene.model}"' if self.classes else "A regression"
            raise InputError(f"{what} gives no probabilities.")
        return np.array(prediction.outputs.T)

    def report(self, *, at: Any = None) -> dict[str, Any]:
        """What `boundary-app report --json` prints: the data, the model and each set's scores.

        `at` are points to predict at as well.
        """
        places = () if at is None else places_of(at, self._run_state.scene.data).tolist()
        return self._result.report(places)

    def curve(self) -> dict[str, NDArray[Any]]:
        """The mean loss up to the present step: arrays named "step", "train" and "validation".

        Later steps are sampled ever more thinly. An empty set has NaN. A linear model that was
        solved without `steps` has only its start.
        """
        run, now = self._run_state.run, self._run_state.frame.step
        complete(run.catch_up(self._run_state))
        readings = [each for each in run.curve.readings if each.step < now]
        readings.append(complete(run.reach(now)).reading)
        return {
            "step": np.array([each.step for each in readings]),
            "train": np.array([each.training_loss for each in readings], dtype=np.float64),
            "validation": np.array([each.validation_loss for each in readings], dtype=np.float64),
        }

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a scene file (.blab), which the window and `train` open at the same step."""
        if (
            not isinstance(path, str | os.PathLike)
            or Path(path).suffix.lower() != scene_file.SUFFIX
        ):
            raise InputError(f"“{path}” is not a path that ends in {scene_file.SUFFIX}.")
        scene_file.save(self._result.snapshot(), Path(path))

    def __repr__(self) -> str:
        scene, frame = self._run_state.scene, self._run_state.frame
        steps = counted(frame.step, self._run_state.run.schedule.unit)
        if frame.diverged:
            steps = f"diverged after {steps}"
        parts = [f"{scene.model}, {'solved' if frame.solved else steps}"]
        for which in Set:
            if (scored := self._run_state.evaluation.of(which)).rows:
                name = "accuracy" if self.classes else "MSE"
                value = (scored.confusion.accuracy if self.classes else scored.mse).value
                shown = "undefined" if value is None else f"{value:.4g}"
                parts.append(f"{which.label} {name} {shown} on {counted(scored.rows, 'point')}")
        return f"<Fit: {'; '.join(parts)}>"

    def __str__(self) -> str:
        return as_text(self.report())

    # A pickle holds the scene file, so that it outlives changes to the classes behind this one.
    def __getstate__(self) -> tuple[bytes, int, Labels]:
        file = scene_file.encode(self._result.snapshot())
        return file, self._result.dropped, self._labels

    def __setstate__(self, state: tuple[bytes, int, Labels]) -> None:
        file, dropped, self._labels = state
        saved = scene_file.decode(file)
        self._result = TrainingResult(saved.resume(), saved, dropped)

    def _prediction(self, points: Any) -> Prediction:
        data = self._run_state.scene.data
        return self._run_state.frame.model.predict(data.encoding.encode(places_of(points, data)))

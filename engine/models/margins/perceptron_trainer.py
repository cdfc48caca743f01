"""The perceptron as a `Trainer`: one-vs-all, giving up, following an edit, and storage."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, Self

import numpy as np

from ...base.arrays import Floats
from ...base.sentence import Sentence, Strong, counted, number
from ...base.work import Work
from ...data.dataset import Dataset
from .. import saved_step
from ..descent.limits import HUGE
from ..descent.scaling import in_scaled_units
from ..learning import Schedule
from .model import FlatModel
from .perceptron import State, corrections, next_mistake, signed_points
from .problem import Problem
from .settings import MarginSpec

MOST_ROUNDS = 1000
MOST_CORRECTIONS = 1_000_000  # of each perceptron in one Finish: a few seconds
_BETWEEN_YIELDS = 200_000  # corrections × (300 + the numbers in the data)


class Correction(NamedTuple):
    row: int  # which perceptron
    visit: int


@dataclass(frozen=True, eq=False)
class PerceptronFrame:
    """A `Frame`, with a state for each perceptron. Finish sets the `total` of corrections."""

    step: int
    problem: Problem
    states: tuple[State, ...]
    last: Correction | None = None
    total: int | None = None
    diverged = False

    @cached_property
    def model(self) -> FlatModel:
        return FlatModel(
            self.problem.inputs, "zero-one", np.array([s.weights for s in self.states])
        )

    @cached_property
    def cost(self) -> float:
        """The mistakes, over the number of points."""
        margins = self.problem.t * self.model.z(self.problem.x)
        return int(np.count_nonzero(margins <= 0)) / margins.shape[1] if margins.size else math.nan

    @cached_property
    def upcoming(self) -> Correction | None:
        """The next mistake of any of the perceptrons."""
        mistakes = [(s.mistake, row) for row, s in enumerate(self.states) if s.mistake is not None]
        return Correction(*min(mistakes)[::-1]) if mistakes else None

    @property
    def solved(self) -> bool:
        return self.total is not None

    @property
    def converged(self) -> bool:
        return self.solved or not self.upcoming or self.round_of(self.upcoming) > MOST_ROUNDS

    def point_of(self, correction: Correction) -> int:
        """Its index among the training points."""
        return correction.visit % len(self.problem.points)

    def round_of(self, correction: Correction) -> int:
        """From 1."""
        return correction.visit // len(self.problem.points) + 1

    def partly_corrected(self, share: float) -> Self:
        """For drawing: with only a share of the last correction made, from 0 to 1."""
        states = list(self.states)
        if self.last is not None:
            row, point = self.last.row, [self.point_of(self.last)]
            change = signed_points(self.problem.x[point], self.problem.t[row, point])[0]
            states[row] = State(states[row].weights - (1 - share) * change, None)
        return replace(self, states=tuple(states))


class PerceptronTrainer:
    schedule = replace(Schedule.open_ended("correction"), trail=False)
    refusal = None

    def __init__(self, spec: MarginSpec) -> None:
        self.problem = Problem(spec.training, spec.settings.scale)
        self._shape = len(self.problem.t), 1 + spec.training.x.shape[1]

    @cached_property
    def _signed(self) -> list[Floats]:
        return [signed_points(self.problem.x, t) for t in self.problem.t]

    def prepare(self) -> Work[object]:
        yield
        return self._signed

    def start(self) -> PerceptronFrame:
        return self._from_weights(0, np.zeros(self._shape), 0)

    def step(self, frame: PerceptronFrame) -> PerceptronFrame | None:
        if frame.solved or (due := frame.upcoming) is None:
            return None
        states = list(frame.states)
        states[due.row] = next(corrections(self._signed[due.row], states[due.row]))
        return PerceptronFrame(frame.step + 1, self.problem, tuple(states), due)

    def finish(self, frame: PerceptronFrame) -> Work[PerceptronFrame]:
        states, total = [], frame.step
        last_visit = MOST_ROUNDS * len(self.problem.points) - 1
        for signed, state in zip(self._signed, frame.states, strict=True):
            between = max(_BETWEEN_YIELDS // (300 + signed.size // 100), 1)
            for following in islice(corrections(signed, state), MOST_CORRECTIONS):
                if (state.mistake or 0) > last_visit:
                    break
                state, total = following, total + 1
                if total % between == 0:
                    yield
            states.append(state)
        return PerceptronFrame(frame.step, self.problem, tuple(states), total=total)

    def carry(self, earlier: Self, frame: PerceptronFrame) -> Work[PerceptronFrame | None]:
        """The same line goes on over the new points, and its rounds are counted afresh."""
        if frame.model.weights.shape != self._shape:
            return None
        inputs = self.problem.inputs
        weights = in_scaled_units(frame.model.data_weights, inputs.centre, inputs.spread)
        same_units = earlier.problem.scale == self.problem.scale
        if not (same_units and len(self.problem.points) and (np.abs(weights) < HUGE).all()):
            return None if frame.solved else self.start()
        if frame.solved:
            if frame.upcoming is not None:  # it gave up, at a line that is no better than any
                return None
            return (yield from self.finish(self._from_weights(frame.step, weights, 0)))
        visit = frame.point_of(frame.last) + 1 if frame.last else 0
        return self._from_weights(frame.step, weights, visit)

    def describe(self, frame: PerceptronFrame, data: Dataset) -> Sentence:
        made = counted(frame.step if frame.total is None else frame.total, "correction")
        if frame.upcoming is None:
            return ("After ", Strong(made), " a whole round has no mistake, so it stops.")
        if frame.converged:
            rounds = counted(frame.round_of(frame.upcoming) - 1, "round")
            what = "the classes" if len(frame.states) == 1 else "one class from the rest"
            return (
                "It ",
                Strong(f"gave up after {rounds}"),
                f": it found no line to separate {what}.",
            )
        if frame.last is None:
            if frame.step:
                return ("The points have changed. The perceptron goes on from its line.",)
            return ("The weights start at zero, so every point is a mistake.",)
        row, point = frame.last.row, frame.point_of(frame.last)
        t, x = self.problem.t[row, point], self.problem.x[[point]]
        margin = t * frame.partly_corrected(0).model.z(x)[row, 0]
        whose = f" for {data.classes[row]}" if len(frame.states) > 1 else ""
        added = ", ".join(["1", *(number(v, 3) for v in x[0])]) if x.size <= 2 else "1, x"
        return (
            f"Round {frame.round_of(frame.last):,}: a mistake{whose}, ",
            f"with tz = {number(margin, 3)}. So ",
            Strong(f"w ← w {'+' if t > 0 else '−'} ({added})"),
            ".",
        )

    def dump(self, frame: PerceptronFrame) -> dict[str, Any]:
        return {
            "step": frame.step,
            "weights": frame.model.weights.tolist(),
            "mistakes": [state.mistake for state in frame.states],
            "last": frame.last and list(frame.last),
            "total": frame.total,
        }

    def load(self, stored: dict[str, Any]) -> PerceptronFrame:
        rows, visits = self._shape[0], 2**62 if len(self.problem.points) else 0
        weights = saved_step.table(stored.get("weights"), "weights", self._shape, HUGE)
        listed = saved_step.items(stored.get("mistakes"), "mistakes", rows)
        mistakes = [saved_step.optional_count(each, "mistake", visits) for each in listed]
        if (last := stored.get("last")) is not None:
            row, visit = saved_step.items(last, "last correction", 2)
            last = Correction(
                saved_step.count(row, "row", rows), saved_step.count(visit, "visit", visits)
            )
        return PerceptronFrame(
            saved_step.count(stored.get("step"), "step"),
            self.problem,
            tuple(map(State, weights, mistakes)),
            last,
            saved_step.optional_count(stored.get("total"), "total"),
        )

    def _from_weights(self, step: int, weights: Floats, visit: int) -> PerceptronFrame:
        pairs = zip(self._signed, weights, strict=True)
        states = tuple(State(w, next_mistake(signed, w, visit)) for signed, w in pairs)
        return PerceptronFrame(step, self.problem, states)

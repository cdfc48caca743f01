"""Training a network, as a `Trainer`."""

import math
from dataclasses import replace
from typing import Any, Self

import numpy as np

from ...base.arrays import Floats
from ...base.sentence import Sentence
from ...base.work import Work
from ...data.dataset import Dataset
from ..descent import storage
from ..descent.frame import SOLVED, StepEvent
from ..descent.limits import LARGEST, bounded, without_warnings
from ..learning import MultiStepTrainer, Schedule
from . import narration
from .backpropagation import as_layers
from .frames import take_steps
from .model import Network
from .problem import NetworkFrame, NetworkProblem
from .settings import NetworkSpec
from .solver import solve
from .stepping import automatic_rate

# A step that is too long overflows. The results are checked for that, so numpy need not warn.
_no_warnings = np.errstate(all="ignore")


class NetworkTrainer(MultiStepTrainer[NetworkFrame]):
    schedule = Schedule.open_ended("step")

    def __init__(self, spec: NetworkSpec) -> None:
        self.problem = NetworkProblem(spec.training, spec.settings, spec.seed)
        self.refusal = self.problem.refusal
        self._idle = bool(self.refusal) or not len(self.problem.points)

    def prepare(self) -> Work[None]:
        yield

    @_no_warnings
    def start(self) -> NetworkFrame:
        return self._frame_at(self.problem.starting_weights(), 0, StepEvent.START)

    @_no_warnings
    def steps(self, frame: NetworkFrame, count: int) -> list[NetworkFrame]:
        if frame.gradient is None or frame.diverged:
            return []
        return take_steps(
            self.problem, frame, frame.gradient, min(count, self.problem.steps_at_once)
        )

    def finish(self, frame: NetworkFrame) -> Work[NetworkFrame]:
        """The minimum that lies downhill of this frame, which need not be the lowest."""
        if frame.solved or self.refusal:
            return frame
        weights = (self.start() if frame.diverged else frame).model.weights
        return (yield from without_warnings(self._solved(frame, weights)))

    def carry(self, earlier: Self, frame: NetworkFrame) -> Work[NetworkFrame | None]:
        """The same function goes on, also with more or fewer neurons in a layer."""
        if self.refusal or frame.diverged or not _can_carry(earlier.problem, self.problem):
            return None
        if frame.step == 0 and not frame.solved:
            return self.start()
        weights = self._taken_over(frame.model)
        if not frame.solved:
            return self._frame_at(weights, frame.step, StepEvent.CARRIED)
        solved = yield from without_warnings(self._solved(frame, weights))
        if not self._idle and solved.cost > frame.cost + 0.05 * self.problem.baseline_cost:
            # A finished network's neurons are often saturated, and cannot move to a new point.
            afresh = yield from without_warnings(self._solved(frame, self.start().model.weights))
            return min(solved, afresh, key=lambda each: each.cost)
        return solved

    @_no_warnings
    def describe(self, frame: NetworkFrame, data: Dataset) -> Sentence:
        return narration.describe(self.problem, frame)

    def dump(self, frame: NetworkFrame) -> dict[str, Any]:
        return storage.dump(frame, frame.model.weights)

    @_no_warnings
    def load(self, stored: dict[str, Any]) -> NetworkFrame:
        shape = (self.problem.architecture.parameters,)
        weights, fields = storage.load(stored, shape, not self._idle, bool(self.refusal))
        if not self._idle and fields["event"] not in SOLVED:
            fields["gradient"] = bounded(self.problem.cost.at(weights)[1])
        return NetworkFrame(model=self.problem.model(weights), **fields)

    @_no_warnings
    def _frame_at(self, weights: Floats, step: int, event: StepEvent) -> NetworkFrame:
        """A frame to start from, with no velocity and a fresh rate."""
        problem = self.problem
        model, rate = problem.model(weights), problem.settings.rate or automatic_rate(problem)
        if self._idle:
            return NetworkFrame(step, model, math.nan, rate, event, converged=True)
        cost, gradient = problem.cost.at(weights)
        cost = min(LARGEST, cost)
        return NetworkFrame(
            step, model, cost, rate, event, gradient=bounded(gradient), reviewed_cost=cost
        )

    def _solved(self, frame: NetworkFrame, weights: Floats) -> Work[NetworkFrame]:
        if self._idle:
            return self._frame_at(weights, frame.step, StepEvent.OPTIMUM)
        found = yield from solve(self.problem, weights)
        model, cost = self.problem.model(found.weights), min(LARGEST, found.cost)
        solved = NetworkFrame(frame.step, model, cost, frame.rate, found.event, True)
        return replace(solved, iterations=found.iterations)

    @_no_warnings
    def _taken_over(self, old: Network) -> Floats:
        """A new neuron gets random weights in and zero weights out, so it changes nothing yet."""
        own, theirs = self.problem.architecture, old.architecture
        kept = as_layers(old.weights, theirs.sizes)
        if not np.array_equal([own.centre, own.spread], [theirs.centre, theirs.spread]):
            kept = own.from_data_units(theirs.to_data_units(kept))
        weights = self.problem.glorot()
        for layer, before in zip(as_layers(weights, own.sizes), kept, strict=True):
            rows, columns = np.minimum(layer.shape, before.shape)
            layer[:rows] = 0
            layer[:rows, :columns] = before[:rows, :columns]
        return weights


def _can_carry(earlier: NetworkProblem, problem: NetworkProblem) -> bool:
    def outline(each: NetworkProblem) -> tuple[object, ...]:
        own, settings = each.architecture, each.settings
        start = settings.weights or (settings.start, each.seed, settings.weight_seed)
        return own.sizes[0], own.depth, own.classes, settings.activation, start

    return outline(earlier) == outline(problem)

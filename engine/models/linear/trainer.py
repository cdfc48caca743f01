"""Gradient descent as a `Trainer`, and the numbers that the panels show of it."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ...base.arrays import Floats, Ints
from ...base.sentence import Sentence
from ...base.work import Work
from ...data.dataset import Dataset
from ...data.points import Points
from ..descent import storage
from ..descent.frame import SOLVED, StepEvent
from ..descent.limits import LARGEST, bounded, without_warnings
from ..learning import Schedule
from . import landscape, narration
from .basis import Polynomial
from .carrying import can_carry, carried
from .frame import DescentFrame
from .landscape import Place
from .objective import Objective
from .problem import LinearProblem
from .settings import DescentSettings
from .solver import solve_convex, solve_locally
from .start import adapted, frame_at, starting_weights
from .stepping import optimize
from .stopping import next_frame

# A step that is too long overflows. The results are checked for that, so numpy need not warn.
_no_warnings = np.errstate(all="ignore")


@dataclass(frozen=True, eq=False)
class Update:
    """The step from a frame: after = before − rate × gradient + extra, each (rows, terms).

    gradient  ∇J, or its estimate from the points in `batch`
    extra     βv under momentum; under Adam, Newton and the search, which do not follow the
              gradient, all that differs from doing so; else zero
    move      after − before
    """

    before: Floats
    rate: float
    gradient: Floats
    extra: Floats
    move: Floats
    after: Floats
    batch: Ints | None

    @property
    @_no_warnings
    def pull(self) -> Floats:
        """−α∇J."""
        return bounded(-self.rate * self.gradient)


class Descent:
    """Trains a linear model of the given kind on the training points."""

    schedule = Schedule.open_ended("step")

    def __init__(self, points: Points, kind: str, settings: DescentSettings, seed: int) -> None:
        self.points, self.kind, self.settings, self.seed = points, kind, settings, seed
        self._problem = LinearProblem(points, kind, settings, seed)
        self.refusal = self._problem.refusal

    @property
    def objective(self) -> Objective:
        return self._problem.objective

    def prepare(self) -> Work[None]:
        """Optional: do in slices the work that would otherwise make `start` slow on many points."""
        return without_warnings(self._problem.prepare(for_steps=True))

    @_no_warnings
    def start(self) -> DescentFrame:
        return frame_at(self._problem, starting_weights(self._problem), 0, StepEvent.START)

    @_no_warnings
    def step(self, frame: DescentFrame) -> DescentFrame | None:
        if frame.gradient is None or frame.diverged or self.refusal:
            return None
        move = optimize(self._problem, frame, frame.gradient)
        return next_frame(self._problem, frame, frame.gradient, move)

    def finish(self, frame: DescentFrame) -> Work[DescentFrame]:
        """The minimum; if the cost is not convex, the one that lies downhill of this frame."""
        if frame.solved or self.refusal:
            return frame
        if frame.diverged:
            frame = replace(self.start(), step=frame.step)
        return (yield from without_warnings(self._solve(frame, frame.model.function, edited=False)))

    def carry(self, earlier: Self, frame: DescentFrame) -> Work[DescentFrame | None]:
        problem = self._problem
        if self.refusal or not can_carry(earlier._problem, problem):
            return None
        yield from without_warnings(problem.prepare(for_steps=not frame.solved))
        if not frame.solved:
            with np.errstate(all="ignore"):
                return carried(earlier._problem, problem, frame)
        function = frame.model.function
        if frame.model.rows != problem.rows:
            function = Polynomial(problem.basis, adapted(problem, function))
        return (yield from without_warnings(self._solve(frame, function, edited=True)))

    @_no_warnings
    def describe(self, frame: DescentFrame, data: Dataset) -> Sentence:
        return narration.describe(self._problem, frame, data)

    def dump(self, frame: DescentFrame) -> dict[str, Any]:
        return storage.dump(frame, frame.model.function.weights)

    @_no_warnings
    def load(self, stored: dict[str, Any]) -> DescentFrame:
        problem, trained = self._problem, len(self.points) > 0
        weights, fields = storage.load(stored, problem.shape, trained, bool(self.refusal))
        if fields["event"] in SOLVED:
            return DescentFrame(model=problem.model(weights, problem.stable_basis), **fields)
        if trained and not self.refusal:
            fields["gradient"] = bounded(problem.objective.cost_and_gradient(weights)[1])
        return DescentFrame(model=problem.model(weights), **fields)

    @_no_warnings
    def gradient(self, frame: DescentFrame) -> Floats:
        """(rows, terms) ∇J on all the training points; 0 with none, or where it is rounding."""
        problem, weights, gradient = self._problem, frame.model.weights, frame.gradient
        if not len(self.points):
            return np.zeros(problem.shape)
        if gradient is None:
            gradient = problem.objective.cost_and_gradient(weights)[1]
        return problem.sample.without_rounding(weights, gradient)

    def batch(self, frame: DescentFrame) -> Ints | None:
        """The training points that the step to this frame looked at, if not all of them."""
        if not self._problem.uses_batches or frame.before is None or frame.solved:
            return None
        return self._problem.batch(frame.step - 1)

    @_no_warnings
    def update(self, frame: DescentFrame) -> Update | None:
        """The numbers of the step that leaves this frame, if there is one."""
        if (following := self.step(frame)) is None:
            return None
        before, after = frame.model.weights, following.model.weights
        gradient, batch = self.gradient(frame), self.batch(following)
        if batch is not None:
            gradient = bounded(self._problem.objective.sample(batch).cost_and_gradient(before)[1])
        rate = 0.0 if after is before else following.rate
        move = bounded(after - before)
        # At a minimum, the step is rounding too.
        move[(gradient == 0) & (np.abs(move) <= 1e-7 * np.abs(after).max())] = 0.0
        extra = bounded(move + rate * gradient)
        extra[np.abs(extra) <= 1e-14 * np.abs(after).max()] = 0.0
        return Update(before, rate, gradient, extra, move, after, batch)

    @_no_warnings
    def cost_at(self, weights: ArrayLike) -> float:
        """J at any (rows, terms) weights, in the units that are trained; NaN with no points."""
        problem = self._problem
        checked = problem.model(np.zeros(problem.shape)).with_weights(weights).weights
        if not len(self.points):
            return math.nan
        return min(LARGEST, problem.objective.cost_and_gradient(checked)[0])

    def cost_grid(
        self,
        weights: Floats,
        first: Place,
        second: Place,
        xs: Floats,
        ys: Floats,
        rough: bool = False,
    ) -> Work[Floats]:
        """(len(ys), len(xs)) costs as two weights, each named by (row, term), run over xs and ys.

        The other weights are held. With no points there is only the penalty. A `rough` grid
        looks at no more than 2,000 of the points.
        """
        objective = self._problem.sample if rough else self._problem.objective
        return without_warnings(landscape.cost_grid(objective, weights, first, second, xs, ys))

    @_no_warnings
    def penalties(self, weights: Floats, term: int) -> Floats:
        """What each of these values of a term's weight adds to the cost."""
        return bounded(self._problem.objective.penalties(weights, term))

    @_no_warnings
    def penalty_outline(self, terms: tuple[int, int], through: Floats) -> Floats:
        return landscape.penalty_outline(self._problem.objective, terms, through)

    @_no_warnings
    def natural_range(self, place: Place) -> tuple[float, float]:
        """The middle and half-width of the values of a weight that are worth drawing."""
        return landscape.natural_range(self._problem, place)

    @_no_warnings
    def typical_loss(self) -> float:
        """The mean loss of a constant answer; 1 if that is zero or overflows."""
        loss = self._problem.baseline_cost if len(self.points) else 1.0
        return loss if 0 < loss < LARGEST else 1.0

    @_no_warnings
    def row_losses(self, frame: DescentFrame) -> Floats:
        """(rows,) each row's mean training loss: for one-vs-all, each problem's own."""
        losses = frame.model.row_losses(frame.model.predict(self.points.x), self.points)
        return losses @ self._problem.objective.shares

    def _solve(self, frame: DescentFrame, function: Polynomial, edited: bool) -> Work[DescentFrame]:
        problem = self._problem
        if not len(self.points):
            model = problem.model(adapted(problem, function))
            return DescentFrame(frame.step, model, math.nan, frame.rate, StepEvent.OPTIMUM, True)
        if problem.criterion.convex:
            found = yield from solve_convex(problem, function if edited else None)
        else:
            # After an edit the old answer may lie on a plateau, so the start is tried too.
            others = [Polynomial(problem.basis, starting_weights(problem))] if edited else []
            found = yield from solve_locally(problem, [function, *others])
            if not edited and frame.cost < found.cost and function.basis is problem.stable_basis:
                found = replace(found, weights=function.weights, cost=frame.cost)
        model = problem.model(found.weights, problem.stable_basis)
        solved = DescentFrame(frame.step, model, found.cost, frame.rate, found.event, True)
        return replace(solved, iterations=found.iterations)

"""What every way of learning offers, so that nothing above needs to know which one is at work."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, Protocol, Self, TypeVar

import numpy as np

from ..base.arrays import Floats, Ints
from ..base.sentence import Sentence
from ..base.work import Work
from ..data.dataset import Dataset
from ..data.points import Points

_LARGEST_LOSS = 1e300
_SLICE_COST = 300_000  # places × cost_per_place: a few milliseconds
COST_AT_ONCE = 2_000_000  # the most that the window waits for: about one frame


@dataclass(frozen=True, eq=False)
class Prediction:
    """A model's answer at n places. The class axis comes first. Everything is finite.

    outputs   (K, n) probabilities that sum to one, or the unbounded outputs of linear regression
              used as a classifier; (1, n) values for regression
    scores    (K, n) numbers whose largest names the class, and which do not saturate as
              probabilities do: logits, where the model has them. The boundary is where the top
              two are equal. For regression, the outputs.
    best      (n,) the class chosen by default, ties settled by the model's own rule; zeros for
              regression
    probable  whether the outputs are probabilities
    signed    whether they are scores, above zero where they speak for their class: for two
              classes, −z and z
    """

    outputs: Floats
    scores: Floats
    best: Ints
    probable: bool
    signed: bool = False

    @cached_property
    def levels(self) -> Floats:
        """(K, n) the outputs on the scale of a threshold, where ½ is even: a score z as σ(z)."""
        return (1 + np.tanh(self.outputs / 2)) / 2 if self.signed else self.outputs


def largest_row(z: Floats) -> Ints:
    """The row of each column's largest, the first on a tie; argmax is slow along this axis."""
    rank = np.arange(len(z), 0, -1, dtype=np.uint8)[:, None]
    return np.asarray(len(z) - ((z == z.max(axis=0)) * rank).max(axis=0), dtype=np.intp)


class Model(Protocol):
    """A function from features to a prediction."""

    @property
    def parameters(self) -> int:
        """How many numbers were learned."""

    @property
    def loss_name(self) -> str:
        """What `losses` measures, such as "cross-entropy"."""

    @property
    def cost_per_place(self) -> int:
        """About how many values `predict` computes for each place, such as one for each class."""
        return 1

    @property
    def jumps(self) -> bool:
        """Whether the scores jump at the boundary, so that interpolation cannot locate it."""
        return False

    def predict(self, x: Floats) -> Prediction:
        """At the (n, d) places x."""

    def predict_grid(self, xs: Floats, ys: Floats) -> Prediction:
        """For two features, at every (x, y): row after row, n = len(ys) × len(xs)."""
        return self.predict(np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))]))

    def losses(self, prediction: Prediction, points: Points) -> Floats:
        """(n,) each point's loss, given this model's prediction at the points.

        By default Σₖ (dₖ − yₖ)²: the Brier score, or in a regression the squared error.
        """
        with np.errstate(over="ignore"):
            squares = np.square(points.targets - prediction.outputs).sum(axis=0)
        return np.asarray(np.minimum(squares, _LARGEST_LOSS))


def mean_loss(model: Model, points: Points, prediction: Prediction | None = None) -> float:
    """NaN if there are no points. Dividing before adding keeps huge losses finite."""
    if not len(points):
        return math.nan
    losses = model.losses(prediction or model.predict(points.x), points)
    return float((losses / len(losses)).sum())


class IncrementalModel(Model):
    """It builds on its earlier predictions, so their cost depends on where it is asked."""

    @abstractmethod
    def cost_at(self, x: Floats) -> int: ...

    @abstractmethod
    def cost_on_grid(self, xs: Floats, ys: Floats) -> int: ...

    @abstractmethod
    def in_slices(self, x: Floats) -> Work[Prediction]: ...


def cost_at(model: Model, x: Floats) -> int:
    """Of `predict`, in the unit of `cost_per_place`."""
    return (
        model.cost_at(x) if isinstance(model, IncrementalModel) else len(x) * model.cost_per_place
    )


def predict_in_slices(model: Model, x: Floats) -> Work[Prediction]:
    if isinstance(model, IncrementalModel):
        return (yield from model.in_slices(x))
    size, parts = max(_SLICE_COST // model.cost_per_place, 1), []
    for first in range(0, max(len(x), 1), size):
        parts.append(model.predict(x[first : first + size]))
        yield
    outputs, scores, best = (
        np.concatenate([getattr(part, name) for part in parts], axis=-1)
        for name in ("outputs", "scores", "best")
    )
    return Prediction(outputs, scores, best, parts[0].probable, parts[0].signed)


class Frame(Protocol):
    """The model at one step, with all that the next step needs. Immutable."""

    @property
    def step(self) -> int: ...

    @property
    def model(self) -> Model: ...

    @property
    def cost(self) -> float:
        """On the training points, with any penalty; NaN only when there are no points."""

    @property
    def converged(self) -> bool:
        """Whether playing should stop here, as nothing (visible) would change any more."""

    @property
    def solved(self) -> bool:
        """Whether this is a solver's answer, off the path of steps. `step` is the one it left."""

    @property
    def diverged(self) -> bool:
        """Whether the cost has grown without bound, so that no step can follow."""


@dataclass(frozen=True)
class Schedule:
    """How a run goes, as far as the player and the charts need to know.

    unit      what a step is called, such as "split"
    finite    whether the run has a last step, which Finish goes to. Otherwise Finish is a solver.
    restarts  whether an edit trains again from the start. Otherwise training goes on from the
              present model.
    log_axis  whether the steps suit a logarithmic axis, as most happens in the first few
    trail     whether earlier boundaries are worth drawing behind the present one
    stepless  whether the model is complete at step 0, so that there is nothing to play
    stops_early  whether to mark a finite run's best step, as stopping there cures overfitting
    """

    unit: str
    finite: bool
    restarts: bool
    log_axis: bool
    trail: bool
    stepless: bool = False
    stops_early: bool = False

    @classmethod
    def no_steps(cls) -> Self:
        return replace(cls.finite_steps("step"), stepless=True)

    @classmethod
    def finite_steps(cls, unit: str) -> Self:
        return cls(unit, finite=True, restarts=True, log_axis=False, trail=False)

    @classmethod
    def open_ended(cls, unit: str) -> Self:
        return cls(unit, finite=False, restarts=False, log_axis=True, trail=True)


F = TypeVar("F", bound=Frame)


class Trainer(Protocol[F]):
    """Makes frames from training points, settings and a seed. Equal inputs give equal frames."""

    @property
    def schedule(self) -> Schedule: ...

    @property
    def refusal(self) -> str | None:
        """Why these points are past a limit, if they are. The run then stays at its start."""

    def prepare(self) -> Work[object]:
        """Do in slices what would otherwise make `start` slow on many points. It is optional."""

    def start(self) -> F: ...

    def step(self, frame: F) -> F | None:
        """The next frame, or None if there can be none. Then the given one is at rest."""

    def finish(self, frame: F) -> Work[F]:
        """The end of training, reached from this frame."""

    def carry(self, earlier: Self, frame: F) -> Work[F | None]:
        """Take over an earlier trainer's frame after an edit; None to start afresh."""

    def describe(self, frame: F, data: Dataset) -> Sentence:
        """What the step did, with its numbers. `data` gives the names."""

    def dump(self, frame: F) -> dict[str, Any]:
        """The frame as strict JSON values, from which `load` gives it back exactly."""

    def load(self, stored: dict[str, Any]) -> F:
        """The inverse of `dump`. Raises InputError for anything else."""


class MultiStepTrainer(ABC, Generic[F]):
    """For a trainer whose steps are so quick that a frame for each would slow it down."""

    @abstractmethod
    def steps(self, frame: F, count: int) -> list[F]:
        """Take from 1 to `count` steps, as single steps would; none if there can be none.

        Returns, in order, the last frame and those at which the cost was highest and lowest.
        """

    def step(self, frame: F) -> F | None:
        return next(iter(self.steps(frame, 1)), None)

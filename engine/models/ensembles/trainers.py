"""The ensembles' trainers, which play the steps and can tell what each tree was grown on."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.sentence import Sentence, number
from ...base.work import Work, complete
from ...data.dataset import Dataset
from ...data.points import Points
from ..family import ModelSpec
from ..finite import FiniteFrame, FiniteTrainer
from ..learning import Schedule
from . import adaboost, boosting, forest, wording
from .adaboost import AdaBoost
from .boosting import Boosted
from .ensemble import Ensemble, Members, Step
from .forest import Forest
from .growth import TreeTask, tree_seed
from .settings import AdaBoostSettings, BoostingSettings, EnsembleSettings, ForestSettings

S = TypeVar("S", bound=EnsembleSettings)
M = TypeVar("M", bound=Ensemble)

LARGEST_TARGET = 1e140  # so that sums of squares stay finite
MOST_DRAWS = 50_000_000  # a forest's points × trees, which its memory grows with


@dataclass(frozen=True, eq=False)
class EnsembleFrame(FiniteFrame):
    model: Ensemble
    converged: bool

    @property
    def step(self) -> int:
        return self.model.step

    @property
    def measured(self) -> Step:
        return self.model.members.steps[self.step]

    @property
    def cost(self) -> float:
        return self.measured.cost


class EnsembleTrainer(FiniteTrainer[EnsembleFrame], Generic[S, M]):
    """Nothing is grown until it is asked for. `model` is the ensemble at step 0."""

    member = "tree"  # what one is called

    def __init__(self, spec: ModelSpec[S], model: M) -> None:
        self.points, self.settings, self.seed = spec.training, spec.settings, spec.seed
        self.model = model
        self.limits = spec.settings.of_member(self.points.x.shape[1], self.points.classes)
        nothing = np.zeros((model.members.outputs, len(self.points)))
        model.members.steps.append(Step(model.cost(nothing, self.points)))
        self._done = not len(self.points) or self.refusal is not None

    @abstractmethod
    def _train(self) -> Work[None]: ...

    @abstractmethod
    def task(self, index: int) -> Work[TreeTask]:
        """What a tree, counted from 0, was grown on."""

    @abstractmethod
    def _said(self, frame: EnsembleFrame) -> Sentence: ...

    @property
    def refusal(self) -> str | None:
        if np.abs(self.points.y).max(initial=0) > LARGEST_TARGET:
            return f"A target is beyond ±{number(LARGEST_TARGET)}. Use larger units."
        return None

    def describe(self, frame: EnsembleFrame, data: Dataset) -> Sentence:
        return (refusal,) if (refusal := self.refusal) else self._said(frame)

    def reach(self, step: int) -> Work[EnsembleFrame]:
        """Training runs a step ahead, to detect the last and to show the next."""
        steps, most = self.model.members.steps, self.settings.n_estimators
        while not self._done and len(steps) - 1 <= step:
            self._done = not next(self._training, False)
            yield
        last = min(len(steps) - 1, most)
        step = min(step, last)
        return EnsembleFrame(self.model.at(step), step == most or (self._done and step == last))

    @cached_property
    def _training(self) -> Iterator[bool]:
        """The one generator that all callers advance, so cancelling a caller loses no progress."""
        return (True for _ in self._train())


class ForestTrainer(EnsembleTrainer[ForestSettings, Forest]):
    def __init__(self, spec: ModelSpec[ForestSettings]) -> None:
        points, classes = spec.training, spec.training.classes
        start = np.full(classes, 1 / classes) if classes else boosting.start(points)
        super().__init__(spec, Forest(Members(len(start)), classes, 0, start))

    @property
    def schedule(self) -> Schedule:
        return Schedule.finite_steps("tree")

    @property
    def refusal(self) -> str | None:
        if self.settings.n_estimators > (most := MOST_DRAWS // max(len(self.points), 1)):
            return f"On {len(self.points):,} points a forest can have at most {most:,} trees."
        return super().refusal

    def draws(self, index: int) -> Ints:
        """(m,) how often each point is in a tree's sample."""
        return np.bincount(self._sample(index), minlength=len(self.points))

    def task(self, index: int) -> Work[TreeTask]:
        yield
        points = self.points.take(self._sample(index))
        return TreeTask(points, self.limits, tree_seed(self.seed, index))

    def _sample(self, index: int) -> Ints:
        return forest.sample(len(self.points), self.settings, tree_seed(self.seed, index))

    def _train(self) -> Work[None]:
        return forest.train(self.model, self.points, self.settings, self.seed)

    def _said(self, frame: EnsembleFrame) -> Sentence:
        draws = self.draws(max(frame.step - 1, 0)) if self.settings.bootstrap else None
        alike = self.limits.max_features is None
        return wording.forest_step(frame.model, frame.converged, draws, alike)


class BoostingTrainer(EnsembleTrainer[BoostingSettings, Boosted]):
    def __init__(self, spec: ModelSpec[BoostingSettings]) -> None:
        start = boosting.start(spec.training)
        members = Members(len(start), per_step=len(start))
        super().__init__(spec, Boosted(members, spec.training.classes, 0, start))

    @property
    def schedule(self) -> Schedule:
        unit = "round" if self.points.classes > 2 else "tree"
        return replace(Schedule.finite_steps(unit), stops_early=True)

    def residuals(self, step: int) -> Work[Floats]:
        """(scores, m) after a step: what the next step's trees are fitted to."""
        prediction = yield from self.model.at(step).in_slices(self.points.x)
        return boosting.residuals(prediction, self.points)

    def task(self, index: int) -> Work[TreeTask]:
        step, score = divmod(index, self.model.members.per_step)
        points = Points(self.points.x, (yield from self.residuals(step))[score], 0)
        return TreeTask(points, self.limits, tree_seed(self.seed, index))

    def _train(self) -> Work[None]:
        return boosting.train(self.model, self.points, self.settings, self.seed)

    def _said(self, frame: EnsembleFrame) -> Sentence:
        return wording.boosting_step(self.model.at(frame.step), self.settings.rate)


class AdaBoostTrainer(EnsembleTrainer[AdaBoostSettings, AdaBoost]):
    def __init__(self, spec: ModelSpec[AdaBoostSettings]) -> None:
        classes = spec.training.classes
        super().__init__(spec, AdaBoost(Members(classes), classes, 0))
        self.member = "stump" if spec.settings.max_depth == 1 else "tree"

    @property
    def schedule(self) -> Schedule:
        return replace(Schedule.finite_steps(self.member), stops_early=True)

    def weights(self, step: int) -> Floats:
        """(m,) the points' weights after a step, which sum to 1."""
        weights = complete(self.task(step)).weights
        return np.asarray(np.bincount(self._examples[0], weights), dtype=np.float64)

    def task(self, index: int) -> Work[TreeTask]:
        _, points, shares = self._examples
        votes = yield from self.model.members.sum_at(index, points.x)
        weights = adaboost.weights_after(votes, points.labels, shares)
        return TreeTask(points, self.limits, tree_seed(self.seed, index), weights)

    @cached_property
    def _examples(self) -> tuple[Ints, Points, Floats]:
        return adaboost.examples(self.points)

    def _train(self) -> Work[None]:
        return adaboost.train(self.model, self.points, self.settings, self.seed)

    def _said(self, frame: EnsembleFrame) -> Sentence:
        stuck = frame.converged and frame.step < self.settings.n_estimators
        present = int(np.count_nonzero(self.points.class_counts))
        return wording.adaboost_step(frame.model, self.member, present, stuck)

"""The complexity curve: training and validation error as one parameter varies."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..base.errors import InputError
from ..base.work import Work
from ..data.points import Points, Set
from ..models.family import SweepParameter
from ..training.scene import Scene
from .fitting import error, fit_key, optimum
from .resampling import FOLDS, Thinning, fold_numbers, nested_order
from .sweep_parameters import POINTS, Value, stops

_MOST_COUNTS = 10
_FEWEST_POINTS = 4
_TIE = 1e-9  # of the error
_ROUNDING = 1e-12  # of the largest target


class Errors(NamedTuple):
    """Error rates or MSEs, None where undefined. `spread` is the folds' standard error."""

    training: float | None = None
    validation: float | None = None
    spread: float | None = None


class Sweep:
    """One curve, which `fill` measures value by value. It never reads the test set.

    When `folded`, the training and validation points are pooled and cut into five folds, each
    held out in turn. An earlier sweep's `thinning` keeps the removed points available.
    """

    def __init__(
        self,
        scene: Scene,
        parameter: SweepParameter,
        folded: bool = False,
        thinning: Thinning | None = None,
    ) -> None:
        self.scene, self.parameter, self.folded = scene, parameter, folded
        if thinning is None or not thinning.gave(scene):
            thinning = Thinning(scene.data, scene.seed)
        self.thinning = thinning
        self.data = thinning.whole if parameter is POINTS else scene.data
        self.values: list[Value] = (
            self._counts() if parameter is POINTS else stops(parameter, scene)
        )
        self.errors: dict[Value, Errors] = {}
        self.include(scene)

    def present(self, scene: Scene) -> Value:
        """The parameter's value in a scene."""
        if self.parameter is POINTS:
            return len(scene.data.subset(Set.TRAINING))
        return self.parameter.value_in(scene.spec)

    def covers(self, scene: Scene) -> bool:
        """Whether this curve also holds for a scene, which differs at most in the parameter."""
        if scene.kind != self.scene.kind or self._design(scene) != self._design(self.scene):
            return False
        if self.parameter is POINTS:
            return self.thinning.gave(scene)
        used = (Set.TRAINING, Set.VALIDATION)
        return all(scene.data.subset(each).same_as(self.data.subset(each)) for each in used)

    def include(self, scene: Scene) -> None:
        """Add the scene's value, which may have been typed and so lie between the stops."""
        value = self.present(scene)
        if self.parameter is not POINTS and value not in self.values:
            self.values = sorted([*self.values, value], key=lambda v: math.inf if v is None else v)

    def adopted(self, scene: Scene, value: Value) -> Scene:
        """A scene that this curve covers, with the parameter set to a value."""
        if self.parameter is not POINTS:
            return self._with_value(scene, value)
        data = self.thinning.keeping(int(value or 0))
        return scene if data is scene.data else scene.with_data(data)

    @property
    def missing(self) -> list[Value]:
        return [value for value in self.values if value not in self.errors]

    @property
    def least(self) -> int | None:
        """The index of the least validation error so far.

        A tie goes to the simplest model, or to the most points.
        """
        known = {
            index: found
            for index, value in enumerate(self.values)
            if (found := self.errors.get(value, Errors()).validation) is not None
        }
        lowest = min(known.values(), default=0.0)
        # Exact fits differ only by rounding, which follows the size of the targets.
        rounding = _ROUNDING * float(np.abs(self.data.subset(Set.TRAINING).y).max(initial=0))
        limit = lowest * (1 + _TIE) + rounding * rounding
        tied = [index for index, found in known.items() if found <= limit]
        return tied[0 if self.parameter.flexibility > 0 else -1] if tied else None

    def fill(self) -> Work[None]:
        while missing := self.missing:
            try:
                self.errors[missing[0]] = yield from self._measure(missing[0])
            except InputError:  # such as a degree whose every term is switched off
                self.errors[missing[0]] = Errors()
            yield

    def _with_value(self, scene: Scene, value: Value) -> Scene:
        name = self.parameter.setting
        return scene.changed(**{name: self.parameter.setting_for(value, scene.value(name))})

    def _design(self, scene: Scene) -> tuple[object, ...]:
        if self.parameter is not POINTS:
            # By way of another value, so that whatever a change of it drops is always dropped.
            for value in reversed(stops(self.parameter, scene)[:2]):
                scene = self._with_value(scene, value)
        return *fit_key(scene), scene.rule

    def _measure(self, value: Value) -> Work[Errors]:
        scene = self.scene if self.parameter is POINTS else self._with_value(self.scene, value)
        on_training, on_validation = [], []
        for training, validation in self._splits():
            yield
            if self.parameter is POINTS:
                order = nested_order(training, scene.seed)
                training = training.take(np.sort(order[: int(value or 0)]))
            model = yield from optimum(scene, training)
            on_training.append((yield from error(scene, model, training)))
            on_validation.append((yield from error(scene, model, validation)))
        return Errors(_mean(on_training), _mean(on_validation), _standard_error(on_validation))

    @cached_property
    def _pool(self) -> Points:
        return self.data.points.take(self.data.point_sets != Set.TEST)

    def _splits(self) -> Iterator[tuple[Points, Points]]:
        if not self.folded:
            yield self.data.subset(Set.TRAINING), self.data.subset(Set.VALIDATION)
            return
        numbers = fold_numbers(self._pool, self.scene.seed)
        for fold in range(min(FOLDS, len(numbers)) if len(numbers) > 1 else 0):
            yield self._pool.take(numbers != fold), self._pool.take(numbers == fold)

    def _counts(self) -> list[Value]:
        """Sizes in even ratios, up to all the training points or all that every fold has."""
        most = len(self.data.subset(Set.TRAINING))
        if self.folded:
            most = min(most, len(self._pool) - math.ceil(len(self._pool) / FOLDS))
        if most < 1:
            return []
        fewest = min(most, max(_FEWEST_POINTS, 2 * len(self.data.classes)))
        rounded = (int(float(f"{c:.2g}") + 0.5) for c in np.geomspace(fewest, most, _MOST_COUNTS))
        return [*sorted({count for count in rounded if count < 0.94 * most}), most]


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(value / len(known) for value in known) if known else None


def _standard_error(values: Sequence[float | None]) -> float | None:
    """s / √k."""
    known, mean = [value for value in values if value is not None], _mean(values)
    if mean is None or len(known) < 2:
        return None
    return math.hypot(*(value - mean for value in known)) / math.sqrt(len(known) * (len(known) - 1))

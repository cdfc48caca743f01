"""One design fitted to any points, all the way to its optimum."""

import math
from dataclasses import replace

import numpy as np

from ..base.work import Work
from ..data.dataset import Dataset
from ..data.points import Points, Set
from ..models.learning import Model
from ..scoring import Evaluation, SetEvaluation, regression
from ..training.scene import Scene

_JUDGED_AT_ONCE = 8000


def fit_key(scene: Scene) -> tuple[object, ...]:
    """All that decides `optimum` but the points: equal keys give equal fits."""
    family, spec = scene.family, scene.spec
    usual = {name: getattr(family.defaults, name) for name in family.path_settings(spec)}
    return scene.kind, replace(spec.settings, **usual), scene.seed


def optimum(scene: Scene, points: Points) -> Work[Model]:
    """What Reset and Finish would give if these were the scene's training points.

    Stopping a descent early would hide overfitting, so no study ever does.
    """
    trainer = replace(scene, data=_all_training(points, scene.data)).trainer()
    yield from trainer.prepare()
    yield
    frame = yield from trainer.finish(trainer.start())
    model: Model = frame.model
    return model


def error(scene: Scene, model: Model, points: Points) -> Work[float | None]:
    """`set_error` on any points, under the scene's rule."""
    total = count = 0.0
    for first in range(0, len(points), _JUDGED_AT_ONCE):
        some = points.take(np.arange(first, min(first + _JUDGED_AT_ONCE, len(points))))
        evaluation = Evaluation(model, _all_training(some, scene.data), scene.rule)
        yield from evaluation.prepare()
        judged = evaluation.of(Set.TRAINING)
        if points.classes:
            confusion = judged.confusion
            total, count = total + confusion.errors, count + confusion.errors + confusion.correct
        else:
            mse = set_error(judged)
            total, count = total + len(some) * (math.inf if mse is None else mse), count + len(some)
        yield
    return total / count if count and math.isfinite(total) else None


def set_error(judged: SetEvaluation) -> float | None:
    """The error rate, or for regression the MSE over all targets. None with nothing to judge."""
    if judged.points.classes:
        return judged.error
    return regression.mse(judged.all_residuals.ravel()).value


def _all_training(points: Points, names: Dataset) -> Dataset:
    axes, sets = tuple(range(len(names.features))), np.zeros(len(points), dtype=np.intp)
    if points.vector is not None:
        table = np.hstack([points.x, points.vector[:, 1:]])
        columns = names.features + names.targets[1:]
        data = Dataset.of(table, points.vector[:, 0], (), columns, axes, names.target)
        return data.with_targets(tuple(range(len(axes), len(columns))))
    return Dataset(
        points.x, names.features, axes, names.target, points.y, names.classes, sets, points.soft
    )

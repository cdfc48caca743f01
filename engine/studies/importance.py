"""Permutation importance: how far the validation score falls when one column is shuffled."""

from dataclasses import dataclass, replace

import numpy as np

from ..base.arrays import Floats
from ..base.work import Work
from ..data.points import Points, Set
from ..models.learning import Model, predict_in_slices
from ..scoring import Confusion, regression
from ..training.scene import Scene

SHUFFLES = 5
MOST_POINTS = 2000  # of a larger validation set, a random sample is judged


@dataclass(frozen=True, eq=False)
class Importances:
    """The score is the accuracy, or for regression R² of the target that is shown.

    score   on the validation points as they are
    drops   (axes, shuffles) that, less the score with one column shuffled
    points  how many were judged
    """

    score: float
    drops: Floats
    points: int

    @property
    def means(self) -> Floats:
        return np.asarray(self.drops.mean(axis=1))


def importances(scene: Scene, model: Model) -> Work[Importances | None]:
    """The model is not trained again. None if the validation points have no score.

    The 0/1 features of a text column are shuffled together, so each point keeps one level.
    """
    data, random = scene.data, np.random.default_rng(scene.seed)
    points = data.subset(Set.VALIDATION)
    if len(points) > MOST_POINTS:
        points = points.take(random.choice(len(points), MOST_POINTS, replace=False))
    score = yield from _score(scene, model, points)
    if np.isnan(score):
        return None
    orders = [random.permutation(len(points)) for _ in range(SHUFFLES)]
    sources = np.array([axis for axis, _ in data.encoding.sources])
    drops = np.empty((len(data.axes), SHUFFLES))
    for axis, shuffle in np.ndindex(drops.shape):
        x = np.where(sources == axis, points.x[orders[shuffle]], points.x)
        drops[axis, shuffle] = score - (yield from _score(scene, model, replace(points, x=x)))
    return Importances(score, drops, len(points)) if np.isfinite(drops).all() else None


def _score(scene: Scene, model: Model, points: Points) -> Work[float]:
    """Every point is decided, so that a rule that abstains is judged on the same points."""
    if not len(points):
        return np.nan
    prediction = yield from predict_in_slices(model, points.x)
    if points.classes:
        score = Confusion.of(points, scene.rule.choose(prediction), scene.data.classes).accuracy
    else:
        score = regression.r2(points.y - prediction.outputs[scene.data.output], points.y)
    return np.nan if score.value is None else score.value

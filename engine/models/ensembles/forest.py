"""The random forest: grow each tree on its own sample of the points, and average the trees.

A deep tree has little bias and much variance. The trees differ, since each sees another sample and
each node tries only some of the features, so their mean has the same bias and less variance.
"""

import math
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.work import Work
from ...data.points import Points
from ..learning import Prediction, largest_row
from .ensemble import Ensemble, Step
from .growth import batch_size, grow_together, tree_seed
from .settings import ForestSettings


@dataclass(frozen=True, eq=False)
class Forest(Ensemble):
    """A leaf holds its points' class shares, or their mean. With no tree, the answer is `start`."""

    start: Floats  # (K,) equal shares, or (1,) the mean target

    def combine(self, sums: Floats) -> Prediction:
        """y = (1/T) Σ tree(x)."""
        return self.prediction(sums / self.step if self.step else sums + self.start[:, np.newaxis])

    def prediction(self, means: Floats) -> Prediction:
        outputs = means.clip(0, 1) if self.classes else means
        return Prediction(outputs, outputs, largest_row(outputs), bool(self.classes))

    @property
    def loss_name(self) -> str:
        return "Brier score" if self.classes else "squared error"

    @property
    def numbers_per_leaf(self) -> int:
        return max(self.classes - 1, 1)


def sample(m: int, settings: ForestSettings, seed: int) -> Ints:
    """(m,) the bootstrap: m of the m points, drawn with replacement. About 37% are left out."""
    return np.random.default_rng(seed).integers(m, size=m) if settings.bootstrap else np.arange(m)


def train(forest: Forest, points: Points, settings: ForestSettings, seed: int) -> Work[None]:
    """Add every tree to the forest's members. None depends on another, so many grow at once."""
    m, limits = len(points), settings.of_member(points.x.shape[1], points.classes)
    seeds = [tree_seed(seed, index) for index in range(settings.n_estimators)]
    # At each point: the sum of all trees, and the sum and number of those that never saw it.
    sums, unseen_sums = np.zeros((2, len(points.targets), m))
    unseen = np.zeros(m)
    for first in range(0, len(seeds), together := batch_size(points, limits)):
        some = seeds[first : first + together]
        samples = np.array([sample(m, settings, each) for each in some])
        trees = yield from grow_together(points, samples, limits, some)
        forest.members.trees.add(trees)
        for drawn, answer in zip(samples, trees.answers(points.x), strict=True):
            yield
            left_out = np.bincount(drawn, minlength=m) == 0
            sums += answer
            unseen_sums += answer * left_out
            unseen += left_out
            forest = forest.at(forest.step + 1)
            scores = out_of_bag(forest, points, unseen_sums, unseen)
            forest.members.steps.append(Step(forest.cost(sums, points), *scores))


def out_of_bag(forest: Forest, points: Points, sums: Floats, trees: Floats) -> tuple[float, float]:
    """The mean loss and the error, with each point judged by the trees that never saw it.

    A point that every tree has seen is not judged. The error of a regression is its MSE.
    """
    judged = trees > 0
    if not (count := np.count_nonzero(judged)):
        return math.nan, math.nan
    prediction = forest.prediction(sums / np.maximum(trees, 1))
    loss = float(forest.losses(prediction, points) @ (judged / count))
    if not points.classes:
        return loss, loss
    right = points.targets[prediction.best, np.arange(len(points))]
    return loss, float((1 - right) @ judged / count)

"""Gradient boosting: fit a small tree to what the model still gets wrong, add a little, repeat.

The score z is a start plus a sum of trees. For the squared error and for the cross-entropy alike,
the residual d − y is the direction in which z lowers a point's loss fastest. So each tree is a
step of gradient descent on the function itself.
"""

from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.work import Work
from ...data.points import Points
from ..descent.gradient_descent import softmax
from ..learning import Prediction, largest_row
from .ensemble import Ensemble, Step
from .growth import TreeTask, grow_one, tree_seed
from .settings import BoostingSettings

_LEAST_SHARE = 2.0**-52  # of a class with no points, whose logarithm must be finite
_LARGEST_LEAF = 1e6  # a class's score is certain long before this


@dataclass(frozen=True, eq=False)
class Boosted(Ensemble):
    """It has one score for a regression or two classes, and otherwise one for each class."""

    start: Floats  # (scores,)

    def combine(self, sums: Floats) -> Prediction:
        """z = start + Σ tree(x), and y = z, σ(z) or softmax(z)."""
        z = self.start[:, np.newaxis] + sums
        if not self.classes:
            return Prediction(z, z, np.zeros(z.shape[1], dtype=np.intp), False)
        if self.classes > 2:
            return Prediction(softmax(z)[0], z, largest_row(z), True)
        both = np.concatenate([np.zeros_like(z), z])  # the softmax of 0 and z is σ(z)
        return Prediction(softmax(both)[0], both, (z[0] >= 0).astype(np.intp), True)

    @property
    def loss_name(self) -> str:
        return "cross-entropy" if self.classes else "squared error"

    def losses(self, prediction: Prediction, points: Points) -> Floats:
        if not self.classes:
            return super().losses(prediction, points)
        return np.asarray(0 - (points.targets * softmax(prediction.scores)[1]).sum(axis=0))

    @property
    def parameters(self) -> int:
        return super().parameters + len(self.start)


def start(points: Points) -> Floats:
    """The best constant: the mean, the log-odds of two classes, or the logarithm of each share."""
    means = (points.targets / max(len(points), 1)).sum(axis=1)
    if not points.classes:
        return np.asarray(means)
    logs = np.log(np.maximum(means, _LEAST_SHARE))
    return np.asarray(logs[1:] - logs[0] if points.classes == 2 else logs - logs.mean())


def residuals(prediction: Prediction, points: Points) -> Floats:
    """(scores, m) d − y. Of two classes, the second has the score."""
    return (points.targets - prediction.outputs)[int(points.classes == 2) :]


def newton_leaves(leaf: Ints, nodes: int, residual: Floats, y: Floats, classes: int) -> Floats:
    """(nodes,) Σ (d − y) / Σ y (1 − y) over each leaf's points; times (K − 1)/K if K > 2."""
    slope, curvature = (np.bincount(leaf, each, nodes) for each in (residual, y * (1 - y)))
    values = np.divide(slope, curvature, out=np.zeros(nodes), where=curvature > 1e-150)
    factor = (classes - 1) / classes if classes > 2 else 1
    return np.asarray(factor * values.clip(-_LARGEST_LEAF, _LARGEST_LEAF))


def train(model: Boosted, points: Points, settings: BoostingSettings, seed: int) -> Work[None]:
    """Add every round to the model's members, and one more to show what would come next."""
    members, limits = model.members, settings.of_member(points.x.shape[1], 0)
    sums = np.zeros((len(model.start), len(points)))
    prediction = model.combine(sums)
    for _ in range(settings.n_estimators + 1):
        for score, residual in enumerate(residuals(prediction, points)):
            own_seed = tree_seed(seed, len(members.trees))
            tree = yield from grow_one(TreeTask(Points(points.x, residual, 0), limits, own_seed))
            leaf, values = tree.leaves(points.x)[0], tree.value[:, 0]  # the mean residuals
            if points.classes:
                y = prediction.outputs[score - len(sums)]
                values = newton_leaves(leaf, len(values), residual, y, points.classes)
            added = np.zeros((len(values), len(sums)))
            added[:, score] = settings.rate * values
            sums[score] += added[leaf, score]
            members.trees.add(replace(tree, value=added))
            yield
        prediction = model.combine(sums)
        members.steps.append(Step(float(model.losses(prediction, points).mean())))

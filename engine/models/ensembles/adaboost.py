"""AdaBoost (SAMME): fit a stump, give more weight to the points that it got wrong, repeat.

The stumps then vote, each with a say that grows as its weighted error falls.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.work import Work
from ...data.points import Points
from ..descent.gradient_descent import softmax
from ..learning import Prediction, largest_row
from .ensemble import Ensemble, Step
from .growth import TreeTask, grow_one, tree_seed
from .settings import AdaBoostSettings

LEAST_WEIGHT = 1e-250  # a tree needs positive weights
_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class AdaBoost(Ensemble):
    """A leaf holds its stump's say for the class that it picks, and 0 for the others."""

    def combine(self, sums: Floats) -> Prediction:
        """The class with the most say wins. The softmax of the votes gives probabilities."""
        return Prediction(softmax(sums)[0], sums, largest_row(sums), True)

    @property
    def loss_name(self) -> str:
        return "exponential loss"

    def losses(self, prediction: Prediction, points: Points) -> Floats:
        """exp(−lead), where the lead is the true class's votes less the mean of all classes'."""
        leads = prediction.scores - prediction.scores.mean(axis=0)
        return np.asarray((points.targets * np.exp(-leads.clip(-600, 600))).sum(axis=0))

    @property
    def parameters(self) -> int:
        return super().parameters + self.count


def say_of(error: float, classes: int) -> float:
    """ln((1 − r)/r) + ln(K − 1), which is 0 at chance. A perfect stump gets 1 in place of ∞."""
    return math.log((1 - error) / error) + math.log(classes - 1) if error else 1.0


def examples(points: Points) -> tuple[Ints, Points, Floats]:
    """A weighted copy of each point for each class in its label: its row, itself, its share."""
    rows, labels = points.targets.T.nonzero()
    return (
        rows,
        Points(points.x[rows], labels.astype(float), points.classes),
        points.targets[labels, rows],
    )


def weights_after(votes: Floats, labels: Ints, shares: Floats) -> Floats:
    """(m,) weights that sum to 1, from the (K, m) votes so far.

    Multiplying a weight by exp(say) at each miss makes it exp(all say − the votes for its class).
    """
    right = votes[labels, np.arange(len(labels))]
    weights = shares * np.exp(np.maximum(right.min() - right, -700))
    return np.asarray(np.maximum(weights / weights.sum(), LEAST_WEIGHT))


def train(model: AdaBoost, points: Points, settings: AdaBoostSettings, seed: int) -> Work[None]:
    """Add stumps to the model's members, until one is perfect or no better than chance."""
    members, limits = model.members, settings.of_member(points.x.shape[1], points.classes)
    _, points, shares = examples(points)
    classes, votes = np.count_nonzero(points.class_counts), np.zeros_like(points.targets)
    for index in range(settings.n_estimators):
        weights = weights_after(votes, points.labels, shares)
        stump = yield from grow_one(TreeTask(points, limits, tree_seed(seed, index), weights))
        picks, leaf = stump.value.argmax(axis=1), stump.leaves(points.x)[0]
        error = float(weights @ (picks[leaf] != points.labels))
        if error and error >= 1 - 1 / classes - _ROUNDING:
            return
        say = say_of(error, int(classes))
        added = say * np.eye(points.classes)[picks]
        votes += added[leaf].T
        members.trees.add(replace(stump, value=added))
        cost = float(model.losses(model.combine(votes), points) @ shares / shares.sum())
        members.steps.append(Step(cost, weighted_error=error, say=say))
        if not error:
            return
        yield

"""The best possible classifier, for the examples whose process is known."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ..base.arrays import Floats
from ..data.examples import Recipe, example
from ..data.points import Points
from ..data.processes import Mixture
from ..models.learning import Model, Prediction

_NARROWEST = 1e-6  # with no noise at all, the limit is the rule of the nearest centre
_FARTHEST = 1e100  # squared distances stay finite


@dataclass(frozen=True, eq=False)
class BayesRule(Model):
    """P(class | x) ∝ Σ weight · exp(−‖x − centre‖² / 2σ²) over the class's clouds."""

    mixture: Mixture
    deviation: float

    @property
    def parameters(self) -> int:
        """None are learned."""
        return 0

    @property
    def loss_name(self) -> str:
        return "cross-entropy"

    def predict(self, x: Floats) -> Prediction:
        x = np.clip(x, -_FARTHEST, _FARTHEST)
        variance = max(self.deviation, _NARROWEST) ** 2
        scores = np.full((self.mixture.classes, len(x)), -np.inf)
        for cloud in self.mixture.clouds:
            centre = np.array(cloud.centre)
            # ‖x‖² is the same for every cloud and cancels, which leaves a linear function of x.
            logit = np.log(cloud.weight) + (x @ centre - centre @ centre / 2) / variance
            scores[cloud.label] = np.logaddexp(scores[cloud.label], logit)
        outputs = np.exp(_log_posteriors(scores))
        return Prediction(outputs, scores, scores.argmax(axis=0), probable=True)

    def losses(self, prediction: Prediction, points: Points) -> Floats:
        """(n,) −Σ dᵢ ln P(i | x)."""
        return np.asarray(-(points.targets * _log_posteriors(prediction.scores)).sum(axis=0))

    @cached_property
    def error(self) -> float:
        """E[1 − max P(class | x)], summed on a grid over each cloud: the floor for any model."""
        steps = np.linspace(-5, 5, 101)
        offsets = _grid(steps, steps)
        density = np.exp(-np.square(offsets).sum(axis=1) / 2)
        density /= density.sum()
        error = 0.0
        for cloud, share in zip(self.mixture.clouds, self.mixture.shares, strict=True):
            outputs = self.predict(np.array(cloud.centre) + self.deviation * offsets).outputs
            error += share * density @ (1 - outputs.max(axis=0))
        return float(error)


@lru_cache(maxsize=8)
def bayes(recipe: Recipe) -> BayesRule | None:
    """The Bayes rule of an example made of Gaussian clouds; None for any other."""
    process = example(recipe.name).process
    return BayesRule(process, recipe.noise) if isinstance(process, Mixture) else None


def _log_posteriors(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=0)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=0)))


def _grid(xs: Floats, ys: Floats) -> Floats:
    return np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])

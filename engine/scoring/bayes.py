"""The best possible classifier, where the process behind the points is known."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ..base.arrays import Floats
from ..data.examples import Recipe, true_mixture
from ..data.mixture import Mixture
from ..data.points import Points
from ..models.learning import Model, Prediction

NARROWEST = 1e-6  # with no noise at all, the limit is the rule of the nearest mean
_FARTHEST = 1e100  # squared distances stay finite
_NODES = {1: 4001, 2: 101}  # along each side of the grid for the error, by the number of features


@dataclass(frozen=True, eq=False)
class BayesRule(Model):
    """P(class | x) ∝ Σ weight · N(x; μ, Σ) over the class's Gaussians."""

    mixture: Mixture

    @property
    def parameters(self) -> int:
        """None are learned."""
        return 0

    @property
    def loss_name(self) -> str:
        return "cross-entropy"

    def predict(self, x: Floats) -> Prediction:
        logits = self._logits(np.clip(x, -_FARTHEST, _FARTHEST))
        labels = range(self.mixture.classes)
        scores = np.array([_log_sum(logits[self.mixture.members(label)]) for label in labels])
        outputs = np.exp(scores - scores.max(axis=0))
        outputs /= outputs.sum(axis=0)
        return Prediction(outputs, scores, scores.argmax(axis=0), probable=True)

    def losses(self, prediction: Prediction, points: Points) -> Floats:
        """(n,) −Σ dᵢ ln P(i | x)."""
        shifted = prediction.scores - prediction.scores.max(axis=0)
        return np.asarray(-(points.targets * (shifted - _log_sum(shifted))).sum(axis=0))

    @cached_property
    def error(self) -> float:
        """E[1 − max P(class | x)], summed on a grid over each Gaussian: the floor for any model."""
        offsets, density = _standard_grid(self.mixture.features)
        error = 0.0
        for each, share in zip(self.mixture.gaussians, self.mixture.shares, strict=True):
            outputs = self.predict(each.mean + offsets @ each.factor.T).outputs
            error += share * density @ (1 - outputs.max(axis=0))
        return float(error)

    def _logits(self, x: Floats) -> Floats:
        """(G, n) ln(weight · N(x; μ, Σ)), less a term that is the same for every Gaussian."""
        constant, linear, quadratic = self._coefficients
        products = (x.T[:, np.newaxis] * x.T).reshape(quadratic.shape[1], len(x))
        return np.asarray(constant[:, np.newaxis] + linear @ x.T + quadratic @ products)

    @cached_property
    def _coefficients(self) -> tuple[Floats, Floats, Floats]:
        """(G,), (G, d) and (G, d²): with P = Σ⁻¹, −½ (x − μ)ᵀP(x − μ) multiplied out."""
        constant, linear, quadratic = [], [], []
        for each in self.mixture.gaussians:
            mean, spread = np.array(each.mean), np.maximum(each.spread, NARROWEST)
            precision = each.rotation / spread**2 @ each.rotation.T
            constant.append(np.log(each.weight / spread.prod()) - mean @ precision @ mean / 2)
            linear.append(precision @ mean)
            quadratic.append(-precision.ravel() / 2)
        # With equal covariances the squares then cancel exactly, however far away x is.
        return np.array(constant), np.array(linear), np.array(quadratic) - quadratic[0]


@lru_cache(maxsize=8)
def bayes(recipe: Recipe) -> BayesRule | None:
    """The Bayes rule of an example made of Gaussians; None for any other."""
    mixture = true_mixture(recipe)
    return BayesRule(mixture) if mixture else None


def _log_sum(logs: Floats) -> Floats:
    """(n,) ln Σ exp over the rows, without overflow."""
    top: Floats = logs.max(axis=0)
    return top if len(logs) == 1 else top + np.log(np.exp(logs - top).sum(axis=0))


@lru_cache
def _standard_grid(features: int) -> tuple[Floats, Floats]:
    """(n, d) nodes out to five deviations, and the (n,) share of a standard normal at each."""
    steps = np.linspace(-5, 5, _NODES[features])
    offsets = np.column_stack([each.ravel() for each in np.meshgrid(*[steps] * features)])
    density = np.exp(-np.square(offsets).sum(axis=1) / 2)
    return offsets, density / density.sum()

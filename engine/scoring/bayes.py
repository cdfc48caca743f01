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
_NEGLIGIBLE = -60.0  # a logit this far below the top; exp is slow where it underflows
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
        terms = _products(np.clip(x, -_FARTHEST, _FARTHEST))
        logits = self._forms.reshape(-1, len(terms)) @ terms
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
        mixture, error = self.mixture, 0.0
        terms, density = _standard_grid(mixture.features)
        of_class = np.eye(mixture.classes)[:, [each.label for each in mixture.gaussians]]
        for each, share in zip(mixture.gaussians, mixture.shares, strict=True):
            # At x = μ + A z, the logits are quadratic in z too, so one grid of z serves all.
            change = np.eye(mixture.features + 1)
            change[1:] = np.column_stack([each.mean, each.factor])
            logits = (change.T @ self._forms @ change).reshape(-1, len(terms)) @ terms
            logits -= logits.max(axis=0)
            joint = of_class @ np.exp(logits.clip(_NEGLIGIBLE, out=logits), out=logits)
            error += share * density @ (1 - joint.max(axis=0) / joint.sum(axis=0))
        return float(error)

    @cached_property
    def _forms(self) -> Floats:
        """(G, d + 1, d + 1) Q such that ln(weight · N(x; μ, Σ)) = (1, x)ᵀ Q (1, x) + c(x).

        That is −½ (x − μ)ᵀ Σ⁻¹ (x − μ) multiplied out. c(x) is the same for every Gaussian.
        """
        size = self.mixture.features + 1
        forms = np.empty((len(self.mixture.gaussians), size, size))
        for form, each in zip(forms, self.mixture.gaussians, strict=True):
            mean, spread = np.array(each.mean), np.maximum(each.spread, NARROWEST)
            precision = each.rotation / spread**2 @ each.rotation.T
            form[0, 0] = np.log(each.weight / spread.prod()) - mean @ precision @ mean / 2
            form[0, 1:] = form[1:, 0] = precision @ mean / 2
            form[1:, 1:] = -precision / 2
        # With equal covariances the squares then cancel exactly, however far away x is.
        forms[:, 1:, 1:] -= forms[0, 1:, 1:].copy()
        return forms


@lru_cache(maxsize=8)
def bayes(recipe: Recipe) -> BayesRule | None:
    """The Bayes rule of an example made of Gaussians; None for any other."""
    mixture = true_mixture(recipe)
    return BayesRule(mixture) if mixture else None


def _log_sum(logs: Floats) -> Floats:
    """(n,) ln Σ exp over the rows, without overflow."""
    top: Floats = logs.max(axis=0)
    return top if len(logs) == 1 else top + np.log(np.exp(logs - top).sum(axis=0))


def _products(x: Floats) -> Floats:
    """((d + 1)², n) each product of two of 1, x₁, …, at the (n, d) places."""
    ones = np.vstack([np.ones(len(x)), x.T])
    return np.asarray((ones[:, np.newaxis] * ones).reshape(len(ones) ** 2, len(x)))


@lru_cache
def _standard_grid(features: int) -> tuple[Floats, Floats]:
    """The `_products` of nodes out to five deviations, and a standard normal's share at each."""
    steps = np.linspace(-5, 5, _NODES[features])
    offsets = np.column_stack([each.ravel() for each in np.meshgrid(*[steps] * features)])
    density = np.exp(-np.square(offsets).sum(axis=1) / 2)
    return _products(offsets), density / density.sum()

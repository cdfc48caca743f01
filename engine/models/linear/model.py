"""Logistic regression, one-vs-all, softmax and linear regression: a polynomial and a link."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ...base.arrays import Floats
from ...base.errors import InputError
from ...data.points import Points
from ..descent.criterion import Criterion
from ..descent.gradient_descent import sigmoid, softmax
from ..descent.limits import bounded
from ..learning import Prediction, largest_row
from .basis import Basis, Polynomial
from .start_weights import StartWeights, wrong_count
from .terms import Term, term_name


@dataclass(frozen=True, eq=False)
class CrossEntropySplit:
    """H(d, y) = KL(d‖y) + H(d), each (n,). Training can remove only the divergence."""

    cross_entropy: Floats
    divergence: Floats
    entropy: Floats


@dataclass(frozen=True, eq=False, slots=True, weakref_slot=True)
class LinearModel:
    """y = link(wφ(x)). A row of weights for each target or class, but one for a binary model.

    basis     the terms φ that are trained
    function  wφ(x). It is written in `basis`, except for a solver's answer with scaling off:
              raw terms of high degree would cancel away its digits.
    """

    kind: str
    classes: int
    criterion: Criterion
    basis: Basis
    function: Polynomial

    @property
    def weights(self) -> Floats:
        """(rows, terms), as trained."""
        return self.function.weights_in(self.basis)

    @property
    def slopes(self) -> Floats:
        """The trained weights without the constant's: those that a penalty acts on."""
        return self.weights[:, int(self.basis.has_constant) :]

    @property
    def data_weights(self) -> Floats:
        """(rows, terms) in the data's units. For reading: predicting from them loses digits."""
        return self.function.weights_in(Basis.raw(self.exponents))

    @property
    def exponents(self) -> tuple[Term, ...]:
        """The terms that are switched on."""
        return self.basis.exponents

    @property
    def rows(self) -> int:
        return len(self.function.weights)

    @property
    def parameters(self) -> int:
        return self.function.weights.size

    @property
    def jumps(self) -> bool:
        return False

    @property
    def cost_per_place(self) -> int:
        return self.rows

    @property
    def loss_name(self) -> str:
        return self.criterion.full_name

    def term_names(self, feature_names: Sequence[str] | None = None) -> tuple[str, ...]:
        return tuple(term_name(term, feature_names) for term in self.exponents)

    def with_weights(self, weights: ArrayLike) -> "LinearModel":
        return replace(self, function=Polynomial(self.basis, self._checked(weights)))

    def as_start(self) -> StartWeights:
        return StartWeights.of(self.function)

    def terms_at(self, x: Floats) -> Floats:
        """(terms, n) the values φ that `weights` multiply, at the (n, d) places x."""
        return self.basis.at(x)

    def data_terms_at(self, x: Floats) -> Floats:
        """(terms, n) the values that `data_weights` multiply."""
        return Basis.raw(self.exponents).expand(x)

    def logits(self, x: Floats) -> Floats:
        """(rows, n) scores z = wφ(x)."""
        return self.function.at(x)

    def own_outputs(self, prediction: Prediction) -> Floats:
        """(rows, n) y = link(z): for one-vs-all, the sigmoids before they are normalised."""
        return self.criterion.outputs(prediction.scores[-self.rows :])

    def predict(self, x: Floats) -> Prediction:
        return self._prediction(self.logits(x))

    def predict_grid(self, xs: Floats, ys: Floats) -> Prediction:
        return self._prediction(self.function.on_grid(xs, ys))

    def losses(self, prediction: Prediction, points: Points) -> Floats:
        return np.asarray(self.row_losses(prediction, points).sum(axis=0))

    def row_losses(self, prediction: Prediction, points: Points) -> Floats:
        """(rows, n) each row's part of the losses: for one-vs-all, each problem's own loss."""
        z, d = prediction.scores[-self.rows :], points.targets[-self.rows :]
        with np.errstate(all="ignore"):
            return bounded(self.criterion.losses(z, d))

    def errors(self, prediction: Prediction, points: Points) -> Floats:
        """(rows, n) ε = d − y, the argument of ψ."""
        return points.targets[-self.rows :] - self.own_outputs(prediction)

    def split_cross_entropy(self, prediction: Prediction, points: Points) -> CrossEntropySplit:
        """H(d, y) = KL + H(d) for a model of probabilities; one-vs-all sums its K problems."""
        z, d = prediction.scores[-self.rows :], points.targets[-self.rows :]
        total = replace(self.criterion, loss=None).losses(z, d).sum(axis=0)
        own = _entropy(d) if self.criterion.coupled else _entropy(d) + _entropy(1 - d)
        return CrossEntropySplit(total, np.maximum(total - own, 0.0), own)

    def _prediction(self, z: Floats) -> Prediction:
        probable = self.criterion.link != "identity"
        if not self.classes:
            return Prediction(z, z, np.zeros(z.shape[1], dtype=np.intp), False)
        if self.rows < self.classes:
            return self._binary_prediction(z[0], probable)
        if not probable:
            return Prediction(z, z, largest_row(z), False)
        outputs = softmax(z)[0] if self.criterion.coupled else _normalised_sigmoids(z)
        return Prediction(outputs, z, largest_row(z), True)

    def _binary_prediction(self, z: Floats, probable: bool) -> Prediction:
        # Scaling can move a point that is on the boundary off it by a rounding error.
        cut = 0.0 if probable else 0.5
        rounding = min(1e-12 * float(np.abs(self.function.weights).sum()), 1e-9)
        z = np.where(np.abs(z - cut) <= rounding, cut, z)
        y = sigmoid(z) if probable else z
        outputs = np.array([1 - y, y])
        scores = np.array([np.zeros_like(z), z]) if probable else outputs
        return Prediction(outputs, scores, (z >= cut).astype(np.intp), probable)

    def _checked(self, weights: ArrayLike) -> Floats:
        values = np.array(weights, dtype=np.float64, order="C")
        if values.size != self.parameters:
            raise wrong_count(values.size, self.rows, len(self.exponents))
        if not np.isfinite(values).all():
            raise InputError("Every weight must be a finite number.")
        return bounded(values.reshape(self.rows, -1))


def _normalised_sigmoids(z: Floats) -> Floats:
    """σ(zₖ) / Σᵢ σ(zᵢ), also where every σ underflows."""
    # Far below zero ln σ(z) = z, so raising all of a point's scores alike changes no ratio.
    top = z.max(axis=0)
    scores = sigmoid(z if top.min(initial=0) > -40 else np.where(top < -40, z - top - 40, z))
    scores /= scores.sum(axis=0)
    return scores


def _entropy(d: Floats) -> Floats:
    """H(d) = −Σ dᵢ ln dᵢ, in nats, with 0 ln 0 = 0."""
    return np.asarray(0.0 - (d * np.log(np.where(d > 0, d, 1.0))).sum(axis=0))

"""The two forms of the score z: weights on the features, or a sum over the support vectors."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats
from ...data.points import Points
from ..descent.limits import HUGE, bounded, slices
from ..descent.scaling import in_data_units
from ..learning import Model, Prediction, largest_row
from ..margin_losses import MARGIN_LOSSES
from .kernels import Kernel
from .problem import Inputs, signs

_ON_THE_EDGE = 1e-6  # the solver puts a point no nearer to its edge than this


@dataclass(frozen=True, eq=False)
class ScoreModel(Model):
    """It has one row of scores for two classes, else one a class. `loss` names a margin loss."""

    inputs: Inputs
    loss: str

    @abstractmethod
    def z(self, u: Floats) -> Floats:
        """(rows, n) at the (n, d) scaled places u."""

    @property
    def loss_name(self) -> str:
        return f"{MARGIN_LOSSES[self.loss].label} loss"

    def predict(self, x: Floats) -> Prediction:
        with np.errstate(all="ignore"):
            return self._prediction(bounded(self.z(self.inputs.of(x)), HUGE))

    def losses(self, prediction: Prediction, points: Points) -> Floats:
        """One-vs-all sums the losses of its classifiers."""
        t = signs(points)
        losses = MARGIN_LOSSES[self.loss].value(t * prediction.outputs[-len(t) :])
        return np.asarray(losses.sum(axis=0, where=losses > _ON_THE_EDGE))

    def _prediction(self, z: Floats) -> Prediction:
        if len(z) == 1:
            outputs, scores = np.vstack([0.0 - z, z]), np.vstack([np.zeros_like(z), z])
            return Prediction(outputs, scores, (z[0] > 0).astype(np.intp), False, signed=True)
        present = self.inputs.present
        if present.any() and not present.all():  # a class with no points gets no region
            z[~present] = np.minimum(2 * z[present].min(axis=0), 0) - 1
        return Prediction(z, z, largest_row(z), False, signed=True)


@dataclass(frozen=True, eq=False)
class FlatModel(ScoreModel):
    """z = w · (1, u), with (rows, 1 + d) weights."""

    weights: Floats

    @property
    def parameters(self) -> int:
        return self.weights.size

    @property
    def cost_per_place(self) -> int:
        return 1 + self.weights.size // 16

    @property
    def data_weights(self) -> Floats:
        """The weights of (1, x), in the data's units."""
        return in_data_units(self.weights, self.inputs.centre, self.inputs.spread)

    def z(self, u: Floats) -> Floats:
        return self.weights[:, :1] + self.weights[:, 1:] @ u.T


@dataclass(frozen=True, eq=False)
class KernelModel(ScoreModel):
    """z = b + Σ aᵢ k(uᵢ, u), with (s, d) support vectors, (rows, s) a and (rows,) b."""

    kernel: Kernel
    vectors: Floats
    a: Floats
    b: Floats

    @property
    def parameters(self) -> int:
        return int(np.count_nonzero(self.a)) + len(self.b)

    @property
    def cost_per_place(self) -> int:
        return 1 + len(self.vectors) * (1 + len(self.inputs.centre) // 32)

    def z(self, u: Floats) -> Floats:
        z = np.empty((len(self.b), len(u)))
        for part in slices(len(u), 4 * len(self.vectors)):  # small parts stay in the cache
            z[:, part] = self.a @ self.kernel(u[part], self.vectors).T
        return z + self.b[:, np.newaxis]

    def predict_grid(self, xs: Floats, ys: Floats) -> Prediction:
        """The RBF kernel is a product over the features, so a grid is a product of two matrices."""
        if self.kernel.name != "rbf":
            return super().predict_grid(xs, ys)
        across, up = (
            self.kernel(self.inputs.of(values[:, np.newaxis])[:, [j]], self.vectors[:, [j]])
            for j, values in enumerate((xs, ys))
        )
        z = (up * self.a[:, np.newaxis]) @ across.T
        return self._prediction(z.reshape(len(z), -1) + self.b[:, np.newaxis])

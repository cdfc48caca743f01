"""A point's loss as a function of its scores z, with the first and second derivatives.

Scores z and targets d are (rows, n). For `losses`, z may have further axes in front.
"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..arrays import Floats
from .losses import Psi
from .probability import exp, log_softmax, sigmoid, softmax, softplus

Link = Literal["identity", "sigmoid", "softmax"]


@dataclass(frozen=True, eq=False)
class Criterion:
    """The outputs are y = link(z); the loss is Σ αᵢ ψ(dᵢ − yᵢ), or cross-entropy if ψ is None.

    alpha  (rows, 1) the output weights
    """

    link: Link
    psi: Psi | None
    alpha: Floats
    width: float
    order: int

    @property
    def name(self) -> str:
        if self.psi is None:
            return "cross-entropy"
        return self.psi.label.lower().replace("huber", "Huber") + " loss"

    @property
    def convex(self) -> bool:
        """Whether the cost is convex in the weights."""
        return self.psi is None or (self.psi.convex and self.link == "identity")

    @property
    def coupled(self) -> bool:
        """Whether the rows are one problem. Otherwise each can be trained alone."""
        return self.link == "softmax"

    def of_rows(self, rows: slice) -> "Criterion":
        return replace(self, alpha=self.alpha[rows])

    def outputs(self, z: Floats) -> Floats:
        if self.link == "identity":
            return z
        return softmax(z) if self.coupled else sigmoid(z)

    def losses(self, z: Floats, d: Floats) -> Floats:
        """Each row's part of each point's loss, in the shape of z."""
        if self.psi is not None:
            return self.alpha * self.psi.value(d - self.outputs(z), self.width, self.order)
        if self.coupled:
            return -d * log_softmax(z)
        return softplus(z) - d * z  # −d ln σ(z) − (1 − d) ln(1 − σ(z))

    def losses_and_slopes(self, z: Floats, d: Floats) -> tuple[Floats, Floats]:
        """The losses, and their derivatives ∂loss/∂z."""
        if self.psi is None:
            return _softmax_entropy(z, d) if self.coupled else _sigmoid_entropy(z, d)
        y = self.outputs(z)
        error = d - y
        losses = self.alpha * self.psi.value(error, self.width, self.order)
        by_output = -self.alpha * self.psi.slope(error, self.width, self.order)
        if self.link == "sigmoid":
            return losses, by_output * y * (1 - y)
        if self.link == "softmax":
            return losses, y * (by_output - (by_output * y).sum(axis=0))
        return losses, by_output

    def curvatures(self, z: Floats, d: Floats) -> Floats:
        """(rows, rows, n) ∂²loss/∂z², for one row or for coupled rows.

        With J = ∂y/∂z this is J itself for cross-entropy. For ψ it is the Gauss–Newton form
        Jᵀ diag(α · stiffness) J, which is never negative, so that Newton's step leads downhill.
        """
        y = self.outputs(z)
        if self.link == "identity":
            jacobian = np.ones_like(y)[None]
        else:
            jacobian = y[:, None] * (np.eye(len(y))[:, :, None] - y)
        if self.psi is None:
            return jacobian
        stiffness = self.alpha * self.psi.stiffness(d - y, self.width, self.order)
        return np.asarray(np.einsum("ikn,iln->kln", stiffness[:, None] * jacobian, jacobian))


def _sigmoid_entropy(z: Floats, d: Floats) -> tuple[Floats, Floats]:
    """Loss ln(1 + eᶻ) − dz and slope σ(z) − d, from one exponential: this is the inner loop."""
    tail = exp(-np.abs(z))
    losses = np.maximum(z, 0)
    losses -= d * z
    losses += np.log1p(tail)
    slopes = np.maximum(tail, z >= 0)  # σ(z) is 1 / (1 + tail) above zero, tail / (1 + tail) below
    tail += 1
    slopes /= tail
    slopes -= d
    return losses, slopes


def _softmax_entropy(z: Floats, d: Floats) -> tuple[Floats, Floats]:
    """Loss −d ln y and slope y − d."""
    shifted = z - z.max(axis=0)
    slopes = exp(shifted)
    total = slopes.sum(axis=0)
    slopes /= total
    slopes -= d
    return d * (np.log(total) - shifted), slopes

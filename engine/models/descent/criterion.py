"""A point's loss as a function of its scores z, with the first and second derivatives.

Scores z and targets d are (rows, n). For `losses`, z may have further axes in front.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from ...base.arrays import Floats
from ..losses import Loss
from .gradient_descent import cross_entropy, logistic_loss, sigmoid, softmax, softmax_loss

Link = Literal["identity", "sigmoid", "softmax"]


@dataclass(frozen=True, eq=False)
class Criterion:
    """The outputs are y = link(z); the loss is Σ αᵢ ψ(dᵢ − yᵢ), or cross-entropy if ψ is None.

    loss   ψ
    alpha  (rows, 1) the output weights
    """

    link: Link
    loss: Loss | None
    alpha: Floats
    width: float
    order: int

    @property
    def name(self) -> str:
        if self.loss is None:
            return "cross-entropy"
        return self.loss.label.lower().replace("huber", "Huber") + " loss"

    @property
    def full_name(self) -> str:
        """The squared loss is half the MSE, and says so."""
        return f"{self.name} (ε²/2)" if self.name == "squared loss" else self.name

    @property
    def convex(self) -> bool:
        """Whether the cost is convex in the weights."""
        return self.loss is None or (self.loss.convex and self.link == "identity")

    @property
    def coupled(self) -> bool:
        """Whether the rows are one problem. Otherwise each can be trained alone."""
        return self.link == "softmax"

    def of_rows(self, rows: slice) -> "Criterion":
        return replace(self, alpha=self.alpha[rows])

    def outputs(self, z: Floats) -> Floats:
        if self.link == "identity":
            return z
        return softmax(z)[0] if self.coupled else sigmoid(z)

    def losses(self, z: Floats, d: Floats) -> Floats:
        """Each row's part of each point's loss, in the shape of z."""
        if self.loss is not None:
            return self.alpha * self.loss.value(d - self.outputs(z), self.width, self.order)
        return -d * softmax(z)[1] if self.coupled else cross_entropy(z, d)

    @cached_property
    def losses_and_slopes(self) -> Callable[[Floats, Floats], tuple[Floats, Floats]]:
        """The function (z, d) → the losses, and their derivatives ∂loss/∂z."""
        if self.loss is None:
            return softmax_loss if self.coupled else logistic_loss
        return self._error_loss

    def _error_loss(self, z: Floats, d: Floats) -> tuple[Floats, Floats]:
        assert self.loss is not None
        y = self.outputs(z)
        error = d - y
        losses = self.alpha * self.loss.value(error, self.width, self.order)
        by_output = -self.alpha * self.loss.slope(error, self.width, self.order)
        if self.link == "sigmoid":
            return losses, by_output * y * (1 - y)
        if self.link == "softmax":
            return losses, y * (by_output - (by_output * y).sum(axis=0))
        return losses, by_output

    def curvatures(self, z: Floats, d: Floats) -> Floats:
        """(rows, rows, n) ∂²loss/∂z², for one row or for coupled rows.

        With J = ∂y/∂z this is J itself for cross-entropy. For ψ it is the Gauss–Newton form
        Jᵀ diag(α · curvature) J, which is never negative, so that Newton's step leads downhill.
        """
        y = self.outputs(z)
        if self.link == "identity":
            jacobian = np.ones_like(y)[None]
        else:
            jacobian = y[:, None] * (np.eye(len(y))[:, :, None] - y)
        if self.loss is None:
            return jacobian
        curvature = self.alpha * self.loss.curvature(d - y, self.width, self.order)
        return np.asarray(np.einsum("ikn,iln->kln", curvature[:, None] * jacobian, jacobian))

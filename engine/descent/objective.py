"""The cost J(w) = mean loss + λ/(2m) Σ w², and its gradient."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints
from .criterion import Criterion
from .limits import slices


@dataclass(frozen=True, eq=False)
class Objective:
    """The cost of (rows, terms) weights. Weights that overflow give ∞ or NaN.

    terms    (terms, m) φ at the training points
    targets  (rows, m) d
    shares   (m,) each point's share of the mean: 1/m, unless the classes are balanced
    decay    (terms,) λ/m, and 0 for the constant term
    """

    criterion: Criterion
    terms: Floats
    targets: Floats
    shares: Floats
    decay: Floats

    def __len__(self) -> int:
        return len(self.shares)

    def costs(self, weights: Floats) -> Floats:
        """J for each of a stack of weights, (…, rows, terms) → (…)."""
        losses = self.criterion.losses(weights @ self.terms, self.targets)
        return np.asarray((losses @ self.shares + weights**2 @ self.decay / 2).sum(axis=-1))

    def cost_and_gradient(self, weights: Floats) -> tuple[float, Floats]:
        """J, and ∇J = mean of (∂loss/∂z) φᵀ + (λ/m) w."""
        gradient = self.decay * weights
        cost = float(np.vdot(gradient, weights)) / 2
        for part in self.parts:  # a part's terms are still in the cache for the second product
            terms, shares = self.terms[:, part], self.shares[part]
            losses, slopes = self.criterion.losses_and_slopes(
                weights @ terms, self.targets[:, part]
            )
            cost += sum((losses @ shares).tolist())
            slopes *= shares
            gradient += slopes @ terms.T
        return cost, gradient

    @cached_property
    def parts(self) -> list[slice]:
        """The points in pieces that are each a moment's work."""
        return list(slices(len(self), len(self.terms) + 16 * len(self.targets)))

    def sample(self, which: Ints | slice) -> "Objective":
        """The cost as estimated from some of the points."""
        shares = self.shares[which]
        return replace(
            self,
            terms=self.terms[:, which],
            targets=self.targets[:, which],
            shares=shares * (len(self) / len(shares)),
        )

"""The arrays that define the cost J(w), and J on a sample or at many weights at once."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.work import Work
from ..descent import gradient_descent
from ..descent.criterion import Criterion
from ..descent.limits import bounded, slices
from ..optimizers import TRIALS, StepFunction, random_moves
from . import lasso


@dataclass(frozen=True, eq=False)
class Objective:
    """The cost of (rows, terms) weights. Weights that overflow give ∞ or NaN.

    terms    (terms, m) φ at the training points
    targets  (rows, m) d
    shares   (m,) each point's share of the mean: 1/m, unless the classes are balanced
    decay    (terms,) λ/m, and 0 for the constant term
    pull     (terms,) the same for the lasso's λ₁; None with no lasso
    """

    criterion: Criterion
    terms: Floats
    targets: Floats
    shares: Floats
    decay: Floats
    pull: Floats | None = None

    def __len__(self) -> int:
        return len(self.shares)

    def costs(self, weights: Floats) -> Floats:
        """J for each of a stack of weights, (…, rows, terms) → (…)."""
        losses = self.criterion.losses(weights @ self.terms, self.targets)
        return np.asarray((losses @ self.shares + self.penalties(weights).sum(-1)).sum(axis=-1))

    def penalties(self, weights: Floats, terms: int | slice = slice(None)) -> Floats:
        """Each weight's part of the penalty. The last axis runs over `terms`."""
        ridge = self.decay[terms] * weights**2 / 2
        return ridge if self.pull is None else ridge + self.pull[terms] * np.abs(weights)

    def cost_and_gradient(self, weights: Floats) -> tuple[float, Floats]:
        if self.pull is not None:
            return lasso.cost_and_gradient(self.function, self.pull, weights)
        return gradient_descent.cost_and_gradient(self.function, weights)

    def without_rounding(self, weights: Floats, gradient: Floats) -> Floats:
        """The gradient, with 0 wherever it is only what rounding leaves at a minimum."""
        z, size = weights @ self.terms, np.abs(self.terms)
        slopes, nudged = (
            self.criterion.losses_and_slopes(each, self.targets)[1]
            for each in (z, z + 1e-14 * np.abs(weights) @ size)
        )
        # A sum of slopes that cancels to 7 digits can change the cost only in its 14th.
        noise = ((1e-7 * np.abs(slopes) + np.abs(nudged - slopes)) * self.shares) @ size.T
        return np.where(np.abs(gradient) <= noise, 0.0, bounded(gradient))

    @cached_property
    def step(self) -> StepFunction:
        if self.pull is not None:
            return partial(lasso.step, self.function, self.pull)
        return partial(gradient_descent.step, self.function)

    @cached_property
    def function(self) -> gradient_descent.CostFunction:
        blocks = [(self.terms[:, p], self.targets[:, p], self.shares[p]) for p in self.parts]
        return gradient_descent.CostFunction(self.criterion.losses_and_slopes, blocks, self.decay)

    @property
    def parts(self) -> Iterator[slice]:
        """The points in blocks that each take a millisecond or two."""
        return slices(len(self), len(self.terms) + 16 * len(self.targets))

    def best_random_move(
        self, weights: Floats, axes: Floats, random: np.random.Generator
    ) -> Work[Floats]:
        """The random combination of the (r, terms) `axes` that leads to the lowest cost."""
        scores = weights @ self.terms
        if self.criterion.link == "identity":
            reach = float(np.abs(self.targets - scores).mean())
        else:
            reach = 2 + float(np.abs(scores).mean())
        moves, costs = random_moves((len(weights), len(axes)), reach, random) @ axes, []
        for some in np.array_split(moves, min(TRIALS, 1 + self.targets.size // 2000)):
            costs.append(self.costs(weights + some))
            yield
        return np.array(moves[np.argmin(np.nan_to_num(np.concatenate(costs), nan=np.inf))])

    def sample(self, which: Ints | slice) -> "Objective":
        """The cost as estimated from some of the points."""
        shares = self.shares[which]
        return replace(
            self,
            terms=self.terms[:, which],
            targets=self.targets[:, which],
            shares=shares * (len(self) / len(shares)),
        )

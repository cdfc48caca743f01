"""The cost in coordinates where the terms are orthonormal, so that a solver keeps its digits."""

from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Floats
from ...base.work import Work
from ..descent import gradient_descent
from ..descent.criterion import Criterion
from ..descent.limits import slices
from . import lasso
from .objective import Objective


@dataclass(frozen=True, eq=False)
class WhitenedCost:
    """The cost of (rows, r) coordinates v, in blocks of points.

    r is the rank: directions that change neither a score nor the penalty are left out.

    parts         (terms (r, n), targets (rows, n), shares (n,)) for each piece of the points
    penalty_root  (r, ·) the penalty is ½ |v · penalty_root|²
    to_weights    (r, terms) w = v · to_weights
    from_weights  (terms, r) v = w · from_weights
    pull          (r,) the lasso adds Σ pull · |v| to the cost, and nothing to the gradient here
    """

    criterion: Criterion
    parts: tuple[tuple[Floats, Floats, Floats], ...]
    penalty_root: Floats
    to_weights: Floats
    from_weights: Floats
    pull: Floats | None = None

    def groups(self) -> list[tuple[slice, "WhitenedCost"]]:
        """The independent problems and their rows: one for softmax, else one a row."""
        count = len(self.criterion.alpha)
        if self.criterion.coupled or count == 1:
            return [(slice(None), self)]
        return [(rows := slice(k, k + 1), self._of_rows(rows)) for k in range(count)]

    def cost_and_gradient(self, v: Floats) -> Work[tuple[float, Floats]]:
        penalised = v @ self.penalty_root
        cost, gradient = float(np.vdot(penalised, penalised)) / 2, penalised @ self.penalty_root.T
        for terms, targets, shares in self.parts:
            losses, slopes = self.criterion.losses_and_slopes(v @ terms, targets)
            cost += float((losses @ shares).sum())
            gradient += gradient_descent.gradient(slopes, terms, shares)
            yield
        return cost + self.lasso_penalty(v), gradient

    def lasso_penalty(self, v: Floats) -> float:
        return 0.0 if self.pull is None else lasso.penalty(v, self.pull)

    def hessian(self, v: Floats) -> Work[Floats]:
        """(rows · r, rows · r), for one group. Block (k, l) is the mean of ∂²loss/∂zₖ∂zₗ φφᵀ."""
        rows, rank = v.shape
        blocks = np.zeros((rows, rank, rows, rank))
        for terms, targets, shares in self.parts:
            curvatures = self.criterion.curvatures(v @ terms, targets) * shares
            curvatures[np.abs(curvatures) < 1e-280] = 0.0  # subnormal products are very slow
            for k in range(rows):
                for other in range(k + 1):
                    blocks[k, :, other] += (terms * curvatures[k, other]) @ terms.T
                yield
        penalty = self.penalty_root @ self.penalty_root.T
        for k in range(rows):
            blocks[k, :, k] += penalty
            for other in range(k):
                blocks[other, :, k] = blocks[k, :, other].T
        return blocks.reshape(v.size, v.size)

    def largest_score(self, v: Floats) -> Work[float]:
        largest = 0.0
        for terms, _, _ in self.parts:
            largest = max(largest, float(np.abs(v @ terms).max()))
            yield
        return largest

    def mean_error(self, v: Floats) -> Work[float]:
        """The mean of |d − z|."""
        total = 0.0
        for terms, targets, shares in self.parts:
            total += float((np.abs(targets - v @ terms) @ shares).mean())
            yield
        return total

    def _of_rows(self, rows: slice) -> "WhitenedCost":
        parts = tuple((terms, targets[rows], shares) for terms, targets, shares in self.parts)
        return replace(self, criterion=self.criterion.of_rows(rows), parts=parts)


def normalise(objective: Objective) -> Work[WhitenedCost]:
    """For the lasso: each term is only shortened, so that a zero coordinate is a zero weight."""
    assert objective.pull is not None
    squares = objective.decay.copy()
    for terms, _, shares in objective.function.blocks:
        squares += terms**2 @ shares
        yield
    lengths, parts = np.maximum(np.sqrt(squares), 1.0), []
    for terms, targets, shares in objective.function.blocks:
        parts.append((terms / lengths[:, None], targets, shares))
        yield
    root, pull = np.diag(np.sqrt(objective.decay) / lengths), objective.pull / lengths
    to_weights, from_weights = np.diag(1 / lengths), np.diag(lengths)
    return WhitenedCost(objective.criterion, tuple(parts), root, to_weights, from_weights, pull)


def whiten(objective: Objective, pieces: list[Floats], penalty_root: Floats) -> Work[WhitenedCost]:
    """Given φ at each of `objective.parts`, and a penalty of ½ |w · penalty_root|².

    The whitening comes from the singular values of A = [√share · φᵀ; penalty_rootᵀ].
    `pieces` is emptied, so that its memory is free for the whitened terms.
    """
    parts = list(zip(pieces, objective.parts, strict=True))
    pieces.clear()
    gram = penalty_root @ penalty_root.T
    for terms, part in parts:
        weighted = terms * np.sqrt(objective.shares[part])
        gram += weighted @ weighted.T
        yield
    # Long columns are shortened, but short ones are never stretched: they may be rounding noise.
    lengths = np.maximum(np.sqrt(gram.diagonal()), 1.0)
    squares, axes = np.linalg.eigh(gram / lengths / lengths[:, None])
    if squares[0] > 1e-10 * squares[-1]:
        singular = np.sqrt(squares)
    else:  # AᵀA has lost the small singular values; the triangle of A = QR keeps them
        triangle = penalty_root.T / lengths
        for terms, part in parts:
            tall = terms.T * np.sqrt(objective.shares[part])[:, None] / lengths
            for some in slices(len(tall), 5 * len(terms)):
                triangle = np.asarray(np.linalg.qr(np.vstack([triangle, tall[some]]), mode="r"))
                yield
        _, singular, transposed = np.linalg.svd(triangle, full_matrices=False)
        seen = singular > 1e-13 * max(singular[0], 1e-3)
        singular, axes = singular[seen], transposed[seen].T
    to_weights = (axes / singular).T / lengths
    whitened = []
    while parts:
        terms, part = parts.pop(0)
        whitened.append((to_weights @ terms, objective.targets[:, part], objective.shares[part]))
        yield
    from_weights = axes * singular * lengths[:, None]
    return WhitenedCost(
        objective.criterion, tuple(whitened), to_weights @ penalty_root, to_weights, from_weights
    )

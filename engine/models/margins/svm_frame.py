"""The SVM at one step: a dual for each classifier, and what follows from them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...base.arrays import Floats, Ints
from . import svm
from .kernels import Kernel
from .model import FlatModel, KernelModel
from .problem import Problem
from .svm import Dual

TOLERANCE = 1e-3  # of the violation, at which the steps end; a slack below it counts as none


class Pair(NamedTuple):
    row: int  # which classifier
    raised: int  # indexes among the training points
    lowered: int
    amount: float


@dataclass(frozen=True, eq=False)
class SvmFrame:
    """A `Frame`. `rounds` is set by Finish: how many the solver took."""

    step: int
    problem: Problem
    kernel: Kernel
    duals: tuple[Dual, ...]
    last: Pair | None = None
    rounds: int | None = None
    diverged = False

    @cached_property
    def model(self) -> FlatModel | KernelModel:
        vectors, a = self.problem.x[self.support], self.coefficients
        b = np.array([svm.constant(dual) for dual in self.duals])
        if self.kernel.name == "linear":  # w = Σ aᵢ xᵢ
            return FlatModel(self.problem.inputs, "hinge", np.column_stack([b, a @ vectors]))
        return KernelModel(self.problem.inputs, "hinge", self.kernel, vectors, a, b)

    @cached_property
    def cost(self) -> float:
        return sum(map(svm.cost, self.duals)) if len(self.problem.points) else math.nan

    @cached_property
    def violations(self) -> list[float]:
        return [svm.violation(dual) for dual in self.duals]

    @property
    def optimal(self) -> bool:
        return max(self.violations) < TOLERANCE

    @property
    def solved(self) -> bool:
        return self.rounds is not None

    @property
    def converged(self) -> bool:
        return self.solved or self.optimal

    @cached_property
    def support(self) -> Ints:
        """(s,) the training points with α > 0 in any of the classifiers."""
        return np.flatnonzero(np.any([dual.a != 0 for dual in self.duals], axis=0))

    @property
    def coefficients(self) -> Floats:
        """(rows, s) a = t α."""
        return np.array([dual.a[self.support] for dual in self.duals])

    @property
    def margins(self) -> list[float | None]:
        """1/‖w‖ of each classifier, on the scaled features; None while w = 0."""
        norms = map(svm.squared_norm, self.duals)
        return [1 / math.sqrt(each) if each else None for each in norms]

    @property
    def slacks(self) -> Floats:
        """(rows, m) ξ."""
        return np.array([svm.slacks(dual) for dual in self.duals])

    @property
    def violators(self) -> int:
        """How many training points have slack."""
        return int(np.count_nonzero((self.slacks > TOLERANCE).any(axis=0)))

"""A start that was set by hand. It is a function, so a change of scaling keeps it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats
from ...base.errors import InputError
from ...base.sentence import counted
from ..descent.limits import LARGEST
from .basis import Basis, Polynomial
from .terms import Term

MAX_DEGREE = 15


@dataclass(frozen=True)
class Scaling:
    """A `Basis` as plain values."""

    exponents: tuple[tuple[int, ...], ...]
    centre: tuple[float, ...]
    spread: tuple[float, ...]
    mean: tuple[float, ...]
    deviation: tuple[float, ...]

    def __post_init__(self) -> None:
        numbers = self.centre + self.spread + self.mean + self.deviation
        if not (
            0 < len(self.exponents) == len(self.mean) == len(self.deviation)
            and 0 < len(self.centre) == len(self.spread)
            and all(len(term) == len(self.centre) for term in self.exponents)
            and all(min(term) >= 0 and sum(term) <= MAX_DEGREE for term in self.exponents)
            and all(map(math.isfinite, numbers))
            and min(self.spread + self.deviation) > 0
        ):
            raise InputError("The scaling of the starting weights is damaged.")

    @staticmethod
    def of(basis: Basis) -> "Scaling":
        arrays = (basis.centre, basis.spread, basis.mean, basis.deviation)
        return Scaling(basis.exponents, *(tuple(array.tolist()) for array in arrays))

    def basis(self) -> Basis:
        numbers = (self.centre, self.spread, self.mean, self.deviation)
        return Basis(self.exponents, *(np.array(each, dtype=np.float64) for each in numbers))


@dataclass(frozen=True)
class StartWeights:
    """Weights, row after row, of the terms that `scaling` describes; without it, in data units."""

    values: tuple[float, ...]
    scaling: Scaling | None = None

    def __post_init__(self) -> None:
        if not all(abs(value) <= LARGEST for value in self.values):
            raise InputError("Every starting weight must be a finite number.")
        if self.scaling is not None:
            terms = len(self.scaling.exponents)
            if not self.values or len(self.values) % terms:
                raise InputError(f"The starting weights must come in rows of {terms}.")

    @staticmethod
    def in_data_units(values: Iterable[float]) -> "StartWeights":
        return StartWeights(tuple(float(value) for value in values))

    @staticmethod
    def of(function: Polynomial) -> "StartWeights":
        return StartWeights(tuple(function.weights.ravel().tolist()), Scaling.of(function.basis))

    def function(self, rows: int, on: tuple[Term, ...], every: tuple[Term, ...]) -> Polynomial:
        """The function meant. Data units may list the terms that are on, or every term."""
        values: Floats = np.array(self.values, dtype=np.float64)
        if self.scaling is not None and len(self.scaling.centre) == len(on[0]):
            basis = self.scaling.basis()
            return Polynomial(basis, values.reshape(-1, len(basis.exponents)))
        for terms in (on, every):
            if self.scaling is None and len(values) == rows * len(terms):
                return Polynomial(Basis.raw(terms), values.reshape(rows, -1))
        if self.scaling is not None:
            raise InputError(
                f"The starting weights are for {counted(len(self.scaling.centre), 'feature')}; "
                f"this model has {len(on[0])} and needs {counted(rows * len(on), 'weight')}."
            )
        raise wrong_count(len(values), rows, len(on))


def wrong_count(given: int, rows: int, terms: int) -> InputError:
    layout = "one for each term" if rows == 1 else f"{rows} rows of {terms}"
    return InputError(
        f"This model needs {counted(rows * terms, 'weight')} ({layout}), not {given}."
    )

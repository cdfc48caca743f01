"""The scaled terms of a model, and polynomials written in them."""

from collections import OrderedDict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...base.arrays import Floats, Ints, frozen
from ...base.work import Work
from ..descent.limits import HUGE, bounded, slices
from ..descent.scaling import centre_and_spread, mean_and_deviation
from .terms import Term, monomial, powers, substitution


@dataclass(frozen=True, eq=False)
class Basis:
    """φⱼ(x) = (termⱼ(u) − meanⱼ) / deviationⱼ, where u = (x − centre) / spread.

    centre, spread    (d,) one a feature
    mean, deviation   (terms,) 0 and 1 for the constant term; all means are 0 without it
    """

    exponents: tuple[Term, ...]
    centre: Floats
    spread: Floats
    mean: Floats
    deviation: Floats

    @staticmethod
    def raw(exponents: tuple[Term, ...]) -> "Basis":
        """The terms in the data's own units."""
        d, count = len(exponents[0]), len(exponents)
        return Basis(exponents, np.zeros(d), np.ones(d), np.zeros(count), np.ones(count))

    @staticmethod
    def of_standard_inputs(exponents: tuple[Term, ...], x: Floats, centred: bool) -> "Basis":
        """The terms of the standardised (m, d) inputs."""
        centre, spread = centre_and_spread(x)
        centre = centre if centred else np.zeros_like(centre)
        return Basis(exponents, centre, spread, np.zeros(len(exponents)), np.ones(len(exponents)))

    @staticmethod
    def standard(exponents: tuple[Term, ...], x: Floats, centred: bool) -> Work["Basis"]:
        """Standardise the (m, d) inputs, expand them, and standardise the terms."""
        inputs = Basis.of_standard_inputs(exponents, x, centred)
        count = len(exponents)
        mean, deviation, terms = np.zeros(count), np.ones(count), np.empty((count, len(x)))
        for some in slices(len(x), min(count, 50)):
            terms[:, some] = inputs.expand(x[some])
            yield
        for some in slices(count, 2 * len(x)):
            yield
            middle, spread = mean_and_deviation(terms[some])
            if inputs.has_constant:  # or centring a term would bring the constant back
                mean[some] = middle
                mean[0] = 0.0
            deviation[some] = np.where(spread > 0, spread, 1.0)
            terms[some] = (terms[some] - mean[some, None]) / deviation[some, None]
        basis = Basis(exponents, inputs.centre, inputs.spread, mean, deviation)
        _cached(basis, x, terms)
        return basis

    @property
    def has_constant(self) -> bool:
        return not any(self.exponents[0])

    @cached_property
    def degree(self) -> int:
        return max(map(sum, self.exponents))

    @cached_property
    def columns(self) -> Ints:
        """(d, terms) the exponents, by feature."""
        return np.array(self.exponents, dtype=np.intp).T

    def expand(self, x: Floats) -> Floats:
        """(terms, n) values of φ at the (n, d) places x."""
        terms = np.empty((len(self.exponents), len(x)))
        for some in slices(len(x), x.shape[1]):
            table = self._powers(x[some])
            for j, term in enumerate(self.exponents):
                terms[j, some] = monomial(term, table)
        terms -= self.mean[:, None]
        terms /= self.deviation[:, None]
        return terms

    def at(self, x: Floats) -> Floats:
        """As `expand`, but cached for a read-only x, since every frame needs the same terms."""
        key = (self, id(x))
        if key in _cache:
            _cache.move_to_end(key)
            return _cache[key][1]
        return _cached(self, x, self.expand(x))

    def change_to(self, other: "Basis") -> Floats:
        """The matrix M for which wᵀφ(x) = (wM)ᵀφ′(x). Terms that `other` lacks are dropped."""
        with np.errstate(all="ignore"):
            slope, offset = other.spread / self.spread, (other.centre - self.centre) / self.spread
            matrix = substitution(self.exponents, other.exponents, slope, offset)
            if other.has_constant:
                matrix[:, 0] += matrix @ other.mean - self.mean
            return bounded(matrix * other.deviation / self.deviation[:, None])

    def standardised(self, values: Floats, feature: int) -> Floats:
        """u for one feature, held where no term of it can overflow."""
        with np.errstate(over="ignore"):
            u = (values - self.centre[feature]) / self.spread[feature]
        return bounded(u, HUGE ** (1 / max(self.degree, 1)))

    def _powers(self, x: Floats) -> Floats:
        inputs = [self.standardised(column, feature) for feature, column in enumerate(x.T)]
        return powers(np.array(inputs), self.degree)


@dataclass(frozen=True, eq=False)
class Polynomial:
    """z = wφ(x): one polynomial for each row of the (rows, terms) weights."""

    basis: Basis
    weights: Floats

    def at(self, x: Floats) -> Floats:
        """(rows, n) values at the (n, d) places x."""
        with np.errstate(all="ignore"):
            if len(x) * len(self.basis.exponents) <= _MOST_CACHED_VALUES:
                return bounded(self.weights @ self.basis.at(x), HUGE)
            parts = [self.weights @ self.basis.expand(x[some]) for some in slices(len(x), 20)]
            return bounded(np.hstack(parts), HUGE)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """(rows, len(ys) × len(xs)) values, as Vy C Vxᵀ with C[j, i] the coefficient of xⁱyʲ."""
        basis, rows, size = self.basis, len(self.weights), self.basis.degree + 1
        across = powers(basis.standardised(xs, 0), basis.degree)
        up = powers(basis.standardised(ys, 1), basis.degree)
        with np.errstate(all="ignore"):
            unscaled = self.weights / basis.deviation
            coefficients = np.zeros((rows, size, size))
            coefficients[:, basis.columns[1], basis.columns[0]] = unscaled
            coefficients[:, 0, 0] -= unscaled @ basis.mean
            values = (up.T @ coefficients).reshape(-1, size) @ across
        return bounded(values.reshape(rows, -1), HUGE)

    def weights_in(self, basis: Basis) -> Floats:
        """The weights of the same function in another basis."""
        if basis is self.basis:
            return self.weights
        with np.errstate(all="ignore"):
            return bounded(self.weights @ self.basis.change_to(basis))


# One store for all bases, or each old frame would keep its own copy of the terms alive. An entry
# holds its x, so that no other array can take that identity.
_cache: OrderedDict[tuple[Basis, int], tuple[Floats, Floats]] = OrderedDict()
_MOST_CACHED_VALUES = 20_000_000  # beyond this, a prediction computes its terms in slices
_CACHE_LIMITS = ((12, 0), (3, 80e6), (1, 500e6))  # so many entries may stay beyond so many bytes


def _cached(basis: Basis, x: Floats, terms: Floats) -> Floats:
    if not x.flags.writeable:
        _cache[basis, id(x)] = (x, frozen(terms))
        while any(
            len(_cache) > entries and sum(kept.nbytes for _, kept in _cache.values()) >= size
            for entries, size in _CACHE_LIMITS
        ):
            _cache.popitem(last=False)
    return terms

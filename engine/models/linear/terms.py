"""Polynomial terms. A term is its exponents, one a feature: (2, 1) is x₁²x₂."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from ...base.arrays import Floats
from ...data.encoding import Indicator

Term = tuple[int, ...]

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@lru_cache(maxsize=64)
def all_terms(features: int, degree: int) -> tuple[Term, ...]:
    """Constant first, then by degree, higher powers of the earlier feature first."""
    return tuple(
        tuple(factors.count(feature) for feature in range(features))
        for order in range(degree + 1)
        for factors in combinations_with_replacement(range(features), order)
    )


def indexed(symbol: str, index: int) -> str:
    """w₂."""
    return symbol + str(index).translate(_SUBSCRIPTS)


@lru_cache(maxsize=16)
def symbols(features: int) -> tuple[str, ...]:
    """x alone, or x₁, x₂, …"""
    if features == 1:
        return ("x",)
    return tuple(indexed("x", index + 1) for index in range(features))


def own_names(features: Sequence[str]) -> Sequence[str] | None:
    """The names for terms: with text among the features their own, as in sky=sun; else symbols."""
    return features if any(isinstance(name, Indicator) for name in features) else None


def term_name(term: Term, feature_names: Sequence[str] | None = None) -> str:
    """Such as 1 or x₁²x₂; with words for names, length²·width."""
    return _name(term, symbols(len(term)) if feature_names is None else tuple(feature_names))


@lru_cache(maxsize=1024)
def _name(term: Term, names: tuple[str, ...]) -> str:
    factors = [
        (f"({name})" if "=" in name and sum(term) > 1 else name)
        + (str(power).translate(_SUPERSCRIPTS) if power > 1 else "")
        for name, power in zip(names, term, strict=True)
        if power
    ]
    short = all(len(name.rstrip("₀₁₂₃₄₅₆₇₈₉")) == 1 for name in names)
    return ("" if short else "·").join(factors) or "1"


def powers(values: Floats, degree: int) -> Floats:
    """(degree + 1, *values.shape): 1, u, u², …"""
    table = np.empty((degree + 1, *values.shape))
    table[0] = 1.0
    for power in range(degree):
        np.multiply(table[power], values, out=table[power + 1])
    return table


def monomial(term: Term, table: Floats) -> Floats:
    """(n,) values of a term, from the (degree + 1, d, n) `powers` of the inputs."""
    values: Floats = table[term[0], 0]
    for feature, power in enumerate(term):
        if feature and power:
            values = values * table[power, feature]
    return values


def substitution(
    old: tuple[Term, ...], new: tuple[Term, ...], slope: Floats, offset: Floats
) -> Floats:
    """(old, new) coefficients of the terms of v in each term of u = slope · v + offset.

    By the binomial theorem, uᵉ = Σₖ C(e, k) slopeᵏ offsetᵉ⁻ᵏ vᵏ for each feature.
    """
    before, after = np.array(old), np.array(new)
    degree = int(max(before.max(), after.max()))
    e, k = np.ogrid[: degree + 1, : degree + 1]
    binomials = _pascal(degree)
    matrix = np.ones((len(old), len(new)))
    for feature, (a, b) in enumerate(zip(slope, offset, strict=True)):
        table = np.where(k <= e, binomials * a**k * b ** np.maximum(e - k, 0), 0.0)
        matrix *= table[before[:, feature]][:, after[:, feature]]
    return matrix


@lru_cache(maxsize=16)
def _pascal(degree: int) -> Floats:
    orders = range(degree + 1)
    return np.array([[math.comb(e, k) for k in orders] for e in orders], dtype=np.float64)

"""A linear model written out, with enough digits to reproduce it on a calculator."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Floats
from ...base.sentence import Sentence, Strong, number
from .basis import Basis
from .by_hand import weights_in
from .model import LinearModel
from .terms import all_terms, indexed, symbols, term_name

_MOST_LOST = 3  # digits that may cancel before the features are measured from their middle


@dataclass(frozen=True, eq=False)
class Equation:
    """The (rows, terms) weights, the terms' names, and the significant digits to write."""

    model: LinearModel
    weights: Floats
    names: tuple[str, ...]
    digits: int

    @classmethod
    def scaled(cls, model: LinearModel, x: Floats, digits: int) -> "Equation":
        """In the trained terms, named [x]. It is accurate to `digits` at the (n, d) places x."""
        written = cls._of(model, model.basis, x, digits)
        names = tuple(name if name == "1" else f"[{name}]" for name in written.names)
        return replace(written, names=names)

    @classmethod
    def in_data_units(
        cls, model: LinearModel, x: Floats, digits: int, names: Sequence[str] | None = None
    ) -> "Equation":
        """In powers of x or, where those would cancel, of a difference such as (x − 2010)."""
        raw = cls._of(model, Basis.raw(model.exponents), x, digits, names)
        if raw.digits <= digits + _MOST_LOST:
            return raw
        every = Basis.raw(all_terms(x.shape[1], model.basis.degree))
        middles = np.array([_round_middle(column) for column in x.T])
        centred = cls._of(model, replace(every, centre=middles), x, digits, names)
        return centred if centred.digits < raw.digits else raw

    @classmethod
    def _of(
        cls,
        model: LinearModel,
        basis: Basis,
        x: Floats,
        digits: int,
        given: Sequence[str] | None = None,
    ) -> "Equation":
        weights, lost = _significant(model, basis, x[:: len(x) // 200 + 1])
        features = [
            f"({name}\u00a0{'−' if c > 0 else '+'}\u00a0{number(abs(c), 15)})" if c else name
            for name, c in zip(given or symbols(x.shape[1]), basis.centre, strict=True)
        ]
        names = tuple(
            term_name(term, None if basis is model.basis else features) for term in basis.exponents
        )
        return cls(model, weights, names, min(17, digits + lost))

    def sentence(self, row: int, most: int | None = None) -> Sentence:
        """p = σ(−3 + 1 x₁ + 1 x₂), for one row. Zeros are left out.

        Terms beyond the `most` are only counted. No-break spaces hold each term together.
        """
        terms = [each for each in zip(self.weights[row], self.names, strict=True) if each[0]]
        parts: list[str] = []
        for weight, name in terms[:most]:
            between, first = (" −\u00a0", "−") if weight < 0 else (" +\u00a0", "")
            size, term = number(abs(weight), self.digits), "" if name == "1" else f"\u00a0{name}"
            parts += [between if parts else first, Strong(size), term]
        if left_out := len(terms) - len(terms[:most]):
            parts.append(f" +\u00a0{left_out}\u00a0more")
        opening, closing = _around(self.model, row)
        return tuple(filter(None, (opening, *(parts or [Strong("0")]), closing)))


def _significant(model: LinearModel, basis: Basis, x: Floats) -> tuple[Floats, int]:
    """The weights, 0 for a term that adds nothing at x, and how many digits cancel in their sum."""
    weights = weights_in(model, basis)
    if not len(x):
        return weights, 0
    with np.errstate(all="ignore"):
        terms = basis.expand(x)
        z, summed = weights @ terms, np.abs(weights) @ np.abs(terms)
        if model.criterion.link == "identity":
            scale = np.ptp(z) or np.abs(z).max()
        else:
            scale = np.maximum(np.abs(z), 4)  # a sigmoid's slope is at most 1/4
        adds = np.abs(weights) * np.abs(terms).max(axis=1)
        nothing = (adds > 0) & (adds < 1e-12 * min(np.min(scale), summed.max()))
        ratio = np.nan_to_num((summed / scale).max() / 2).clip(1, 1e17)
    return np.where(nothing, 0.0, weights), math.ceil(math.log10(ratio))


def _round_middle(values: Floats) -> float:
    """The middle of the values, rounded to the leading digit of half their range."""
    low, high = float(values.min()) / 2, float(values.max()) / 2
    return round(low + high, -math.floor(math.log10(high - low))) if high > low else low + high


def _around(model: LinearModel, row: int) -> tuple[str, str]:
    def own(symbol: str) -> str:
        return indexed(symbol, row + 1) if model.rows > 1 else symbol

    if model.criterion.link == "identity":
        return f"{own('y')} = ", ""
    if model.criterion.coupled:
        return f"{own('p')} = exp(", ")\u00a0/\u00a0Σ\u00a0exp"
    return f"{own('y' if model.rows > 1 else 'p')} = σ(", ")"

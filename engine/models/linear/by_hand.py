"""Reading and setting weights by hand, as they are trained or in the data's own units."""

import math
import re
from dataclasses import replace

import numpy as np

from ...base.arrays import Floats
from ...base.errors import InputError
from ...base.typed_numbers import split_numbers
from ..descent.limits import bounded
from .basis import Basis, Polynomial
from .landscape import Place
from .model import LinearModel
from .settings import DescentSettings
from .start_weights import StartWeights, wrong_count
from .terms import Term, all_terms

_ROUNDING = 1e-13


def read_weights(model: LinearModel, data_units: bool) -> Floats:
    return weights_in(model, _basis(model, data_units))


def weights_in(model: LinearModel, basis: Basis) -> Floats:
    """(rows, terms). A weight that is only the rounding error of a cancelled sum reads as 0."""
    function = model.function
    weights = function.weights_in(basis)
    if basis is function.basis:
        return weights
    with np.errstate(all="ignore"):
        summed = np.abs(function.weights) @ np.abs(function.basis.change_to(basis))
    return np.where(np.abs(weights) <= _ROUNDING * summed, 0.0, weights)


def with_weight(model: LinearModel, place: Place, value: float, data_units: bool) -> StartWeights:
    """The model's function with one weight changed.

    Only the change is converted: a round trip through the data's units would lose digits.
    """
    (row, term), function, basis = place, model.function, _basis(model, data_units)
    weights = function.weights.copy()
    if basis is function.basis:
        weights[place] = value
    else:
        with np.errstate(all="ignore"):
            change = value - function.weights_in(basis)[place]
            weights[row] += change * basis.change_to(function.basis)[term]
    return StartWeights.of(Polynomial(function.basis, bounded(weights)))


def with_typed(model: LinearModel, place: Place, text: str, data_units: bool) -> StartWeights:
    """One number sets the weight at `place`; a list sets its whole row, or every row."""
    values = _numbers(text)
    if len(values) == 1:
        return with_weight(model, place, values[0], data_units)
    weights = read_weights(model, data_units).copy()
    if len(values) == weights.shape[1]:
        weights[place[0]] = values
    elif len(values) == weights.size:
        weights[:] = np.reshape(values, weights.shape)
    else:
        raise wrong_count(len(values), *weights.shape)
    return StartWeights.of(Polynomial(_basis(model, data_units), bounded(weights)))


def switched(settings: DescentSettings, model: LinearModel, term: Term) -> DescentSettings:
    """With a term switched off, or on again."""
    every = all_terms(len(term), settings.degree)
    start = settings.weights
    if start is not None:  # a bare list of weights would no longer say which term each is for
        start = StartWeights.of(start.function(model.rows, model.exponents, every))
        if settings.weights and len(settings.weights.values) == model.rows * len(every):
            start = settings.weights
    off = tuple(sorted(set(settings.terms_off) ^ {term}))
    return replace(settings, terms_off=off, weights=start)


def _basis(model: LinearModel, data_units: bool) -> Basis:
    return Basis.raw(model.exponents) if data_units else model.basis


def _numbers(text: str) -> list[float]:
    text = text.replace("−", "-").strip().strip("()[]")
    if re.fullmatch(r"[-+]?\d+,\d+", text):
        text = text.replace(",", ".")
    try:
        values = [float(word) for word in split_numbers(text)]
    except ValueError:
        values = [math.nan]
    if not values or not all(map(math.isfinite, values)):
        raise InputError("Type a number such as −2.5, or all the weights, such as −3, 1, 1.")
    return values

"""Confusion matrices and priors that a person types or pastes, and some to start from."""

import math
import re
from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats
from ..base.errors import InputError
from ..base.sentence import counted
from ..base.typed_numbers import split_numbers
from ..data.dataset import default_classes
from ..data.points import MAX_CLASSES
from .confusion import Confusion, scaled_priors

_LARGEST = 1e15  # whole numbers up to here are exact


def read_matrix(text: str, classes: tuple[str, ...] = ()) -> Confusion:
    """A square matrix of counts, rows true: "15 3 / 2 7", "[[15, 3], [2, 7]]", or a row a line.

    The names of the `classes` are used if there is one for each row.
    """
    # A semicolon ends a row only where line breaks do not: spreadsheets put it between cells.
    breaks = r"[\r\n/\]]" if len(text.strip().splitlines()) > 1 else r"[;/\]]"
    lines = [line for line in re.split(breaks, text) if split_numbers(line)]
    rows = [[_count(word) for word in split_numbers(line, len(lines))] for line in lines]
    if not rows:
        raise InputError("Type the counts with one row on each line, or like this: 15 3 / 2 7.")
    size, width = len(rows), len(rows[0])
    for position, row in enumerate(rows, start=1):
        if len(row) != width:
            raise InputError(
                f"Row {position} has {counted(len(row), 'number')}, but row 1 has {width}."
            )
    if width != size:
        raise InputError(
            "The matrix must be square, with a row and a column for each class. "
            f"This one has {counted(size, 'row')} and {counted(width, 'column')}."
        )
    if not 2 <= size <= MAX_CLASSES:
        raise InputError(f"The matrix must have 2 to {MAX_CLASSES} classes, not {size}.")
    return Confusion(np.array(rows), classes if len(classes) == size else default_classes(size))


def write_matrix(confusion: Confusion) -> str:
    """The decided counts as text that `read_matrix` and spreadsheets read."""
    return "\n".join("\t".join(f"{count:.15g}" for count in row) for row in confusion.decided)


def read_priors(text: str, classes: int) -> Floats:
    """(K,) that sum to one, from "0.9 0.1", "0,9 0,1", "90%, 10%", "9/10 1/10" or "9 : 1"."""
    words = split_numbers(re.sub(r" ?(/) ?| (%)", r"\1\2", " ".join(text.split())), classes)
    return scaled_priors([_prior(word) for word in words], classes)


def _number(text: str, word: str) -> float:
    """The value of `text`, which is part of the `word` that was typed."""
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        value = math.nan
    if math.isnan(value):
        raise InputError(f"“{word}” is not a number.")
    if abs(value) > _LARGEST:
        raise InputError(f"“{word}” is too large.")
    return value + 0.0  # adding zero turns −0 into 0


def _count(word: str) -> float:
    value = _number(word, word)
    if value < 0:
        raise InputError(f"A count cannot be negative, as “{word}” is.")
    return value


def _prior(word: str) -> float:
    if word.endswith("%"):
        return _number(word[:-1], word) / 100
    above, slash, below = word.partition("/")
    divisor = _number(below, word) if slash else 1.0
    if divisor == 0:
        raise InputError(f"“{word}” divides by zero.")
    return _number(above, word) / divisor


@dataclass(frozen=True)
class Preset:
    """A worked example. Its positive class is the first."""

    title: str
    classes: tuple[str, ...]
    text: str

    @property
    def confusion(self) -> Confusion:
        return read_matrix(self.text, self.classes)


_SIGHTS = ("person", "dog", "horse", "else")
PRESETS = {
    "dog": Preset("Dog or not", ("dog", "else"), "15 3\n2 7"),
    "iris": Preset("Iris", ("setosa", "versicolor", "virginica"), "14 1 1\n0 16 0\n0 1 15"),
    "four-training": Preset(
        "Person, dog, horse: training", _SIGHTS, "15 0 1 0\n1 20 0 3\n2 1 10 0\n1 1 0 13"
    ),
    "four-validation": Preset(
        "Person, dog, horse: validation", _SIGHTS, "8 1 0 2\n2 3 1 1\n1 0 5 0\n2 1 0 10"
    ),
}

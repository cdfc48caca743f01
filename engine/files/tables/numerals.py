"""Numbers as people write them: 1.5, 1,5, 1 234,50 €, −3, (3.00), 12%."""

import math
import re
from contextlib import suppress

import numpy as np

from ...base.arrays import Floats
from .cells import CELL_SEPARATOR, MISSING, NUMBER_MARK

_PLAIN = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_NOT_PLAIN = re.compile(r"[^0-9.eE+\-\0]")
_LONGEST = 1_000  # characters of a number that is not plain
_DIGIT = re.compile(r"\d")
_INFINITY = re.compile(r"[+\-−]?(?:inf|infinity|∞)", re.IGNORECASE)
_TYPOGRAPHY = str.maketrans("−–—‐‑‒－\xa0\u202f\u2009’", "-------   '")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_CURRENCY = re.compile(r"^([+-]?)(?:[$€£¥₹]|R\$|USD|EUR|GBP|CHF) ?| ?(?:[$€£¥₹]|USD|EUR|GBP|CHF)$")


def _pattern(mark: str, grouping: str) -> re.Pattern[str]:
    # Groups of two before the last are the Indian way.
    threes, twos = rf"(?:[{grouping} ']\d{{3}})+", rf"(?:[{grouping}]\d\d)+[{grouping}]\d{{3}}"
    grouped = rf"[1-9]\d{{0,2}}(?:{threes}|{twos})"
    fraction = rf"(?:{grouped}|\d+)(?:[{mark}]\d*)?|[{mark}]\d+"
    return re.compile(rf"[+-]?(?:{fraction})(?:[eE][+-]?\d+)?")


_PATTERNS = {"point": _pattern(".", ","), "comma": _pattern(",", ".")}
_TO_PLAIN = {"point": str.maketrans("", "", ", '"), "comma": str.maketrans(",", ".", ". '")}


def read_number(text: str, decimal: str) -> float | None:
    """The value under the decimal mark "point" or "comma"; None for a word or a gap."""
    if decimal == "point" and _PLAIN.fullmatch(text):
        return float(text)
    if len(text) > _LONGEST or not _DIGIT.search(text):
        return math.inf if _INFINITY.fullmatch(text) else None
    if text[0] == NUMBER_MARK:
        return float(text[1:])
    text = text.translate(_FULL_WIDTH).translate(_TYPOGRAPHY).removeprefix("'")
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    percent = text.endswith("%")
    text = text[:-1].rstrip() if percent else _CURRENCY.sub(r"\1", text)
    if not _PATTERNS[decimal].fullmatch(text):
        return None
    plain = text.translate(_TO_PLAIN[decimal])
    if percent:
        # Moving the exponent keeps 5.1% equal to 0.051, which dividing would not.
        return float(plain) / 100 if "e" in plain.lower() else float(plain + "e-2")
    return float(plain)


def is_number(text: str) -> bool:
    """Whether it is a number under either decimal mark."""
    return read_number(text, "point") is not None or read_number(text, "comma") is not None


def is_word(text: str) -> bool:
    return text not in MISSING and not is_number(text)


def read_numbers(pack: str, decimal: str) -> Floats:
    """The values of packed cells, NaN for a word or a gap."""
    if decimal == "point":
        plain = pack.replace(NUMBER_MARK, "")
    else:
        plain = pack if "." in pack else pack.replace(",", ".")
    if (decimal == "point" or "." not in pack) and not _NOT_PLAIN.search(plain):
        with suppress(ValueError):
            # Twice, as one pass fills only every other gap in a run of them.
            line = (
                f",{plain},".replace(CELL_SEPARATOR, ",")
                .replace(",,", ",nan,")
                .replace(",,", ",nan,")
            )
            return np.loadtxt([line[1:-1]], delimiter=",", ndmin=1)
    texts = pack.split(CELL_SEPARATOR)
    values = {text: read_number(text, decimal) for text in set(texts)}
    return np.array([values[text] for text in texts], dtype=np.float64)

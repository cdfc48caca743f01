"""Sentences for the learner, and the way that numbers are written in them."""

import math
import re
from collections.abc import Sequence

UNDEFINED = "–"


class Strong(str):
    """A part of a sentence that stands out."""


# Parts rather than markup, so that a name from a user's file can never be read as markup.
Sentence = tuple[str, ...]


def plain(sentence: Sentence) -> str:
    return "".join(sentence)


def one_line(text: str) -> str:
    """With a space for each line break, which a name from a table can hold."""
    return " ".join(text.splitlines())


def number(value: float, digits: int = 4) -> str:
    """Up to `digits` significant digits, without trailing zeros: 2.45, 1200, −3e-07."""
    if not math.isfinite(value):
        return UNDEFINED
    near = float(f"{value:.{digits}g}") + 0.0  # adding zero turns −0 into 0
    shown = max(digits, 6) if abs(near) < 1e6 else digits
    return _signed(f"{near:.{shown}g}".replace("e+0", "e").replace("e+", "e"))


def rounded(value: float) -> str:
    """Three significant digits, but no zeros in place of whole digits: 12.3, 1076, 2.5e6."""
    return number(value, len(f"{abs(value):.0f}") if 1000 <= abs(value) < 1e5 else 3)


def decimals(value: float, places: int = 3, extra: int = 0) -> str:
    """A fixed number of places (0.500), or significant digits where those would say nothing.

    Either form gets `extra` more digits.
    """
    if value != 0 and not 10.0**-places <= abs(value) < 1e5:
        return number(value, 3 + extra)
    return _signed(f"{value + 0.0:.{places + extra}f}")


def contrasted(first: float, second: float, places: int = 3) -> tuple[str, str]:
    """Both as `decimals`, with as many more digits as show that they differ: 0.0069, 0.0070.

    Numbers that agree to about 15 digits are written alike, with no extra digits.
    """
    for extra in range(13):
        one, other = decimals(first, places, extra), decimals(second, places, extra)
        if _read(one) != _read(other):
            return one, other
    return decimals(first, places), decimals(second, places)


def percent(share: float | None, places: int = 1) -> str:
    return UNDEFINED if share is None or math.isnan(share) else _percent(share, places)


def _percent(share: float, places: int) -> str:
    return _signed(f"{round(100 * share, places) + 0.0:.{places}f}%")


def counted(count: float, noun: str, plural: str | None = None) -> str:
    """1 point, 1,200 points, 2.5 points."""
    return f"{amount(count)} {noun if amount(count) == '1' else plural or noun + 's'}"


def amount(count: float) -> str:
    """A count, which soft labels can make fractional."""
    return f"{count:,.2f}".rstrip("0").rstrip(".")


def without_unit(name: str) -> str:
    """Shortens "petal width (cm)" to "petal width", but leaves "log(x)" as it is."""
    return re.sub(r"(?<=\S)(\s+\([^()]*\)|\s*\[[^\[\]]*\])\s*$", "", name)


def feature_labels(features: Sequence[str]) -> list[str]:
    """Each name on one line, and without its unit unless two names would then be the same."""
    names = [one_line(name) for name in features]
    short = [without_unit(name) for name in names]
    return short if len(set(short)) == len(short) else names


def subscript(count: int) -> str:
    return str(count).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def _read(text: str) -> float:
    return float(text.replace(UNDEFINED, "nan").replace("−", "-"))


def _signed(text: str) -> str:
    return "−" + text[1:] if text.startswith("-") else text

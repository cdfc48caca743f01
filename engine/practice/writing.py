"""Numbers, sums and tables as LaTeX, for the text of questions."""

from collections.abc import Iterable, Sequence
from typing import SupportsFloat

CELL_BREAK = r" & \quad "  # a matrix alone sets its columns too close


def tex(value: float, places: int = 3) -> str:
    """Rounded to `places`, unless one more place writes it exactly: 0.731, 0.3125, -2."""
    if _is_exact(value, places):
        return f"{round(value, places + 1) + 0.0:.{places + 1}f}".rstrip("0").rstrip(".")
    return f"{round(value, places) + 0.0:.{places}f}"


def equals(value: float, places: int = 3) -> str:
    """The end of a calculation: = 0.5, or ≈ 0.731."""
    return ("= " if _is_exact(value, places) else r"\approx ") + _signed(tex(value, places))


def _signed(number: str) -> str:
    """In braces if negative, or its sign would be spaced as a subtraction."""
    return f"{{{number}}}" if number.startswith("-") else number


def _is_exact(value: float, places: int) -> bool:
    return bool(abs(value - round(value, places + 1)) < 1e-11)


def factor(value: float) -> str:
    """In brackets if it is negative."""
    return f"({tex(value)})" if value < 0 else tex(value)


def frac(above: float | str, below: float | str) -> str:
    return rf"\dfrac{{{_cell(above)}}}{{{_cell(below)}}}"


def quotient(above: float, below: float) -> str:
    """The fraction, and what it comes to."""
    return f"{frac(above, below)} {equals(above / below)}"


def added(values: Iterable[float]) -> str:
    """1 + 2 - 3."""
    return " + ".join(map(tex, values)).replace("+ -", "- ")


def products(first: Iterable[float], second: Iterable[float]) -> str:
    """2 · 3 + (-1) · 4."""
    return " + ".join(rf"{factor(a)} \cdot {factor(b)}" for a, b in zip(first, second, strict=True))


def polynomial(weights: Iterable[float], terms: Sequence[str] = ("", "x_1", "x_2")) -> str:
    """-3 + x_1 - 2 x_2, without the terms whose weight is zero."""
    parts = []
    for weight, term in zip(weights, terms, strict=True):
        size = "" if term and abs(weight) == 1 else tex(abs(weight))
        if weight:
            parts.append(("- " if weight < 0 else "+ ") + f"{size} {term}".strip())
    text = " ".join(parts).removeprefix("+ ")
    return ("-" + text[2:] if text.startswith("- ") else text) or "0"


def point(values: Iterable[float]) -> str:
    return "(" + ", ".join(map(tex, values)) + ")"


def listed(values: Iterable[float]) -> str:
    """Markup: each number is a formula of its own, so that the line can break."""
    return ", ".join(f"${tex(value)}$" for value in values)


def word(text: str) -> str:
    return rf"\text{{{text}}}"


def words(*texts: str) -> list[str]:
    return [word(text) for text in texts]


def table(*rows: Iterable[object]) -> str:
    """Markup: a displayed table."""
    lines = r" \\ ".join(CELL_BREAK.join(map(_cell, row)) for row in rows)
    return f"\n\n$$\\begin{{matrix}} {lines} \\end{{matrix}}$$\n\n"


def _cell(value: object) -> str:
    return _signed(tex(float(value))) if isinstance(value, SupportsFloat) else str(value)

"""Tables in plain text, for reports."""

import re
import unicodedata
from collections.abc import Sequence

from .sentence import UNDEFINED, decimals, number

Lines = list[str]
Row = Sequence[str]

WIDTH = 96


def cell_number(value: float | None, digits: int = 4) -> str:
    return UNDEFINED if value is None else number(value, digits)


def cell_score(value: float | None) -> str:
    return UNDEFINED if value is None else decimals(value, 4)


def table(rows: Sequence[Row]) -> Lines:
    """The first column is set to the left and the others to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        rest = [gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True)]
        lines.append("  ".join([row[0] + gaps[0], *rest]))
    return lines


def _width(text: str) -> int:
    """In a terminal, an East Asian character takes two places and an accent none."""
    if text.isascii():
        return len(text)
    return len(text) + sum(
        -1 if unicodedata.combining(each) else unicodedata.east_asian_width(each) in "WF"
        for each in re.findall(r"[^ -~]", text.lstrip())
    )

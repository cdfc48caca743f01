"""Columns of numbers, text or dates in memory, by the rules that hold for a table's columns."""

from collections import Counter
from contextlib import suppress
from datetime import date, datetime, time
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Floats
from ..base.errors import InputError
from ..data.column_types import DATE, MAX_LEVELS, NUMBER, ColumnType, days_of
from ..files.tables.dates import is_date, read_date
from ..files.tables.levels import too_many_levels
from ..files.tables.phrases import quoted
from ..files.tables.word_tables import has_open_level
from .columns import is_gap, numbers_in


def type_of(cells: NDArray[Any], name: str) -> ColumnType:
    if cells.dtype.kind not in "OUT":
        return DATE if cells.dtype.kind == "M" else NUMBER
    filled = [cell for cell in cells.tolist() if not is_gap(cell)]
    if any(isinstance(cell, date | np.datetime64) for cell in filled):
        return DATE
    if not any(isinstance(cell, str) for cell in filled):
        return NUMBER
    counts = Counter(map(_level, filled))
    words = [text for text in counts if not _is_float(text)]
    if 2 * sum(counts[text] for text in words) < len(filled) and not has_open_level(counts):
        return NUMBER
    if 2 * sum(map(is_date, words[:20])) > len(words[:20]):
        return DATE
    if len(counts) > MAX_LEVELS:
        raise too_many_levels(name, f"{len(counts):,}")
    return ColumnType(tuple(sorted(counts)))


def values_of(cells: NDArray[Any], kind: ColumnType, name: str) -> Floats:
    """(n,) numbers, days or indexes of levels, with NaN for a gap."""
    if kind == NUMBER:
        return numbers_in(cells, f"The column {quoted(name)}")
    if kind.date and cells.dtype.kind == "M":
        since = cells.astype("datetime64[ms]") - np.datetime64(0, "ms")
        return np.asarray(since / np.timedelta64(1, "D"))
    known: dict[tuple[type, Any], float] = {}
    values = np.empty(len(cells))
    for row, cell in enumerate(cells.tolist()):
        key = type(cell), str(cell)
        if key not in known:
            known[key] = np.nan if is_gap(cell) else _value(cell, kind, name)
        values[row] = known[key]
    return values


def _value(cell: Any, kind: ColumnType, name: str) -> float:
    if kind.levels:
        return kind.read(_level(cell), name)
    if isinstance(cell, date):
        return days_of(cell if isinstance(cell, datetime) else datetime.combine(cell, time()))
    text = str(cell).strip()
    day_first, month_first = read_date(text)
    if day_first == month_first:
        return day_first
    if is_date(text):
        raise InputError(
            f"The dates in {quoted(name)}, such as {quoted(text)}, could have the day or the month "
            "first. Convert them to dates, or write them as 2024-01-31."
        )
    raise InputError(f"{quoted(name)} needs a date such as 2024-01-31, not {quoted(text)}.")


def _level(cell: object) -> str:
    return normalize("NFC", str(cell).strip())


def _is_float(text: str) -> bool:
    with suppress(ValueError):
        float(text)
        return True
    return False

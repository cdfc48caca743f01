"""The ticks of a column's axis: round numbers, the names of levels, or dates."""

import math
from datetime import datetime

from engine.data.column_types import ColumnType, days_of, write_date
from gui.style.ticks import ticks

_YEAR, _MONTH, _MINUTE = 365.25, 30.44, 1 / 1440  # in days
_FIRST, _LAST = days_of(datetime(1, 1, 1)), days_of(datetime(9999, 12, 31))
_MINUTES = (1, 5, 15, 30, 60, 180, 360, 720, 1440, 2 * 1440, 7 * 1440, 14 * 1440)


def column_ticks(kind: ColumnType, low: float, high: float, most: float) -> list[tuple[float, str]]:
    """Every level in the range, or at most about `most` numbers or dates."""
    if kind.levels:
        return [(float(at), name) for at, name in enumerate(kind.levels) if low <= at <= high]
    if kind.date:
        return _date_ticks(max(low, _FIRST), min(high, _LAST), max(most, 1.5))
    return ticks(low, high, most)


def _date_ticks(low: float, high: float, most: float) -> list[tuple[float, str]]:
    """At the starts of years or of months, or else every few days, hours or minutes."""
    least = (high - low) / most
    if least <= 0:
        return []
    if minutes := next((each for each in _MINUTES if each * _MINUTE >= least), None):
        step = minutes * _MINUTE
        indexes = range(math.ceil(low / step), math.floor(high / step) + 1)
        return [(index * step, write_date(index * step)) for index in indexes]
    first, last = (int(write_date(each)[:4]) for each in (low, high))
    if months := next((each for each in (1, 2, 3, 6) if each * _MONTH >= least), None):
        starts = [
            (year, month) for year in range(first, last + 1) for month in range(1, 13, months)
        ]
    else:
        years = ticks(first, last + 1, (last + 1 - first) * _YEAR / least, whole=True)
        starts = [(round(year), 1) for year, _ in years if 1 <= year <= last]
    days = (days_of(datetime(year, month, 1)) for year, month in starts)
    return [(day, write_date(day)[: 7 if months else 4]) for day in days if low <= day <= high]

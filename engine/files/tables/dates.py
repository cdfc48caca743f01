"""Dates as people write them: 2024-01-31, 31.01.2024, 1/31/24 2:30 PM, 31 Jan 2024, 2024-01."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import islice

import numpy as np

from ...base.arrays import Floats
from ...base.work import Work
from ...data.column_types import days_of
from .cells import CELL_SEPARATOR, MISSING, PackedCells

ORDERS = ("day-first", "month-first")

_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:n]: month for month, name in enumerate(_NAMES.split(), 1) for n in (3, 4, 9)}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY, _NAME = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<name>[a-z]{3,9})\.?"
_TIME = (
    r"(?:(?:t|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>[0-5]\d(?:[.,]\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt)?(?P<zone>[+-]\d\d(?::?\d\d)?)?)?"
)
# In the second and third forms, `first` and `other` are the day and the month in either order.
_FORMS = [
    re.compile(_WEEKDAY + form + _TIME, re.ASCII)
    for form in (
        r"(?P<year>\d{4})(?:[-/年]|\. ?)(?P<month>\d\d?)(?:[-/月]|\. ?)(?P<day>\d\d?)[日.]?",
        r"(?P<first>\d\d?)(?P<mark>[-/]|\. ?)(?P<other>\d\d?)(?P=mark)(?P<year>\d{4})",
        r"(?P<first>\d\d|\d(?=/))(?P<mark>[-/.])(?P<other>\d\d|\d(?=/))(?P=mark)(?P<year>\d\d)",
        rf"{_DAY}[- /]?{_NAME},?[- /]?(?P<year>\d{{4}}|\d\d)",
        rf"{_NAME}[- ]{_DAY},?[- ](?P<year>\d{{4}})",
        rf"{_NAME}[- ](?P<year>\d{{4}})",
        r"(?P<year>[12]\d{3})[-/](?P<month>\d\d)",
        r"(?P<month>\d\d?)/(?P<year>[12]\d{3})",
    )
]
_ISO = re.compile(r"(?:(?:[1-9]\d{3}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?)?\0)*+", re.ASCII)
_LONGEST = 50
_SAMPLE = 20
_PER_YIELD = 400


@dataclass(frozen=True, eq=False)
class DateReadings:
    """(rows,) days since 1970 if the day comes first, and if the month does; NaN for no date."""

    day_first: Floats
    month_first: Floats

    def read(self, order: str) -> Floats:
        return self.day_first if order == "day-first" else self.month_first

    @property
    def count(self) -> int:
        return int(np.count_nonzero(~np.isnan(self.day_first) | ~np.isnan(self.month_first)))

    @property
    def orders(self) -> set[str]:
        """Each order that some cell needs, as 31/01/2024 needs the day first."""
        no_day, no_month = np.isnan(self.day_first), np.isnan(self.month_first)
        needed = (no_month & ~no_day).any(), (no_day & ~no_month).any()
        return {order for order, found in zip(ORDERS, needed, strict=True) if found}

    @property
    def doubtful_row(self) -> int | None:
        """The first row with two different readings, or else the first with only one."""
        for differs in (
            np.abs(self.day_first - self.month_first) > 0,
            np.isnan(self.day_first) != np.isnan(self.month_first),
        ):
            if differs.any():
                return int(differs.argmax())
        return None


def is_date(text: str) -> bool:
    return not all(map(math.isnan, read_date(text)))


def has_short_year(text: str) -> bool:
    return len(_parts(text).get("year", "")) == 2


def read_dates(cells: PackedCells) -> Work[DateReadings | None]:
    """None unless most of the first cells that hold anything are dates."""
    sample: list[str] = []
    for _, pack in cells.packs():
        filled = (text for text in pack.split(CELL_SEPARATOR) if text not in MISSING)
        sample += islice(filled, _SAMPLE)
        if len(sample) >= _SAMPLE:
            break
        yield
    if not sample or 2 * sum(map(is_date, sample)) < len(sample):
        return None
    days = np.empty((2, len(cells)))
    for start, pack in cells.packs():
        texts = pack.split(CELL_SEPARATOR)
        days[:, start : start + len(texts)] = yield from _read_pack(pack, texts)
        yield
    return DateReadings(days[0], days[1])


def _read_pack(pack: str, texts: list[str]) -> Work[Floats]:
    if _ISO.fullmatch(pack + CELL_SEPARATOR):
        with suppress(ValueError):
            since = np.array(texts, "datetime64[s]") - np.datetime64(0, "s")
            return np.asarray(since / np.timedelta64(1, "D"))
    pairs: list[tuple[float, float]] = []
    for start in range(0, len(texts), _PER_YIELD):
        pairs += map(read_date, texts[start : start + _PER_YIELD])
        yield
    return np.array(pairs).T


def read_date(text: str) -> tuple[float, float]:
    """Days since 1970 if the day comes first, and if the month does. NaN where it is no date."""
    return _read_date(text) if len(text) <= _LONGEST else (math.nan, math.nan)


@lru_cache(maxsize=20_000)
def _read_date(text: str) -> tuple[float, float]:
    parts = _parts(text)
    if not parts:
        return math.nan, math.nan
    if "first" in parts:
        first, other = int(parts["first"]), int(parts["other"])
        return _days(parts, other, first), _days(parts, first, other)
    month = _MONTHS.get(parts["name"], 0) if "name" in parts else int(parts["month"])
    days = _days(parts, month, int(parts.get("day", 1)))
    return days, days


def _parts(text: str) -> dict[str, str]:
    text = " ".join(text.lower().split()).removeprefix("'")
    for form in _FORMS:
        if found := form.fullmatch(text):
            return found.groupdict("")
    return {}


def _days(parts: dict[str, str], month: int, day: int) -> float:
    year, hour = int(parts["year"]), int(parts["hour"] or 0)
    if len(parts["year"]) == 2:
        year += 1900 if year >= 69 else 2000  # the rule of POSIX
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"] == "pm" else 0)
    try:
        moment = datetime(year, month, day, hour, int(parts["minute"] or 0))
        moment += timedelta(seconds=float(parts["second"].replace(",", ".") or 0))
        if zone := parts["zone"].replace(":", ""):
            moment -= timedelta(hours=int(zone[:3]), minutes=int(zone[0] + (zone[3:] or "0")))
    except (ValueError, OverflowError):
        return math.nan
    return days_of(moment)

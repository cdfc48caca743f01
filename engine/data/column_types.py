"""What the numbers in a column stand for: themselves, dates, or the levels of a text column."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import numpy as np

from ..base.arrays import Floats
from ..base.errors import InputError
from ..base.sentence import UNDEFINED, number

MAX_LEVELS = 50

_EPOCH = datetime(1970, 1, 1)
_MILLISECONDS = 86_400_000  # in a day


@dataclass(frozen=True)
class ColumnType:
    """A text column holds indexes into its sorted `levels`, and a date column days since 1970."""

    levels: tuple[str, ...] = ()
    date: bool = False

    def write(self, value: float, digits: int = 4) -> str:
        """Such as 2.45, sun or 1958-07-01. A value between two levels counts as the nearer."""
        if self.levels:
            return self.levels[min(max(round(value), 0), len(self.levels) - 1)]
        return write_date(value) if self.date else number(value, digits)

    def nearest(self, values: Floats) -> Floats:
        """The nearest levels, or the nearest dates that can be written."""
        if self.levels:
            return np.asarray(values.round().clip(0, len(self.levels) - 1) + 0.0)
        if not self.date:
            return values
        within = values.clip(days_of(datetime.min), days_of(datetime(9999, 12, 31)))
        return np.asarray((within * _MILLISECONDS).round() / _MILLISECONDS)

    def read(self, text: str, column: str) -> float:
        """The value of a level, an ISO date or a number. The error names the column."""
        if self.levels:
            if text not in self.levels:
                known = ", ".join(self.levels)
                raise InputError(f"“{text}” is not a level of “{column}”, which has {known}.")
            return float(self.levels.index(text))
        try:
            return (
                days_of(datetime.fromisoformat(text))
                if self.date
                else float(text.replace("−", "-"))
            )
        except (ValueError, OverflowError):
            wanted = "a date such as 2024-01-31" if self.date else "a number"
            raise InputError(f"“{column}” needs {wanted}, not “{text}”.") from None


NUMBER, DATE = ColumnType(), ColumnType(date=True)


def days_of(moment: datetime) -> float:
    """Days since 1970-01-01, to the millisecond. A time with a zone counts as its time in UTC."""
    if moment.tzinfo is not None:
        moment = moment.astimezone(UTC).replace(tzinfo=None)
    return round((moment - _EPOCH) / timedelta(milliseconds=1)) / _MILLISECONDS


def write_date(days: float) -> str:
    """In ISO form, with the time to the millisecond unless it is midnight."""
    try:
        moment = _EPOCH + timedelta(milliseconds=round(days * _MILLISECONDS))
    except (OverflowError, ValueError):
        return UNDEFINED
    precision = "milliseconds" if moment.microsecond else "seconds" if moment.second else "minutes"
    return moment.isoformat(" ", precision).removesuffix(" 00:00")

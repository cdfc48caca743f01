"""From a column to the type and the values that a data set holds for it."""

from unicodedata import normalize

import numpy as np

from ...base.arrays import Floats
from ...base.errors import InputError
from ...data.column_types import DATE, MAX_LEVELS, NUMBER, ColumnType
from .phrases import quoted
from .table import TableColumn


def fits_as_feature(column: TableColumn) -> bool:
    """False for text with no levels, or with too many."""
    return column.kind != "text" or 0 < len(_levels(column)) <= MAX_LEVELS


def too_many_levels(name: str, count: str) -> InputError:
    return InputError(
        f"{quoted(name)} cannot be a feature: it is text with {count} different values, and there "
        f"can be at most {MAX_LEVELS} levels."
    )


def feature_type(column: TableColumn) -> ColumnType:
    if column.kind == "text":
        return ColumnType(_levels(column))
    return DATE if column.kind == "date" else NUMBER


def feature_values(column: TableColumn) -> Floats:
    """(rows,) numbers, days or indexes of levels; NaN where there is none."""
    if column.kind != "text":
        return column.values
    indexes = map(_levels(column).index, _names(column))
    return np.asarray(np.array([*indexes, np.nan])[column.codes])


def _levels(column: TableColumn) -> tuple[str, ...]:
    """Sorted, after those that an export recorded."""
    recorded = column.levels or ()
    return (*recorded, *sorted(set(_names(column)).difference(recorded)))


def _names(column: TableColumn) -> list[str]:
    """The two Unicode spellings of é are one level, except in an export."""
    exported = column.levels is not None
    return [label if exported else normalize("NFC", label) for label in column.labels or ()]

"""Points as an ordinary CSV that reads back unchanged."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ...base.arrays import Floats
from ...data.column_types import NUMBER, ColumnType
from ...data.dataset import Dataset
from ...data.points import Set
from .protection import protect
from .record import SET_COLUMN, record, share_name

_BLOCK = 200  # rows at a time, so that an export in the background lets the window run
_NEEDS_QUOTES = re.compile(r'[,"\r\n]')


def points_csv(data: Dataset, extra: Mapping[str, Sequence[str] | Floats]) -> str:
    """Every column, the target, any soft labels' shares, the set, and then the extra columns.

    An extra column has a value for each of `data.points`; it is empty in rows that are no point.
    """
    shares = [] if data.soft is None else [share_name(label) for label in data.classes]
    names = [*data.columns, data.target, *shares, SET_COLUMN, *extra]
    columns = [*data.table.T]
    columns.append(_texts(data.classes)[data.y.astype(np.intp)] if data.classes else data.y)
    columns += [] if data.soft is None else [*data.soft.T]
    columns.append(_texts([each.label for each in Set])[data.sets])
    columns += [_by_row(values, data) for values in extra.values()]
    types = [*map(_as_written, data.types)]
    types += [NUMBER] * (len(columns) - len(types))

    parts = [",".join(map(_field, [*map(protect, names), record(data)])) + "\n"]
    for start in range(0, len(data.y), _BLOCK):
        block = [
            _cells(column[start : start + _BLOCK], kind)
            for column, kind in zip(columns, types, strict=True)
        ]
        parts.append("".join(",".join(row) + ",\n" for row in zip(*block, strict=True)))
    return "".join(parts)


def _field(text: str) -> str:
    """Python's own writer leaves a carriage return bare when lines end in a line feed."""
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _texts(names: Sequence[str]) -> np.ndarray:
    protected = {name: name and _field(protect(name)) for name in set(names)}
    return np.array([protected[name] for name in names], dtype=object)


def _by_row(values: Sequence[str] | Floats, data: Dataset) -> np.ndarray:
    if len(values) != len(data.rows):
        raise ValueError("An extra column needs one value for each point.")
    numeric = isinstance(values, np.ndarray) and values.dtype.kind in "fiu"
    column = np.full(len(data.y), np.nan) if numeric else np.full(len(data.y), "", dtype=object)
    column[data.rows] = values if numeric else _texts([str(value) for value in values])
    return column


def _as_written(kind: ColumnType) -> ColumnType:
    return replace(kind, levels=tuple(_texts(kind.levels)))


def _cells(column: np.ndarray, kind: ColumnType) -> list[str]:
    """A float is printed with the fewest digits that give it back exactly."""
    if kind != NUMBER:
        return ["" if math.isnan(value) else kind.write(value) for value in column.tolist()]
    cells = column.astype(object)
    if column.dtype != object:
        cells[np.isnan(column)] = ""
    return list(map(str, cells))

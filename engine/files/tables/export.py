"""Points as an ordinary CSV that reads back unchanged."""

import csv
import io
from collections.abc import Mapping, Sequence

import numpy as np

from ...arrays import Floats
from ...data.dataset import Dataset
from ...data.points import Set
from .protection import protect
from .record import SET_COLUMN, record, share_name

_BLOCK = 10_000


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

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*map(protect, names), record(data)])
    for start in range(0, len(data.y), _BLOCK):
        block = [_cells(column[start : start + _BLOCK]) for column in columns]
        writer.writerows(zip(*block, [""] * len(block[0]), strict=True))
    return text.getvalue()


def _texts(names: Sequence[str]) -> np.ndarray:
    protected = {name: name and protect(name) for name in set(names)}
    return np.array([protected[name] for name in names], dtype=object)


def _by_row(values: Sequence[str] | Floats, data: Dataset) -> np.ndarray:
    if len(values) != len(data.rows):
        raise ValueError("An extra column needs one value for each point.")
    numeric = isinstance(values, np.ndarray) and values.dtype.kind in "fiu"
    column = np.full(len(data.y), np.nan) if numeric else np.full(len(data.y), "", dtype=object)
    column[data.rows] = values if numeric else _texts([str(value) for value in values])
    return column


def _cells(column: np.ndarray) -> list[object]:
    """The writer prints a float with the fewest digits that give it back exactly."""
    cells = column.astype(object)
    if column.dtype != object:
        cells[np.isnan(column)] = ""
    return list(cells)

"""Points as a lesson lists them: the features, the label, and perhaps the set."""

import numpy as np

from ..base.arrays import Floats
from ..base.errors import InputError, unknown
from ..base.measures import index_among
from ..base.work import Work
from ..data.dataset import Dataset, default_columns
from ..data.points import Set
from ..data.sets import Shares
from .field_errors import field
from .format import Change, Row
from .state import point_index

_SETS = {each.label: each for each in Set}
_MOST_ROWS = 2000
_LARGEST = 1e100


def listed(change: Change) -> Work[Dataset]:
    classes, columns = change.classes or (), change.columns or default_columns(2)
    if len(classes) == 1 or len(set(classes)) < len(classes):
        with field("classes"):
            raise InputError("Give two or more different classes, or none for regression.")
    table = np.empty((0, len(columns)))
    data = Dataset.of(table, np.empty(0), classes, columns, target=change.target)
    with field("points"):
        return (yield from _with_rows(data, change.points or ()))


def edited(data: Dataset, change: Change) -> Work[Dataset]:
    with field("move"):
        for move in change.move:
            data = _placed(data, point_index(data, move.point), move.to)
            yield
    with field("remove"):
        if change.remove:
            data = data.removed(np.array([point_index(data, each) for each in change.remove]))
    with field("add"):
        return (yield from _with_rows(data, change.add))


def with_axes(data: Dataset, names: tuple[str, ...]) -> Dataset:
    axes = tuple(index_among(data.columns, name, "column") for name in names)
    if len(axes) > 2 and len(set(axes)) < len(axes):
        raise InputError("Name each column once.")
    return data.with_axes(axes)


def finite(values: tuple[object, ...]) -> Floats:
    if not all(isinstance(value, int | float) and abs(value) <= _LARGEST for value in values):
        raise InputError(f"{list(values)} must be finite numbers.")
    return np.array(values, dtype=np.float64)


def _with_rows(data: Dataset, rows: tuple[Row, ...]) -> Work[Dataset]:
    if len(rows) > _MOST_ROWS:
        raise InputError(f"At most {_MOST_ROWS} points can be listed. Store a snapshot instead.")
    width = len(data.axes)
    for number, row in enumerate(rows, start=1):
        if len(row) <= width:
            raise InputError(
                f"Row {number} needs a number for each of {width} columns, then a label."
            )
        data = data.added(np.zeros((1, width)), 0, Shares(0, 0))
        data = _placed(data, len(data.points) - 1, row)
        yield
    return data


def _placed(data: Dataset, index: int, row: Row) -> Dataset:
    width = len(data.axes)
    if not width <= len(row) <= width + 2:
        raise InputError(f"{list(row)} should be {width} coordinates, a label and perhaps a set.")
    data = data.moved(index, finite(row[:width]))
    for label in row[width : width + 1]:
        if not data.classes:
            data = data.relabelled(index, float(finite((label,))[0]))
        elif not isinstance(label, tuple):
            data = data.relabelled(index, index_among(data.classes, label))
        elif len(label) == len(data.classes):
            data = data.with_soft_label(index, finite(label))
        else:
            raise InputError(f"A soft label needs {len(data.classes)} shares, one for each class.")
    for which in row[width + 1 :]:
        if not isinstance(which, str) or which not in _SETS:
            raise unknown("set", which, _SETS)
        data = data.reassigned(index, _SETS[which])
    return data

"""A data set as a scene file holds it: names, then one row of the table a line."""

import re
from dataclasses import replace
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from ..base.arrays import Floats, Ints
from ..base.errors import InputError
from ..base.work import stop_if_cancelled
from ..data.column_types import DATE, MAX_LEVELS, NUMBER, ColumnType
from ..data.dataset import Dataset
from ..data.points import MAX_CLASSES, Set
from .json_layout import JsonLines

_SETS = {each.label: each.value for each in Set}
_TYPES = {"number": NUMBER, "date": DATE}
_BLOCK = 200  # rows at a time, so that a worker thread does not hold the GIL for long


class Row(
    msgspec.Struct, array_like=True, omit_defaults=True, forbid_unknown_fields=True, gc=False
):
    """[[x, …], y, set], with the label's distribution last where labels are soft."""

    x: msgspec.Raw  # decoded a block of rows at a time, to save memory
    y: float
    set: Literal["training", "validation", "test"]
    soft: tuple[float, ...] | None = None

    def __post_init__(self) -> None:
        """Running Python code for each row also lets other threads have the GIL."""
        stop_if_cancelled()


Levels = Annotated[tuple[str, ...], msgspec.Meta(min_length=1, max_length=MAX_LEVELS)]


class StoredData(msgspec.Struct, forbid_unknown_fields=True):
    columns: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    axes: Annotated[tuple[int, ...], msgspec.Meta(min_length=1)]
    target: str
    classes: Annotated[tuple[str, ...], msgspec.Meta(max_length=MAX_CLASSES)]
    rows: list[Row]
    types: tuple[Literal["number", "date"] | Levels, ...] = ()
    also: tuple[int, ...] = ()
    output: int = 0


def store(data: Dataset) -> dict[str, Any]:
    """The fields of `StoredData`, ready to be laid out."""
    blocks = (slice(start, start + _BLOCK) for start in range(0, len(data.y), _BLOCK))
    types = [kind.levels or ("date" if kind.date else "number") for kind in data.types]
    return {
        "columns": data.columns,
        **({"types": types} if types else {}),
        "axes": [int(axis) for axis in data.axes],
        "target": data.target,
        **({"also": list(map(int, data.also)), "output": data.output} if data.also else {}),
        "classes": data.classes,
        "rows": JsonLines(line for block in blocks for line in _lines(data, block)),
    }


def _lines(data: Dataset, rows: slice) -> list[str]:
    names = list(_SETS)
    parts = [
        data.table[rows].tolist(),
        (data.y[rows].astype(np.intp) if data.classes else data.y[rows]).tolist(),
        [names[which] for which in data.sets[rows].tolist()],
    ]
    if data.soft is not None:
        parts.append(data.soft[rows].tolist())
    lines = msgspec.json.Encoder().encode_lines(zip(*parts, strict=True))  # writes NaN as null
    return lines.decode().replace(",", ", ").splitlines()


def restore(stored: StoredData) -> Dataset:
    """Build the data set, using up the rows. A fault raises InputError, with a clause for it."""
    width, rows = len(stored.columns), stored.rows
    if not all(0 <= axis < width for axis in stored.axes):
        raise InputError(f"an axis is not among its {width} columns")
    if not all(0 <= each < width for each in stored.also):
        raise InputError(f"a target is not among its {width} columns")
    if not 0 <= stored.output <= len(stored.also):
        raise InputError("the target that it shows does not exist")
    if len(stored.axes) > max(width, 2):
        raise InputError("it has more axes than columns")
    if len(stored.classes) == 1:
        raise InputError("a classifier needs at least two classes")
    if len(set(stored.classes)) < len(stored.classes):
        raise InputError("two classes have the same name")
    count = len(stored.classes)
    starts = range(0, max(len(rows), 1), _BLOCK)
    rows.reverse()
    blocks = [_arrays(_popped(rows), start, width, count) for start in starts]
    table, y, sets, soft, given = map(np.concatenate, zip(*blocks, strict=True))
    if count:
        _require(np.isin(y, range(count)), f"has a class that is not from 0 to {count - 1}")
    data = Dataset(
        table=table,
        columns=stored.columns,
        axes=stored.axes,
        target=stored.target,
        y=y,
        classes=stored.classes,
        sets=sets,
        soft=_checked_shares(soft, y) if given.any() else None,
        types=_checked_types(stored, table),
    )
    return replace(data.with_targets(stored.also), output=stored.output) if stored.also else data


def _checked_types(stored: StoredData, table: Floats) -> tuple[ColumnType, ...]:
    if len(stored.types) not in (0, len(stored.columns)):
        raise InputError("it does not have one type for each column")
    types = tuple(_TYPES[t] if isinstance(t, str) else ColumnType(t) for t in stored.types)
    for name, kind, values in zip(stored.columns, types, table.T, strict=False):
        if len(set(kind.levels)) < len(kind.levels):
            raise InputError(f"two levels of “{name}” have the same name")
        if kind.levels:
            known = np.isnan(values) | np.isin(values, range(len(kind.levels)))
            _require(known, f"has a value that is no level of “{name}”")
    return types


def _popped(rows: list[Row]) -> list[Row]:
    """The last block, from the end. Freeing a million rows at once would hold the GIL."""
    stop_if_cancelled()
    return [rows.pop() for _ in rows[-_BLOCK:]]


def _values(rows: list[Row], start: int) -> list[list[float | None]]:
    try:
        text = b"[%b]" % b",".join([row.x for row in rows])
        return msgspec.json.decode(text, type=list[list[float | None]])
    except msgspec.ValidationError as error:
        cause = re.sub(r"`\$\[(\d+)", lambda at: f"`rows[{start + int(at[1])}][0", str(error))
        raise InputError(cause) from error


def _arrays(
    rows: list[Row], start: int, width: int, classes: int
) -> tuple[Floats, Floats, Ints, Floats, Ints]:
    """Values, targets, sets, shares (NaN unless one for each class), and which rows have shares."""
    values = _values(rows, start)
    _require([len(each) == width for each in values], f"does not have {width} values", start)
    given = np.array([row.soft is not None for row in rows], dtype=np.intp)
    soft = np.full((len(rows), classes), np.nan)
    for index in np.flatnonzero(given).tolist():
        if len(rows[index].soft or ()) == classes:
            soft[index] = rows[index].soft
    return (
        np.array(values, dtype=np.float64).reshape(len(rows), width),
        np.array([row.y for row in rows], dtype=np.float64),
        np.array([_SETS[row.set] for row in rows], dtype=np.intp),
        soft,
        given,
    )


def same_data(one: Dataset, other: Dataset) -> bool:
    def names(data: Dataset) -> tuple[object, ...]:
        return data.columns, data.types, data.axes, data.targets, data.output, data.classes

    def numbers(data: Dataset) -> list[bytes | None]:
        arrays = data.table, data.y, data.sets, data.soft
        return [None if array is None else array.tobytes() for array in arrays]

    return one is other or (names(one) == names(other) and numbers(one) == numbers(other))


def _checked_shares(soft: Floats, y: Floats) -> Floats:
    if not soft.shape[1]:
        raise InputError("it has soft labels but no classes")
    _require(~np.isnan(soft).any(axis=1), "lacks a share for each class")
    _require(((soft >= 0) & (soft <= 1)).all(axis=1), "has a share that is not from 0 to 1")
    _require(abs(soft.sum(axis=1) - 1) < 1e-6, "has shares that do not sum to one")
    own = soft[np.arange(len(y)), y.astype(np.intp)]
    _require(own == soft.max(axis=1), "has a class that is not its likeliest")
    return soft


def _require(valid: Any, fault: str, start: int = 0) -> None:
    """Raise for the first row where `valid` is false. `start` is the index of its first row."""
    if not np.all(valid):
        raise InputError(f"row {start + int(np.argmin(valid)) + 1} {fault}")

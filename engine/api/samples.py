"""From features and targets in memory to a scene, by the rules that hold for a table."""

from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..base.arrays import Floats, Mask
from ..base.errors import InputError
from ..base.sentence import counted, subscript
from ..data.column_types import NUMBER, ColumnType
from ..data.dataset import Dataset, default_columns
from ..data.points import MAX_CLASSES
from ..files.tables.guessing import task_for
from ..files.tables.limits import check_columns, check_rows
from ..files.tables.phrases import listed, quoted
from ..training.scene import Scene
from .columns import cells_of, flat_columns, is_gap, named_columns, numbers_in
from .keywords import TABLE_KEYWORDS, Given
from .source import Note, Source
from .typed_columns import type_of, values_of

# The classes as the caller wrote them, in order.
Labels = NDArray[Any]

_INFINITE = (np.inf, -np.inf)


def array_source(features: Any, y: Any, given: Given, note: Note) -> tuple[Source, Labels | None]:
    if y is None:
        raise InputError(
            "The source is not a path or an example's name, so it needs its targets: "
            "train(features, y)."
        )
    for name in ("x", "target", "also_target", *TABLE_KEYWORDS):
        if name in given:
            raise InputError(f"{name}= is for a file. With arrays, pass just the features and y.")
    table, columns, types = _table(features)
    (target, cells), *others = _targets(y, len(table), given.get("task"))
    if others:
        note(f"Took the {1 + len(others)} columns of y as the targets of one regression.")
        table = np.column_stack([table, *(numbers_in(each, "y") for _, each in others)])
    used = np.isfinite(table).all(axis=1) & _usable(cells)
    if not used.any():
        raise InputError("No row can be used: each has a missing or infinite value.")
    if dropped := np.flatnonzero(~used).tolist():
        rows, indexes = counted(len(dropped), "row"), listed([*map(str, dropped)])
        note(f"Dropped {rows} with a missing or infinite value, at index {indexes}.")
    cells = cells[used]
    labels = None
    if not others and (given.get("task") or _guess_task(cells, target or "", note)) == "classify":
        labels, names, values = _classes(cells)
    else:
        names, values = (), numbers_in(cells, "In a regression, y")
        if not np.isfinite(values).all():
            raise InputError("In a regression, y must hold finite numbers.")
    axes, also = tuple(range(len(columns))), tuple(range(len(columns), table.shape[1]))
    columns, types = columns + tuple(str(name) for name, _ in others), types + (NUMBER,) * len(also)
    data = Dataset.of(table[used], values, names, columns, axes, target).with_targets(also)
    data = replace(data, types=types if set(types) != {NUMBER} else ())
    return Source(Scene.of(data), dropped=len(dropped)), labels


def _table(features: Any) -> tuple[Floats, tuple[str, ...], tuple[ColumnType, ...]]:
    """(n, d) values, with the columns' names and types."""
    if columns := named_columns(features):
        parts, names = flat_columns(columns), tuple(columns)
        _check_shape((len(parts[0]), len(parts)))
    else:
        cells, name = cells_of(features, "The array of features"), _name(features)
        _check_shape(cells.shape)
        parts = list(cells.reshape(len(cells), -1).T)
        names = (name,) if name and len(parts) == 1 else default_columns(len(parts))
    types = tuple(map(type_of, parts, names))
    return np.column_stack([*map(values_of, parts, types, names)]), names, types


def _check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) not in (1, 2):
        raise InputError(f"The features must have the shape (n, d) or (n,), not {shape}.")
    if 0 in shape:
        raise InputError(f"The features are empty: their shape is {shape}.")
    check_rows(shape[0])
    check_columns(shape[1] if len(shape) == 2 else 1)


def _targets(y: Any, rows: int, task: str | None) -> list[tuple[str | None, NDArray[Any]]]:
    """Each column of y, with its name. Only a regression may have several."""
    named = named_columns(y)
    cells = np.column_stack(flat_columns(named)) if named and len(named) > 1 else cells_of(y, "y")
    several = cells.ndim == 2 and len(cells) == rows and cells.shape[1] > 1
    # Columns of zeros and ones are more likely one-hot labels than a regression's targets.
    if several and (task == "regress" or not (task or set(cells.ravel().tolist()) <= {0, 1})):
        names = named or [f"y{subscript(index + 1)}" for index in range(cells.shape[1])]
        return list(zip(names, cells.T, strict=True))
    if cells.shape not in ((rows,), (rows, 1)):
        raise InputError(
            f"The features have {counted(rows, 'row')}, so y must have the shape ({rows},), "
            f"not {cells.shape}."
        )
    if cells.dtype.kind not in "biufOUT":
        raise InputError(f"y must hold text, numbers or booleans, not {cells.dtype}.")
    return [(_name(y), cells.ravel())]


def _name(column: object) -> str | None:
    name = getattr(column, "name", None)
    return name if isinstance(name, str) and name else None


def _usable(cells: NDArray[Any]) -> Mask:
    if cells.dtype.kind in "biuf":
        return np.asarray(np.isfinite(cells))
    return np.array([not (is_gap(cell) or cell in _INFINITE) for cell in cells.tolist()])


def _guess_task(cells: NDArray[Any], name: str, note: Note) -> str:
    if any(issubclass(kind, str | bool | np.bool_) for kind in set(map(type, cells.tolist()))):
        return "classify"
    values = np.unique(numbers_in(cells, "y"))
    task = task_for(values, len(cells), name)
    if 2 < len(values) <= MAX_CLASSES:
        note(f"Guessed the task {task} (task=).")
    return task


def _classes(cells: NDArray[Any]) -> tuple[Labels, tuple[str, ...], Floats]:
    """The sorted labels, their names, and each row's index among them."""
    items = cells.tolist()
    kinds = set(map(type, items))
    if odd := [kind.__name__ for kind in kinds if not issubclass(kind, str | Real | np.bool_)]:
        raise InputError(f"A label must be text, a number or a boolean, not {min(odd)}.")
    if len({issubclass(kind, str) for kind in kinds}) > 1:
        raise InputError("y mixes text and numbers. Make its labels all of one kind.")
    found = sorted(set(items))
    if len(found) > MAX_CLASSES:
        fix = "" if isinstance(found[0], str) else ' For a regression, give task="regress".'
        raise InputError(
            f"y has {len(found):,} different values, and there can be at most "
            f"{MAX_CLASSES} classes.{fix}"
        )
    labels = np.array(found, dtype=None if cells.dtype == object else cells.dtype)
    names = tuple(map(_class_name, labels.tolist()))
    if len(found) < 2:
        raise InputError(f"A classifier needs two classes, and y has only {quoted(names[0])}.")
    index_of = {label: index for index, label in enumerate(found)}
    return labels, names, np.array([index_of[each] for each in items], dtype=np.float64)


def _class_name(label: object) -> str:
    return repr(label + 0.0).removesuffix(".0") if isinstance(label, float) else str(label)

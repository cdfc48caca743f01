"""The last header cell of an exported table, which records what its rows cannot show.

That is which columns are the axes, text and dates, the task, and the classes in their order, empty
ones too. A header cell leaves the file an ordinary CSV, and survives sorting and deleting rows.
"""

import json
from dataclasses import replace
from typing import Any

import numpy as np

from ...data.dataset import Dataset
from ...data.points import MAX_CLASSES, Set
from .protection import unprotect
from .table import ExportRecord, TableColumn

PREFIX = "Boundary Lab: {"
SET_COLUMN = "set"
SET_WORDS = {each.label: each for each in Set} | {"train": Set.TRAINING, "val": Set.VALIDATION}


def share_name(label: str) -> str:
    return f"share({label})"


def record(data: Dataset) -> str:
    fields: dict[str, object] = {
        "x": data.axis_names,
        "target": data.target,
        "classes": data.classes,
    }
    if data.also:
        fields["also"] = data.targets[1:]
    types = {name: data.type_of(index) for index, name in enumerate(data.columns)}
    if dates := [name for name, kind in types.items() if kind.date]:
        fields["dates"] = dates
    if text := {name: _levels(data, name) for name, kind in types.items() if kind.levels}:
        fields["text"] = text
    return PREFIX + json.dumps(fields, ensure_ascii=False).removeprefix("{")


def _levels(data: Dataset, name: str) -> tuple[str, ...]:
    """A text column's levels; none if its cells show them all, which keeps the record short."""
    index = data.columns.index(name)
    levels, values = data.type_of(index).levels, data.table[:, index]
    shown = len(np.unique(values[~np.isnan(values)])) == len(levels)
    return () if shown and list(levels) == sorted(levels) else levels


def restore(
    columns: list[TableColumn], notes: list[str]
) -> tuple[list[TableColumn], ExportRecord | None]:
    """The columns as they were exported, and what the record says of them if it still fits."""
    cell = next(column.name for column in reversed(columns) if column.name.startswith(PREFIX))
    columns = [_unprotected(column) for column in columns if column.name != cell]
    try:
        fields = json.loads("{" + cell.removeprefix(PREFIX))
        saved, sets = _locate(fields, columns)
        columns[: saved.target] = [_typed(column, fields) for column in columns[: saved.target]]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        notes.append("The columns have changed since this table was exported.")
        return columns, None
    for index in range(saved.target + 1, len(columns)):
        columns[index] = replace(columns[index], role="set" if index == sets else "aside")
    columns[saved.target] = replace(
        columns[saved.target], role="target", discrete=bool(saved.classes)
    )
    return columns, saved


def _unprotected(column: TableColumn) -> TableColumn:
    labels = column.labels and tuple(map(unprotect, column.labels))
    return replace(column, name=unprotect(column.name), labels=labels)


def _typed(column: TableColumn, fields: dict[str, Any]) -> TableColumn:
    """Levels such as 1 and 2 stay text, and a column with nothing in it keeps its type."""
    text = {name.strip(): levels for name, levels in fields.get("text", {}).items()}
    if (levels := text.get(column.name.strip())) is not None:
        recorded = tuple(dict.fromkeys(map(str, levels)))
        return replace(column, kind="text", levels=recorded, ambiguity="")
    empty_dates = column.name in fields.get("dates", ()) and not column.filled
    return replace(column, kind="date") if empty_dates else column


def _locate(
    fields: dict[str, list[str] | str], columns: list[TableColumn]
) -> tuple[ExportRecord, int]:
    """Search from the right, as a user's own column may be called "set" or like the target."""
    names = [column.name for column in columns]

    def last(name: object, before: int) -> int:
        return before - 1 - names[:before][::-1].index(str(name).strip())

    classes = tuple(map(str, fields["classes"]))
    if len(set(classes)) != len(classes) or len(classes) > MAX_CLASSES:
        raise ValueError
    sets = last(SET_COLUMN, len(names))
    first_share = max(sets - len(classes), 0)
    soft = names[first_share:sets] == [share_name(label) for label in classes]
    target = last(fields["target"], first_share if soft else sets)
    features = tuple(last(name, target) for name in fields["x"])
    if not features:
        raise ValueError
    shares = tuple(range(first_share, sets)) if soft else ()
    also = tuple(last(name, target) for name in fields.get("also", ()))
    return ExportRecord(features, target, classes, shares, also), sets

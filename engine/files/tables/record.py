"""The last header cell of an exported table, which records what its rows cannot show.

That is which columns are the axes, the task, and the classes in their order, empty ones too. A
header cell leaves the file an ordinary CSV, and survives sorting and deleting rows.
"""

import json
from dataclasses import replace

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
    fields = {"x": data.features, "target": data.target, "classes": data.classes}
    return PREFIX + json.dumps(fields, ensure_ascii=False).removeprefix("{")


def restore(
    columns: list[TableColumn], notes: list[str]
) -> tuple[list[TableColumn], ExportRecord | None]:
    """The columns as they were exported, and what the record says of them if it still fits."""
    cell = next(column.name for column in reversed(columns) if column.name.startswith(PREFIX))
    columns = [_unprotected(column) for column in columns if column.name != cell]
    try:
        saved, sets = _locate(json.loads("{" + cell.removeprefix(PREFIX)), columns)
    except (ValueError, KeyError, TypeError, RecursionError):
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
    return ExportRecord(
        features, target, classes, tuple(range(first_share, sets)) if soft else ()
    ), sets

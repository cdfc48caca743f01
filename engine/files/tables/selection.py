"""Which columns are the features and the target, and whether the task is to classify."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ...base.arrays import Floats
from ...base.errors import InputError
from ...base.spelling import option
from ...data.points import MAX_CLASSES
from .names import is_class_name, is_remark_name, is_target_name, mentions_target
from .numerals import is_number
from .phrases import listed, quoted
from .table import Table, TableColumn


@dataclass(frozen=True)
class ColumnSelection:
    """Indexes into `Table.columns`, the task, and sentences on which of them were guessed."""

    features: tuple[int, ...]
    target: int
    task: str
    notes: tuple[str, ...] = field(default=(), compare=False)


def select(
    table: Table,
    x: Sequence[str] | None = None,
    target: str | None = None,
    task: str | None = None,
) -> ColumnSelection:
    """Columns are given by name, or by position from 1. Whatever is left out is guessed."""
    selection = propose(table, x, target, task)
    check_selection(table, selection)
    return selection


def propose(
    table: Table, x: Sequence[str] | None, target: str | None, task: str | None
) -> ColumnSelection:
    """As `select`, but unchecked, so that a preview can show an invalid choice with its error."""
    features = tuple(_find(table, name) for name in x or ())
    guesses = []
    if target is None:
        chosen = _guess_target(table, features, task)
        guesses.append(f"the target {quoted(table.names[chosen])} ({option('target')})")
    else:
        chosen = _find(table, target)
    if not features:
        features = _guess_features(table, chosen)
        names = listed([quoted(table.names[index]) for index in features])
        guesses.append(f"the feature{'s' * (len(features) > 1)} {names} ({option('x')})")
    if task is None:
        task = _guess_task(table.columns[chosen])
        guesses.append(f"the task {task} ({option('task')})")
    recorded = table.saved is not None and table.saved.target == chosen
    notes = (f"Guessed {'; '.join(guesses)}.",) if guesses and not recorded else ()
    return ColumnSelection(features, chosen, task, notes)


def check_selection(table: Table, selection: ColumnSelection) -> None:
    """Refuse a choice that could not be learned from."""
    target = table.columns[selection.target]
    if selection.task not in ("classify", "regress"):
        raise InputError(f"The task must be classify or regress, not {quoted(selection.task)}.")
    if not selection.features:
        raise InputError("Choose at least one feature.")
    if selection.target in selection.features:
        raise InputError(f"{quoted(target.name)} cannot be both a feature and the target.")
    for index in (*selection.features, selection.target):
        if table.columns[index].ambiguity:
            raise InputError(table.columns[index].ambiguity)
    for index in selection.features:
        column = table.columns[index]
        if selection.features.count(index) > 1:
            raise InputError(f"{quoted(column.name)} is chosen twice as a feature.")
        _need_numbers(table, column, "a feature")
    if selection.task == "regress":
        _need_numbers(table, target, "the target of a regression")
    elif not target.filled:
        raise InputError(f"The target {quoted(target.name)} is empty.")


def _need_numbers(table: Table, column: TableColumn, use: str) -> None:
    if not column.filled:
        raise InputError(f"{quoted(column.name)} is empty, so it cannot be {use}.")
    if column.kind == "text" or np.isnan(column.values).all():
        row = int(np.argmax(np.isnan(column.values) & ~column.gaps))
        raise InputError(
            f"{quoted(column.name)} cannot be {use}, since it does not hold numbers: "
            f"line {table.lines[row]} has {quoted(column.cells[row])}."
        )


def _find(table: Table, wanted: str) -> int:
    """An exact name comes first, then a position, then a name in another case or spacing."""
    if wanted in table.names:
        return table.names.index(wanted)
    for index, column in enumerate(table.columns):
        if wanted.strip() == str(column.position):
            return index
    alike = [index for index, name in enumerate(table.names) if _loose(name) == _loose(wanted)]
    if len(alike) == 1:
        return alike[0]
    known = [f"{column.position} {quoted(column.name, 80)}" for column in table.columns]
    raise InputError(f"There is no column {quoted(wanted)}. The columns are {listed(known, 100)}.")


def _loose(name: str) -> str:
    return " ".join(name.casefold().split())


def _guess_target(table: Table, features: tuple[int, ...], task: str | None) -> int:
    free = {index: each for index, each in enumerate(table.columns) if index not in features}
    for index, column in free.items():
        if column.role == "target":
            return index
    usable = {index: column for index, column in free.items() if _is_usable(column)}
    if task == "regress":
        usable = {index: column for index, column in usable.items() if column.kind == "numeric"}
    few = [index for index, column in usable.items() if _count_values(column) <= MAX_CLASSES]
    words = [index for index in few if usable[index].kind == "text"]
    # A short table's column of people's names has few values too, but none of them repeats.
    words = [
        index for index in words if _count_values(usable[index]) < usable[index].filled
    ] or words
    exact = [index for index, column in usable.items() if is_target_name(column.name)]
    alike = [index for index in few if mentions_target(usable[index].name)]
    if named := exact or alike:
        return max(named, key=lambda index: (usable[index].kind == "text", index))
    # Among x1, x2 and y, y is the target; among x, y and z it is an axis.
    lowered = [name.lower() for name in table.names]
    if "y" in lowered and "x" not in lowered and lowered.index("y") in usable and not words:
        others = [name for name in lowered if name != "y"]
        if all(name.startswith("x") for name in others):
            return lowered.index("y")
    numeric = [index for index, column in usable.items() if column.kind == "numeric"]
    suitable = few if task == "classify" and few else words + numeric
    if not features and len(numeric) == 1 and words:
        suitable = words
    if not suitable and not usable:
        raise InputError(f"No column is left to be the target. Choose one ({option('target')}).")
    return max(suitable or usable, key=lambda index: (2 * usable[index].filled > len(table), index))


def _guess_features(table: Table, target: int) -> tuple[int, ...]:
    if table.saved and table.saved.target not in table.saved.features:
        kept = tuple(index for index in table.saved.features if index != target)
        if kept:
            return kept
    name = table.columns[target].name
    numeric = [
        index
        for index, column in enumerate(table.columns)
        if index != target and column.kind == "numeric" and _is_usable(column)
    ]
    # Species_No beside Species_name encodes the target, so it is not a feature.
    duplicates = [
        index for index in numeric if _repeats_target(table.columns[index], table.columns[target])
    ]
    numeric = [index for index in numeric if index not in duplicates] or numeric
    if not numeric:
        raise InputError(
            f"There is no numeric column besides the target {quoted(name)}, and a model needs one. "
            + " ".join(note for note in table.notes if note.startswith("Took"))
        )
    return tuple(numeric[:2])


def _repeats_target(column: TableColumn, target: TableColumn) -> bool:
    if not (mentions_target(column.name) and mentions_target(target.name)):
        return False
    return _count_values(column) == _count_values(target) <= MAX_CLASSES


def _guess_task(column: TableColumn) -> str:
    if column.kind == "text" or column.discrete or np.isnan(column.values).all():
        return "classify"
    if column.discrete is False or column.labels is None:
        return "regress"
    return task_for(np.unique(column.values[~np.isnan(column.values)]), column.filled, column.name)


def task_for(values: Floats, rows: int, name: str) -> str:
    """The likelier task for a target that takes these different values in so many rows."""
    whole = bool((values == np.floor(values)).all())
    repeats = rows / len(values)
    if whole and is_class_name(name):
        # Too many classes should be refused, not treated as a regression target.
        return "classify" if len(values) <= MAX_CLASSES or repeats >= 3 else "regress"
    if len(values) > MAX_CLASSES:
        return "regress"
    if whole:
        return "classify" if len(values) <= 2 or repeats >= 2 else "regress"
    return "classify" if len(values) > 1 and repeats >= 5 else "regress"


def _is_usable(column: TableColumn) -> bool:
    if column.kind == "text" and is_remark_name(column.name):
        return False
    return column.kind != "id" and column.role in ("", "target") and column.filled > 0


def _count_values(column: TableColumn) -> float:
    if column.labels is None:
        return np.inf
    if column.kind == "text":
        return len(column.labels)
    numbers = np.unique(column.values[~np.isnan(column.values)])
    return len(numbers) + sum(not is_number(label) for label in column.labels)

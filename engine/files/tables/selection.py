"""Which columns are the features and the target, and whether the task is to classify."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ...base.errors import InputError
from ...base.spelling import option
from .guessing import guess_features, guess_target, guess_task, likely_targets, possible_features
from .levels import fits_as_feature, too_many_levels
from .phrases import listed, quoted
from .table import Table, TableColumn


@dataclass(frozen=True)
class ColumnSelection:
    """Indexes into `Table.columns`, the task, and sentences on which of them were guessed."""

    features: tuple[int, ...]
    target: int
    task: str
    notes: tuple[str, ...] = field(default=(), compare=False)
    also: tuple[int, ...] = ()  # the further targets of a regression


def select(
    table: Table,
    x: Sequence[str] | None = None,
    target: str | None = None,
    task: str | None = None,
    all_features: bool = False,
    also: Sequence[str] = (),
) -> ColumnSelection:
    """Columns are given by name, or by position from 1. Whatever is left out is guessed."""
    selection = propose(table, x, target, task, all_features, also)
    check_selection(table, selection)
    return selection


def propose(
    table: Table,
    x: Sequence[str] | None,
    target: str | None,
    task: str | None,
    all_features: bool = False,
    also: Sequence[str] = (),
) -> ColumnSelection:
    """As `select`, but unchecked, so that a preview can show an invalid choice with its error."""
    features = tuple(_find(table, name) for name in x or ())
    further = tuple(_find(table, name) for name in also)
    task = task or ("regress" if further else None)
    guesses = []
    if target is None:
        chosen = guess_target(table, features + further, task)
        guesses.append(f"the target {quoted(table.names[chosen])} ({option('target')})")
    else:
        chosen = _find(table, target)
    if all_features:
        features = tuple(each for each in possible_features(table, chosen) if each not in further)
    elif not features:
        features = guess_features(table, chosen)
        if set(features) & set(further):
            features = tuple(i for i in possible_features(table, chosen) if i not in further)[:2]
        names = listed([quoted(table.names[index]) for index in features])
        guesses.append(f"the feature{'s' if len(features) > 1 else ''} {names} ({option('x')})")
    if task is None:
        task = guess_task(table.columns[chosen])
        guesses.append(f"the task {task} ({option('task')})")
    recorded = table.saved is not None and table.saved.target == chosen
    if table.saved and recorded and task == "regress" and not further:
        further = tuple(each for each in table.saved.also if each not in features)
    note = f"Guessed {'; '.join(guesses)}."
    if target is None:
        others = [i for i in likely_targets(table) if i != chosen and not (x and i in features)]
        if others:
            note += f" Also likely as a target: {listed([quoted(table.names[i]) for i in others])}."
    notes = (note,) if guesses and not recorded else ()
    return ColumnSelection(features, chosen, task, notes, further)


def check_selection(table: Table, selection: ColumnSelection) -> None:
    """Refuse a choice that could not be learned from."""
    target = table.columns[selection.target]
    if selection.target in selection.also:
        raise InputError(f"{quoted(target.name)} is chosen twice as a target.")
    if selection.task not in ("classify", "regress"):
        raise InputError(f"The task must be classify or regress, not {quoted(selection.task)}.")
    if not selection.features:
        raise InputError("Choose at least one feature.")
    if selection.target in selection.features:
        raise InputError(f"{quoted(target.name)} cannot be both a feature and the target.")
    for index in (*selection.features, selection.target, *selection.also):
        if table.columns[index].ambiguity:
            raise InputError(table.columns[index].ambiguity)
    for index in selection.features:
        column = table.columns[index]
        if selection.features.count(index) > 1:
            raise InputError(f"{quoted(column.name)} is chosen twice as a feature.")
        if fault := feature_fault(table, column):
            raise InputError(fault)
    for index in selection.also:
        if fault := _lacks_numbers(table, table.columns[index], "a further target"):
            raise InputError(fault)
    if selection.task == "regress":
        if fault := _lacks_numbers(table, target, "the target of a regression"):
            raise InputError(fault)
    elif not target.filled:
        raise InputError(f"The target {quoted(target.name)} is empty.")


def feature_fault(table: Table, column: TableColumn) -> str:
    """Why a column cannot be a feature; empty if it can."""
    if column.kind == "numeric" or not column.filled:
        return _lacks_numbers(table, column, "a feature")
    count = str(len(column.labels or ()) or "over 100")
    return "" if fits_as_feature(column) else str(too_many_levels(column.name, count))


def _lacks_numbers(table: Table, column: TableColumn, use: str) -> str:
    if not column.filled:
        return f"{quoted(column.name)} is empty, so it cannot be {use}."
    if column.kind != "numeric" or np.isnan(column.values).all():
        row = int(np.argmax((np.isnan(column.values) | (column.kind == "date")) & ~column.gaps))
        return (
            f"{quoted(column.name)} cannot be {use}, since it does not hold numbers: "
            f"line {table.lines[row]} has {quoted(column.cells[row])}."
        )
    return ""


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

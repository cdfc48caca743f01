"""From a table and a choice of its columns to the data that a scene holds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import overload

import numpy as np

from ...base.arrays import Floats, Ints, Mask
from ...base.errors import InputError
from ...base.sentence import counted
from ...data.column_types import NUMBER
from ...data.dataset import Dataset
from ...data.points import Set
from ...data.sets import Shares
from ...training.scene import Scene
from .classes import note_alike, read_classes
from .dates import is_date
from .levels import feature_type, feature_values, fits_as_feature
from .numerals import is_number, read_number
from .phrases import quoted
from .record import SET_WORDS
from .selection import ColumnSelection, check_selection
from .table import Table, TableColumn


@dataclass(frozen=True)
class DroppedRow:
    """`row` is its index in the table and `line` its place in the file."""

    row: int
    line: int
    reason: str


@dataclass(frozen=True, eq=False)
class DroppedRows(Sequence[DroppedRow]):
    """The reasons are formatted on demand, as there may be a million."""

    table: Table
    selection: ColumnSelection
    rows: Ints

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, index: int) -> DroppedRow: ...

    @overload
    def __getitem__(self, index: slice) -> "DroppedRows": ...

    def __getitem__(self, index: int | slice) -> "DroppedRow | DroppedRows":
        if isinstance(index, slice):
            return DroppedRows(self.table, self.selection, self.rows[index])
        row = int(self.rows[index])
        return DroppedRow(row, int(self.table.lines[row]), self._reason(row))

    def _reason(self, row: int) -> str:
        if row in self.table.faults:
            return self.table.faults[row]
        needed = self.selection.features + self.selection.also
        features = (self.table.columns[index] for index in needed)
        target = self.table.columns[self.selection.target]
        column = next((each for each in features if not _has_value(each, row)), target)
        if column.gaps[row]:
            return f"{quoted(column.name)} is missing"
        text = column.cells[row]
        if column.kind == "date":
            fault = "in another order of day and month" if is_date(text) else "not a date"
        elif any(read_number(text, mark) in (np.inf, -np.inf) for mark in ("point", "comma")):
            fault = "infinite"
        else:
            fault = "written with another decimal mark" if is_number(text) else "not a number"
        return f"{quoted(column.name)} is {quoted(text)}, which is {fault}"


def _has_value(column: TableColumn, row: int) -> bool:
    return not (column.gaps[row] if column.kind == "text" else np.isnan(column.values[row]))


@dataclass(frozen=True, eq=False)
class Imported:
    """The imported data, with the dropped rows and the guesses made.

    dropped_rows  those without a target, or with a gap in a chosen feature
    remarks       sentences on every guess, those of the table included
    has_sets      whether the table gave each row's set; if not, all of them train
    """

    data: Dataset
    dropped_rows: DroppedRows
    remarks: tuple[str, ...]
    has_sets: bool

    @property
    def dropped(self) -> int:
        return len(self.dropped_rows)

    @property
    def notes(self) -> tuple[str, ...]:
        """The remarks, and sentences on the first rows that were dropped."""
        return (*self.remarks, *_drop_notes(self.dropped_rows))

    def scene(self, title: str) -> Scene:
        """The default scene: with the table's own sets if it has them, else with a new split."""
        scene, data = Scene.of(self.data, title), self.data
        if not self.has_sets:
            return scene
        # In whole percent, rounded down so that they stay within what can be set.
        held_out = (len(data.members(which)) for which in (Set.VALIDATION, Set.TEST))
        shares = Shares(*(min(100 * count // len(data.rows), 90) / 100 for count in held_out))
        return replace(scene, data=data, shares=shares)


def to_dataset(table: Table, selection: ColumnSelection) -> Imported:
    """Every column that could be a feature is kept, so that the axes can be switched later."""
    check_selection(table, selection)
    notes = [*table.notes, *selection.notes]
    target = table.columns[selection.target]
    saved = table.saved if table.saved and table.saved.target == selection.target else None
    classes: tuple[str, ...] = ()
    y = target.values
    if selection.task == "classify":
        classes, y = read_classes(target, saved.classes if saved else (), notes)
    labelled = ~np.isnan(y)
    complete = labelled.copy()
    for index in selection.features + selection.also:
        complete &= ~table.columns[index].unusable
    dropped = DroppedRows(table, selection, np.flatnonzero(~complete))
    if not complete.any():
        raise InputError(f"No row can be used. On line {dropped[0].line}, {dropped[0].reason}.")

    kept = [
        index
        for index, column in enumerate(table.columns)
        if index in selection.features + selection.also
        or (index != selection.target and fits_as_feature(column) and column.role in ("", "target"))
    ]
    for index in [index for index in kept if table.columns[index].ambiguity]:
        kept.remove(index)
        column = table.columns[index]
        notes.append(f"Left out the unused column {quoted(column.name)}: {column.ambiguity}")
    for column in (table.columns[index] for index in selection.features):
        if column.kind == "text" and column.levels is None:
            note_alike("levels", feature_type(column).levels, notes)
    types = tuple(feature_type(table.columns[index]) for index in kept)
    soft = None
    if saved and saved.shares and classes == saved.classes:
        soft = _soft_labels(_stack(table, saved.shares, labelled), y[labelled], notes)
    sets = next((each for each in table.columns if each.role == "set" and each is not target), None)
    data = Dataset(
        table=_stack(table, kept, labelled),
        columns=tuple(table.columns[index].name for index in kept),
        axes=tuple(kept.index(index) for index in selection.features),
        target=target.name,
        y=y[labelled],
        classes=classes,
        sets=_read_sets(sets, len(table), notes)[labelled],
        soft=soft,
        types=types if set(types) != {NUMBER} else (),
    )
    data = data.with_targets(tuple(kept.index(index) for index in selection.also))
    return Imported(data, dropped, tuple(notes), sets is not None)


def _stack(table: Table, indexes: Sequence[int], rows: Mask) -> Floats:
    stacked = np.empty((np.count_nonzero(rows), len(indexes)))
    for place, index in enumerate(indexes):
        stacked[:, place] = feature_values(table.columns[index])[rows]
    return stacked


def _read_sets(column: TableColumn | None, rows: int, notes: list[str]) -> Ints:
    if column is None or column.labels is None or column.codes is None:
        return np.zeros(rows, dtype=np.intp)
    found = [SET_WORDS.get(label.lower(), -1) for label in column.labels]
    sets = np.array([*found, -1], dtype=np.intp)[column.codes]
    notes.append(f"Took each row's set from the column {quoted(column.name)}.")
    if unknown := int(np.count_nonzero(sets < 0)):
        notes.append(f"Put {counted(unknown, 'row')} without a known set in the training set.")
    return np.where(sets < 0, Set.TRAINING, sets)


def _soft_labels(shares: Floats, y: Floats, notes: list[str]) -> Floats | None:
    """The shares, except in rows where an edit has made them disagree with the class."""
    labels = y.astype(np.intp)
    shares = np.where((shares >= 0) & (shares <= 1), shares, np.nan)
    totals = shares.sum(axis=1)
    sound = (np.abs(totals - 1) < 0.02) & (shares[np.arange(len(y)), labels] == shares.max(axis=1))
    rounded = sound & (np.abs(totals - 1) > 1e-12)
    shares[rounded] /= totals[rounded, np.newaxis]
    shares[~sound] = np.eye(shares.shape[1])[labels[~sound]]
    if unsound := int(np.count_nonzero(~sound)):
        notes.append(
            f"Used only the class in {counted(unsound, 'row')} whose shares do not fit it."
        )
    return shares if (shares.max(axis=1) < 1).any() else None


def _drop_notes(dropped: DroppedRows, most: int = 5) -> list[str]:
    notes = [f"Dropped line {row.line}: {row.reason}." for row in dropped[:most]]
    if len(dropped) > most:
        notes.append(f"Dropped {len(dropped):,} rows in all, of {len(dropped.table):,}.")
    return notes

"""From a grid of text to a table whose columns have values, kinds and unique names."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ...base.arrays import frozen
from ...base.errors import InputError
from ...base.work import Work
from ...data.column_types import MAX_LEVELS
from .cells import CELL_SEPARATOR, MISSING, NUMBER_MARK, PackedCells
from .date_order import with_dates
from .dates import DateReadings, read_dates
from .decimal_marks import decimal_marks
from .grid import TextGrid
from .limits import check_columns
from .names import is_axis_name, is_counter_name, is_id_name, is_prediction_name, is_target_name
from .numerals import read_numbers
from .phrases import quoted
from .record import PREFIX, SET_WORDS, restore
from .table import ColumnHeader, ReadOptions, Table, TableColumn
from .word_tables import has_open_level, is_level_word

_MAX_LABELS = 100
_LONG_ID = 100_000  # six digits


def build_table(
    grid: TextGrid, options: ReadOptions, separator: str | None, progress: Callable[[float], None]
) -> Work[Table]:
    grid.pack()
    if not grid.lines:
        raise InputError("The table is empty: it has a header but no rows.")
    lines = frozen(np.array(grid.lines, dtype=np.intp))
    notes = list(grid.notes)
    exported = any(heading.name.startswith(PREFIX) for heading in grid.headings)
    if options.decimal is None:
        marks, ambiguities = yield from decimal_marks(grid.columns, lines, separator, notes)
    else:
        marks, ambiguities = [options.decimal] * grid.width, {}
    columns = []
    readings: dict[int, DateReadings] = {}
    done = 0

    def advance(cells: int) -> None:
        nonlocal done
        done += cells
        progress(done / (grid.width * len(lines)))

    for index, (heading, cells) in enumerate(zip(grid.headings, grid.columns, strict=True)):
        if cells.blank and not heading.name:
            advance(len(cells))
            continue
        dates = None if heading.levels else (yield from read_dates(cells))
        column = yield from _read_column(heading, index + 1, cells, marks[index], dates, advance)
        if dates and column.kind == "date":
            readings[column.position] = dates
        elif column.kind == "numeric":
            column = replace(column, ambiguity=ambiguities.get(index, ""))
        if column.filled or heading.name:
            columns.append(column)
    check_columns(len(columns))
    columns, order = with_dates(columns, readings, options.dates, lines, notes)
    decimal = "comma" if "comma" in marks else "point"
    form = ReadOptions(decimal=decimal, header=grid.has_header, dates=order)
    saved = None
    if exported:
        columns, saved = restore(columns, notes)
    if saved is None:
        columns = yield from _with_roles(columns, grid.has_header, notes)
    return Table(_named(columns), lines, grid.faults, tuple(notes), form, saved=saved)


def _read_column(
    heading: ColumnHeader,
    position: int,
    cells: PackedCells,
    mark: str,
    dates: DateReadings | None,
    advance: Callable[[int], None],
) -> Work[TableColumn]:
    values = np.empty(len(cells))
    gaps = np.zeros(len(cells), dtype=np.bool_)
    codes = np.empty(len(cells), dtype=np.int8)
    missing = MISSING.difference(filter(None, heading.levels))
    known: dict[str, int] | None = dict.fromkeys(missing, -1)
    words: set[str] = set()
    for start, pack in cells.packs():
        count = pack.count(CELL_SEPARATOR) + 1
        numbers = np.full(count, np.nan) if dates else read_numbers(pack, mark)
        rows = slice(start, start + len(numbers))
        values[rows] = numbers
        unread = np.flatnonzero(np.isnan(numbers)).tolist()
        texts = pack.replace(NUMBER_MARK, "").split(CELL_SEPARATOR) if known or unread else []
        if unread:
            gaps[rows] = [text in missing for text in texts]
            if len(words) <= _MAX_LABELS:
                words.update({texts[row] for row in unread} - missing)
        if known:
            for text in dict.fromkeys(texts):
                known.setdefault(text, len(known) - len(missing))
            if len(known) - len(missing) > _MAX_LABELS:
                known = None
            else:
                codes[rows] = np.fromiter(map(known.__getitem__, texts), np.int8)
        advance(len(numbers))
        yield
    labels = tuple(text for text in known if text not in missing) if known else None
    count = int(np.count_nonzero(~np.isnan(values)))
    values[np.isinf(values)] = np.nan
    column = TableColumn(
        name=heading.name,
        position=position,
        kind="text",
        values=frozen(values),
        gaps=frozen(gaps),
        cells=cells,
        labels=labels,
        codes=frozen(codes) if known else None,
        role=heading.role,
        discrete=heading.discrete,
    )
    if dates:
        return replace(column, kind="date") if 2 * dates.count >= column.filled else column
    declared_word = not words.isdisjoint(heading.levels)
    numeric = not declared_word and _is_numeric(column, count, words)
    return replace(column, kind="numeric") if numeric else column


def _is_numeric(column: TableColumn, numbers: int, words: set[str]) -> bool:
    """Mostly numbers, unless a word is one of a few levels; or many among marks for a gap."""
    if words and column.labels and column.codes is not None and column.discrete is not False:
        counts = np.bincount(column.codes[column.codes >= 0]).tolist()
        if has_open_level(Counter(dict(zip(column.labels, counts, strict=True)))):
            return False
    if 2 * numbers >= column.filled:
        return True
    different = _MAX_LABELS if column.labels is None else len(column.labels)
    marks = different > MAX_LEVELS or not any(map(is_level_word, words))
    return marks and len(words) <= 3 and different > 3 * len(words)


def _with_roles(
    columns: list[TableColumn], has_header: bool, notes: list[str]
) -> Work[list[TableColumn]]:
    """With the ids, the sets and an earlier model's predictions marked."""
    has_sets = any(map(_holds_sets, columns))
    marked = []
    for index, column in enumerate(columns):
        name = quoted(column.name) if column.name else f"column {column.position}"
        if column.role:
            pass
        elif _holds_sets(column):
            column = replace(column, role="set")
        elif has_sets and is_prediction_name(column.name):
            column = replace(column, role="aside")
        elif _is_id(column, index == 0, len(columns) - 1, has_header):
            column = replace(column, role="id")
            notes.append(f"Took {name} as an id, not as a measurement.")
        elif column.kind == "text" and (row := _first_word_among_numbers(column)) is not None:
            word = quoted(column.cells[row])
            notes.append(f"Took {name} as text, since it has values such as {word}.")
        marked.append(column)
        yield
    return marked


def _holds_sets(column: TableColumn) -> bool:
    words = {label.lower() for label in column.labels or ()}
    return column.name.lower() == "set" and bool(words) and words <= SET_WORDS.keys()


def _first_word_among_numbers(column: TableColumn) -> int | None:
    """The first row with a word, if a text column also has numbers or cells like 5 kg."""
    row = int(np.argmax(np.isnan(column.values) & ~column.gaps))
    return row if column.cells[row][:1].isdigit() or not np.isnan(column.values).all() else None


def _is_id(column: TableColumn, first: bool, others: int, has_header: bool) -> bool:
    if is_id_name(column.name) or column.kind == "date":
        return column.kind != "date"
    if column.kind == "text":
        different = column.labels is None or len(column.labels) == column.filled
        return first and has_header and not column.name and different and others > 1
    if others < 2 or is_axis_name(column.name) or is_target_name(column.name):
        return False
    informative = first or bool(column.name) or column.filled >= 10
    named = has_header and is_counter_name(column.name) and informative
    if not (named or first):
        return False
    values = column.values[~np.isnan(column.values)]
    if len(values) < 2 or (values != np.floor(values)).any() or np.abs(values).max() > 2**53:
        return False
    long = not has_header and np.median(values) >= _LONG_ID
    if long and len(column.numbers) >= 0.9 * len(values):
        return True
    if named and first:
        return bool(np.diff(np.sort(values)).all())
    counts_rows = values[0] in (0, 1) and bool((np.diff(values) == 1).all())
    return counts_rows and (named or (len(values) >= 10 and others >= 2 + has_header))


def _named(columns: Sequence[TableColumn]) -> tuple[TableColumn, ...]:
    """Name the unnamed columns, and make repeated names unique."""
    taken: set[str] = set()
    named = []
    for column in columns:
        name = column.name or f"column {column.position}"
        while name in taken:
            name = f"{name} ({column.position})"
        taken.add(name)
        named.append(replace(column, name=name))
    return tuple(named)

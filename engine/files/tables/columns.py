"""From a grid of text to a table whose columns have values, kinds and unique names."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ...base.arrays import Floats, frozen
from ...base.errors import InputError
from ...base.work import Work
from .cells import CELL_SEPARATOR, MISSING, NUMBER_MARK, PackedCells
from .decimal_marks import decimal_marks
from .grid import TextGrid
from .limits import check_columns
from .names import is_axis_name, is_counter_name, is_id_name, is_prediction_name, is_target_name
from .numerals import read_numbers
from .phrases import quoted
from .record import PREFIX, SET_WORDS, restore
from .table import ColumnHeader, ReadOptions, Table, TableColumn

_MAX_LABELS = 100


def build_table(
    grid: TextGrid, decimal: str | None, separator: str | None, progress: Callable[[float], None]
) -> Work[Table]:
    grid.pack()
    if not grid.lines:
        raise InputError("The table is empty: it has a header but no rows.")
    lines = frozen(np.array(grid.lines, dtype=np.intp))
    notes = list(grid.notes)
    exported = any(heading.name.startswith(PREFIX) for heading in grid.headings)
    if decimal is None:
        marks, ambiguities = yield from decimal_marks(grid.columns, lines, separator, notes)
    else:
        marks, ambiguities = [decimal] * grid.width, {}
    columns = []
    done = 0

    def advance(cells: int) -> None:
        nonlocal done
        done += cells
        progress(done / (grid.width * len(lines)))

    for index, (heading, cells) in enumerate(zip(grid.headings, grid.columns, strict=True)):
        if cells.blank and not heading.name:
            advance(len(cells))
            continue
        column = yield from _read_column(heading, index + 1, cells, marks[index], advance)
        if column.filled or heading.name:
            columns.append(replace(column, ambiguity=ambiguities.get(index, "")))
    check_columns(len(columns))
    form = ReadOptions(decimal="comma" if "comma" in marks else "point", header=grid.has_header)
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
    advance: Callable[[int], None],
) -> Work[TableColumn]:
    values = np.empty(len(cells))
    gaps = np.zeros(len(cells), dtype=np.bool_)
    codes = np.empty(len(cells), dtype=np.int8)
    known: dict[str, int] | None = dict.fromkeys(MISSING, -1)
    words: set[str] = set()
    for start, pack in cells.packs():
        numbers = read_numbers(pack, mark)
        rows = slice(start, start + len(numbers))
        values[rows] = numbers
        unread = np.flatnonzero(np.isnan(numbers)).tolist()
        texts = pack.replace(NUMBER_MARK, "").split(CELL_SEPARATOR) if known or unread else []
        if unread:
            gaps[rows] = [text in MISSING for text in texts]
            if len(words) <= _MAX_LABELS:
                words.update({texts[row] for row in unread} - MISSING)
        if known:
            for text in dict.fromkeys(texts):
                known.setdefault(text, len(known) - len(MISSING))
            if len(known) - len(MISSING) > _MAX_LABELS:
                known = None
            else:
                codes[rows] = np.fromiter(map(known.__getitem__, texts), np.int8)
        advance(len(numbers))
        yield
    labels = tuple(text for text in known if text not in MISSING) if known else None
    numeric = _is_numeric(values, len(cells) - int(np.count_nonzero(gaps)), len(words), labels)
    values[np.isinf(values)] = np.nan
    return TableColumn(
        name=heading.name,
        position=position,
        kind="numeric" if numeric else "text",
        values=frozen(values),
        gaps=frozen(gaps),
        cells=cells,
        labels=labels,
        codes=frozen(codes) if known else None,
        role=heading.role,
        discrete=heading.discrete,
    )


def _is_numeric(values: Floats, filled: int, words: int, labels: tuple[str, ...] | None) -> bool:
    """Mostly numbers; or many different numbers among a few words, such as "-" for a gap."""
    if 2 * np.count_nonzero(~np.isnan(values)) >= filled:
        return True
    different = (_MAX_LABELS if labels is None else len(labels)) - words
    return words <= 3 and different > 2 * words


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
            column = replace(column, kind="id")
            notes.append(f"Took {name} as an id, not as a measurement.")
        elif column.kind == "text" and (row := _first_word_among_numbers(column)) is not None:
            word = quoted(column.cells[row])
            notes.append(f"Took {name} as text, since most of its cells are, such as {word}.")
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
    if is_id_name(column.name):
        return True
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

"""Where the table starts among the first rows of a file, and what its columns are called."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...base.errors import InputError
from ...base.spelling import option
from .cells import NUMBER_MARK, NumberedRow
from .dates import is_date
from .names import is_target_name
from .numerals import is_number, is_word
from .orange import flagged_heading, is_type_row, typed_header
from .phrases import quoted
from .row_pattern import RowPattern, count_filled, is_comment, most_common
from .table import ColumnHeader
from .word_tables import holds_names

_UNIT = re.compile(
    r"[(\[].*[)\]]|[-=_:+ ]+|[kcmµμnd]?(?:m|g|s|l|L|V|A|W|Hz|Pa|J|N)[²³23]?(?:/\w+)?"
    r"|°[CF]?|%|[$€£]|in|ft|lbs?|min|h|sec|years?|days?|units?|EUR|USD|<\w+>"
)


@dataclass(frozen=True)
class TableLayout:
    """`start` is the index in the head of the first row of data; `header` that of the names."""

    headings: tuple[ColumnHeader, ...]
    header: int | None
    start: int
    notes: tuple[str, ...] = ()


def find_layout(
    head: Sequence[NumberedRow], pattern: RowPattern, has_header: bool | None
) -> TableLayout:
    rows = [cells for _, cells in head]
    if has_header is not False and typed_header(rows[0], head, above_numbers=False):
        return _under_header(head, 0, pattern)
    if not pattern.numeric:
        return _layout_of_words(head, pattern, has_header)
    start = next((i for i, cells in enumerate(rows) if pattern.is_data(cells)), None)
    if start is None:
        start = next(
            (i for i, cells in enumerate(rows) if pattern.count_numbers_and_words(cells)[0]), 0
        )
    header = _find_header(rows[:start], pattern)
    if header is None:
        while start and _is_data_with_gaps(rows[start - 1], pattern):
            start -= 1
        if has_header or (has_header is None and _numbers_are_names(head[start:], pattern)):
            header = start
    elif has_header is False:
        start, header = header, None
    elif has_header is None and pattern.count_numbers_and_words(rows[header])[0]:
        _check_mixed_header(head[header], pattern)
    if header is None:
        return _without_header(start, pattern, guessed=has_header is None)
    return _under_header(head, header, pattern)


def _without_header(start: int, pattern: RowPattern, guessed: bool) -> TableLayout:
    notes = ("Found no header, so the columns are named by their positions.",) if guessed else ()
    return TableLayout((ColumnHeader(),) * pattern.width, None, start, notes)


def _layout_of_words(
    head: Sequence[NumberedRow], pattern: RowPattern, has_header: bool | None
) -> TableLayout:
    """The table starts at its first full row. Above data, a comment can hold the names."""
    rows = [cells for _, cells in head]
    least = max(2, pattern.filled - 1)
    # A header may be one name short, above row names.
    named = _has_row_names([cells for cells in rows if len(cells) == pattern.width])
    width = pattern.width - (named and not any(map(is_date, rows[-1][:1])))
    full = [i for i, row in enumerate(rows) if count_filled(row) >= least and len(row) >= width]
    start = next((index for index in full if not is_comment(rows[index])), 0)
    below = [cells for cells in rows[start + 1 :] if len(cells) == pattern.width]
    if has_header or (has_header is None and holds_names(head[start], below)):
        return _under_header(head, start, pattern)
    if has_header is None and start - 1 in full and len(rows[start - 1]) == pattern.width:
        return _under_header(head, start - 1, pattern)
    return _without_header(start, pattern, guessed=has_header is None)


def _find_header(above: list[list[str]], pattern: RowPattern) -> int | None:
    """The fullest row of words above the data, and of several the nearest."""
    found = []
    for index, cells in enumerate(above):
        if index and is_type_row(cells) and count_filled(above[index - 1]) >= count_filled(cells):
            return index - 1
        names = _uncommented(cells)
        words = sum(not is_number(name) for name in names if name)
        if is_comment(cells) and (
            len(names) != pattern.width or pattern.count_numbers_and_words(names)[0]
        ):
            continue
        if words and count_filled(names) >= max(min(2, pattern.filled - 1), pattern.filled // 2, 1):
            if _is_data_with_gaps(cells, pattern) and not any(map(is_target_name, cells)):
                continue
            if count_filled(names) == 1 and names[0]:
                continue
            fits = pattern.width - 1 <= _extent(names) <= pattern.width
            likely = (
                not is_comment(cells),
                not _is_units(cells),
                fits,
                not pattern.count_numbers_and_words(names)[0],
            )
            found.append((*likely, min(count_filled(names), pattern.filled), index))
    return max(found)[-1] if found else None


def _is_data_with_gaps(cells: list[str], pattern: RowPattern) -> bool:
    if len(cells) != pattern.width or is_comment(cells):
        return False
    numbers, words = pattern.count_numbers_and_words(cells)
    return not words and (numbers > 0 or count_filled(cells) > 1)


def _is_units(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in filled) > len(filled)


def _numbers_are_names(rows: Sequence[NumberedRow], pattern: RowPattern) -> bool:
    """Whether a first row of numbers is a header such as 0, 1, 2 or name, 2023, 2024."""
    first, below = rows[0][1], [cells for _, cells in rows[1:] if len(cells) == pattern.width]
    if len(first) != pattern.width or len(below) < 2:
        return False
    if any(is_target_name(cell) and pattern.labels[i, cell] < 2 for i, cell in enumerate(first)):
        return not pattern.has_label(first, 2) and any(
            count > 1 for count in pattern.labels.values()
        )
    names = [cell for cell in first if cell]
    if len(names) > 2 and names == [str(index) for index in range(len(names))]:
        return not any(cells[i].isdigit() for cells in below[:2] for i in _filled_at(first)[:1])
    year = re.compile(r"(?:19|20)\d\d")
    dated = [i for i in pattern.numeric if year.fullmatch(first[i])]
    if len(dated) < 2 or any(is_number(first[i]) for i in pattern.numeric if i not in dated):
        return False
    return not any(len(cells[i]) == 4 and cells[i].isdigit() for cells in below for i in dated)


def _check_mixed_header(row: NumberedRow, pattern: RowPattern) -> None:
    """Refuse a first row that could as well be data with a stray word in it."""
    line, cells = row
    numbers, words = pattern.count_numbers_and_words(cells)
    new_label = any(count > 1 for count in pattern.labels.values()) and not pattern.has_label(
        cells, 2
    )
    if (
        words > numbers
        or new_label
        or len(cells) != pattern.width
        or any(map(is_target_name, cells))
    ):
        return
    word = next((cell for cell in cells if is_word(cell)), cells[0])
    raise InputError(
        f"Line {line} has both numbers and the word {quoted(word)}, so it could be a header or "
        "data. Say whether the table has a header "
        f"({option('header', True)} or {option('header', False)})."
    )


def _under_header(head: Sequence[NumberedRow], header: int, pattern: RowPattern) -> TableLayout:
    line, cells = head[header]
    names = [name.removeprefix(NUMBER_MARK) for name in _uncommented(cells)]
    headings = [flagged_heading(name) for name in names]
    start, notes = header + 1, []
    if typed := typed_header(names, head[header:], above_numbers=bool(pattern.numeric)):
        headings, start = typed[0], header + typed[1]
    elif start < len(head) and _is_units(head[start][1]) and not pattern.is_data(head[start][1]):
        notes.append(f"Skipped line {head[start][0]}, which holds units or a rule.")
        start += 1
    data = [
        row
        for _, row in head[start:]
        if len(row) == pattern.width
        and (pattern.count_numbers_and_words(row)[0] or not pattern.numeric)
    ]
    extent = most_common([_extent(row) for row in data]) if data else 0
    if extent == len(headings) + 1 and _has_row_names(data):
        headings.insert(0, ColumnHeader())
        notes.append("The header is one name short, so the first column was taken as row names.")
    elif extent > len(headings):
        raise InputError(
            f"The header on line {line} has {len(headings)} names, but the rows have {extent} "
            "cells. Name every column, put quotes around numbers with commas, or choose the "
            f"separator ({option('separator')})."
        )
    headings += [ColumnHeader()] * (pattern.width - len(headings))
    return TableLayout(tuple(headings), header, start, tuple(notes))


def _has_row_names(data: list[list[str]]) -> bool:
    names = [cells[0] for cells in data]
    distinct = len(set(names)) == len(names)
    return distinct and all(name.isdigit() or not is_number(name) for name in names)


def _uncommented(cells: list[str]) -> list[str]:
    """A header that was written as a comment, as numpy does, without its mark."""
    if not cells[0].startswith("#") or cells[0].startswith("# of "):
        return cells
    first = cells[0].lstrip("# ")
    return [first, *cells[1:]]


def _filled_at(cells: list[str]) -> list[int]:
    return [index for index, cell in enumerate(cells) if cell]


def _extent(cells: list[str]) -> int:
    """The number of cells up to the last that holds something."""
    return max(_filled_at(cells), default=-1) + 1

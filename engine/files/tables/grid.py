"""From rows to columns of text, leaving out the lines that are not part of the table."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from ...base.errors import InputError
from ...base.sentence import counted
from ...base.work import Work
from .cells import BATCH, MISSING, NumberedRow, PackedCells
from .delimited import ALIGNED, COMMENTS, SPACE
from .layout import find_layout
from .limits import MAX_ROWS, check_cells, check_columns, check_rows
from .phrases import listed, quoted
from .record import PREFIX
from .row_pattern import RowPattern
from .table import ColumnHeader

_HEAD_ROWS = 200
_PACK_ROWS = 48
_SPREADSHEET_COLUMNS = 16_384  # a row may be padded with empty cells up to here
_SUMMARIES = frozenset(
    form + colon
    for word in ("total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt")
    for form in (word, word.title(), word.capitalize(), word.upper())
    for colon in ("", ":")
)
_ROW_COUNT = re.compile(r"[(\[]\d+ rows?\b.*[)\]]")


class TextGrid:
    """A table's text, gathered row by row."""

    def __init__(self, headings: Sequence[ColumnHeader], has_header: bool) -> None:
        self.headings = tuple(headings)
        self.has_header = has_header
        self.width = len(headings)
        self.columns = [PackedCells() for _ in headings]
        self.lines = array("q")
        self.faults: dict[int, str] = {}
        self.notes: list[str] = []
        self._waiting: list[list[str]] = []

    def add(self, line: int, cells: list[str]) -> None:
        """A row of another length is recorded as a fault, since its cells may be misaligned."""
        if len(cells) != self.width:
            fault = f"it has {counted(len(cells), 'cell')} where {self.width} are expected"
            self.faults[len(self.lines)] = fault
            cells = [""] * self.width
        self.lines.append(line)
        self._waiting.append(cells)

    def pack(self) -> None:
        """Move the waiting rows into the columns."""
        if self._waiting:
            for column, texts in zip(self.columns, zip(*self._waiting, strict=True), strict=True):
                column.extend(texts)
            self._waiting.clear()

    def fill(
        self, rows: Iterable[NumberedRow], take: Callable[[int, list[str]], None]
    ) -> Work[None]:
        """Pass each row that is not blank to `take`, which may `add` it."""
        work = batches = 0
        for line, cells in rows:
            if characters := len("".join(cells)):
                take(line, cells)
            work += max(len(cells), self.width) + 2 + characters // 100
            if work > BATCH:
                work, batches = 0, batches + 1
                _check_lines(line)
                self._check_size()
                # Packing costs a call for each column, so a wide table waits for more rows.
                if len(self._waiting) >= _PACK_ROWS or batches % _PACK_ROWS == 0:
                    self.pack()
                yield
        self._check_size()

    def _check_size(self) -> None:
        check_rows(len(self.lines))
        check_cells(len(self.lines) * self.width)


def read_grid(
    rows: Iterator[NumberedRow], has_header: bool | None, separator: str | None
) -> Work[TextGrid]:
    """The table among a file's rows. `separator` is None for a workbook."""
    head = yield from _take_head(rows)
    if any(cell.startswith(PREFIX) for cell in head[0][1]) and has_header is not False:
        headings = [ColumnHeader(name) for name in head[0][1]]
        return (yield from read_plain_grid(chain(head[1:], rows), headings))
    if separator in (SPACE, ALIGNED):
        # Splitting at spaces makes a comment's "#" a separate cell.
        head = [(line, _joined_mark(cells)) for line, cells in head]
    pattern = RowPattern.of(head)
    yield
    layout = find_layout(head, pattern, has_header)
    grid = TextGrid(layout.headings, layout.header is not None)
    grid.notes += layout.notes
    above = layout.start if layout.header is None else layout.header
    names = [] if layout.header is None else head[layout.header][1]
    row_filter = _RowFilter(grid, pattern, names, separator)
    for row in head[:above]:
        row_filter.skip(row)
    yield from grid.fill(chain(head[layout.start :], rows), row_filter.take)
    row_filter.finish()
    return grid


def read_plain_grid(
    rows: Iterable[NumberedRow], headings: Sequence[ColumnHeader]
) -> Work[TextGrid]:
    """Rows that are known to be nothing but data."""
    grid = TextGrid(headings, has_header=True)
    yield from grid.fill(rows, grid.add)
    return grid


def _take_head(rows: Iterator[NumberedRow]) -> Work[list[NumberedRow]]:
    head: list[NumberedRow] = []
    seen = size = 0
    for line, cells in rows:
        if any(cells):
            check_columns(len(cells) - cells.count("") * (len(cells) <= _SPREADSHEET_COLUMNS))
            head.append((line, cells))
            if not cells[0].startswith(COMMENTS):
                seen, size = seen + 1, size + len(cells)
            if seen >= _HEAD_ROWS or (seen >= 12 and size > BATCH) or len(head) > 10 * _HEAD_ROWS:
                break
        if line % 500 == 0 or len(cells) > 100:
            _check_lines(line)
            yield
    if not head:
        raise InputError("The table is empty.")
    return head


def _check_lines(line: int) -> None:
    """Limit the number of lines too, as blank lines and comments are not counted as rows."""
    if line > 4 * MAX_ROWS:
        check_rows(line)


def _joined_mark(cells: list[str]) -> list[str]:
    return [f"# {cells[1]}", *cells[2:]] if cells[0] == "#" and len(cells) > 1 else cells


class _RowFilter:
    """Adds data rows to a grid, and skips comments, notes, totals and repeated headers."""

    def __init__(
        self, grid: TextGrid, pattern: RowPattern, names: list[str], separator: str | None
    ) -> None:
        self._grid, self._pattern, self._names, self._separator = grid, pattern, names, separator
        self._numeric_column = pattern.numeric[-1] if pattern.numeric else 0
        self._totals: list[NumberedRow] = []
        self._skipped: list[NumberedRow] = []
        self._skipped_count = 0
        self._short: list[int] = []

    def take(self, line: int, cells: list[str]) -> None:
        first = cells[0] or next(filter(None, cells))
        plain = len(cells) == self._grid.width and cells[self._numeric_column][-1:].isdigit()
        if (not plain or first.startswith(COMMENTS) or cells == self._names) and self._is_not_data(
            cells
        ):
            self.skip((line, cells))
        elif first in _SUMMARIES and not self._pattern.has_label(cells[:1], 2):
            # "average" is a class and not a total if it recurs or if other rows follow.
            recurs = any(first in earlier for _, earlier in self._totals)
            self._totals.append((line, cells))
            if recurs:
                self._add_held_totals()
        else:
            if self._totals:
                self._add_held_totals()
            self._grid.add(line, cells if plain else self._fitted(line, cells))

    def skip(self, row: NumberedRow) -> None:
        self._skipped_count += 1
        if len(self._skipped) < 3:
            self._skipped.append((row[0], [cell for cell in row[1] if cell]))

    def finish(self) -> None:
        for row in self._totals:
            self.skip(row)
        if self._skipped:
            shown = [f"line {line} {quoted(' '.join(cells))}" for line, cells in self._skipped]
            if more := self._skipped_count - len(shown):
                shown.append(f"{more:,} more")
            self._grid.notes.append(f"Skipped what is not part of the table: {listed(shown)}.")
        if self._short:
            self._grid.notes.append(
                f"Took the last cells as missing in {counted(len(self._short), 'short row')}, "
                f"from line {self._short[0]}."
            )

    def _add_held_totals(self) -> None:
        for line, cells in self._totals:
            self._grid.add(line, self._fitted(line, cells))
        self._totals.clear()

    def _is_not_data(self, cells: list[str]) -> bool:
        pattern = self._pattern
        if cells == self._names or pattern.is_comment_row(cells):
            return True
        filled = [cell for cell in cells if cell]
        if _ROW_COUNT.fullmatch(" ".join(filled)):
            return True
        numbers, words = pattern.count_numbers_and_words(cells)
        if numbers:
            return words > numbers and len(cells) != pattern.width and not pattern.has_label(cells)
        if not pattern.numeric and len(filled) == 1:
            return not pattern.has_label(cells, 2) and filled[0] not in MISSING
        if pattern.has_label(cells) or MISSING.issuperset(filled):
            return False
        if len(cells) != pattern.width or len(filled) == 1:
            return True
        return words > 1 or (words == 1 and len(filled) < pattern.filled)

    def _fitted(self, line: int, cells: list[str]) -> list[str]:
        """The row padded or trimmed to the table's width, if that is unambiguous."""
        width = self._grid.width
        if len(cells) > width:
            if not any(cells[width:]):
                return cells[:width]
            filled = [cell for cell in cells if cell]
            return filled if self._separator == "\t" and len(filled) == width else cells
        if len(cells) == width or self._separator in (SPACE, ALIGNED):
            return cells
        if self._pattern.count_numbers_and_words(cells)[1]:
            return cells
        if any(heading.name for heading in self._grid.headings[len(cells) :]):
            self._short.append(line)
        return cells + [""] * (width - len(cells))

"""From rows to columns of text, leaving out the lines that are not part of the table."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from ...errors import InputError
from ...learning import Work
from ...sentence import counted
from .cells import BATCH, MISSING, Cells, Row
from .delimited import ALIGNED, COMMENTS, SPACE
from .layout import Shape, find_layout
from .limits import MAX_ROWS, check_columns, check_rows
from .phrases import listed, quoted
from .record import PREFIX
from .table import Heading

_HEAD_ROWS = 200
_SUMMARIES = frozenset(
    form + colon
    for word in ("total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt")
    for form in (word, word.title(), word.capitalize(), word.upper())
    for colon in ("", ":")
)
_ROW_COUNT = re.compile(r"[(\[]\d+ rows?\b.*[)\]]")


class Grid:
    """A table's text, gathered row by row."""

    def __init__(self, headings: Sequence[Heading], has_header: bool) -> None:
        self.headings = tuple(headings)
        self.has_header = has_header
        self.width = len(headings)
        self.columns = [Cells() for _ in headings]
        self.lines = array("q")
        self.faults: dict[int, str] = {}
        self.notes: list[str] = []
        self._waiting: list[list[str]] = []

    def add(self, line: int, cells: list[str]) -> None:
        """A row of another length is kept as a fault, since its cells may have slipped."""
        if len(cells) != self.width:
            fault = f"it has {counted(len(cells), 'cell')} where {self.width} are expected"
            self.faults[len(self.lines)] = fault
            cells = [""] * self.width
        self.lines.append(line)
        self._waiting.append(cells)

    def pack(self) -> None:
        check_rows(len(self.lines))
        if self._waiting:
            for column, texts in zip(self.columns, zip(*self._waiting, strict=True), strict=True):
                column.extend(texts, len(texts))
            self._waiting.clear()

    def paced(self, rows: Iterable[Row]) -> Iterator[Row | None]:
        """The rows that hold something, and None whenever it is time to yield."""
        work = 0
        for row in rows:
            if any(row[1]):
                yield row
            work += len(row[1]) + 2
            if work > BATCH:
                work = 0
                _check_lines(row[0])
                self.pack()
                yield None
        self.pack()


def gather(rows: Iterator[Row], has_header: bool | None, separator: str | None) -> Work[Grid]:
    """The table among a file's rows. `separator` is None for a workbook."""
    head = yield from _take_head(rows)
    if any(cell.startswith(PREFIX) for cell in head[0][1]) and has_header is not False:
        headings = [Heading(name) for name in head[0][1]]
        return (yield from gather_plain(chain(head[1:], rows), headings))
    if separator in (SPACE, ALIGNED):
        # There a comment's mark is a cell of its own.
        head = [(line, _joined_mark(cells)) for line, cells in head]
    shape = Shape.of(head)
    yield
    layout = find_layout(head, shape, has_header)
    grid = Grid(layout.headings, layout.header is not None)
    grid.notes += layout.notes
    above = layout.start if layout.header is None else layout.header
    names = [] if layout.header is None else head[layout.header][1]
    sieve = _Sieve(grid, shape, names, separator)
    for row in head[:above]:
        sieve.skip(row)
    for taken in grid.paced(chain(head[layout.start :], rows)):
        if taken is None:
            yield
        else:
            sieve.take(taken)
    sieve.finish()
    return grid


def gather_plain(rows: Iterable[Row], headings: Sequence[Heading]) -> Work[Grid]:
    """Rows that are known to be nothing but data."""
    grid = Grid(headings, has_header=True)
    for row in grid.paced(rows):
        if row is None:
            yield
        else:
            grid.add(*row)
    return grid


def _take_head(rows: Iterator[Row]) -> Work[list[Row]]:
    head: list[Row] = []
    seen = size = 0
    for line, cells in rows:
        if any(cells):
            check_columns(len(cells) - cells.count(""))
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
    """Blank lines and comments are not rows, but they cannot be endless either."""
    if line > 4 * MAX_ROWS:
        check_rows(line)


def _joined_mark(cells: list[str]) -> list[str]:
    return [f"# {cells[1]}", *cells[2:]] if cells[0] == "#" and len(cells) > 1 else cells


class _Sieve:
    """Passes data on to a grid, and holds back comments, notes, totals and repeated headers."""

    def __init__(self, grid: Grid, shape: Shape, names: list[str], separator: str | None) -> None:
        self._grid, self._shape, self._names, self._separator = grid, shape, names, separator
        self._probe = shape.numeric[-1] if shape.numeric else 0
        self._totals: list[Row] = []
        self._skipped: list[Row] = []
        self._skipped_count = 0
        self._short: list[int] = []

    def take(self, row: Row) -> None:
        line, cells = row
        first = cells[0] or next(filter(None, cells))
        plain = len(cells) == self._grid.width and cells[self._probe][-1:].isdigit()
        if (not plain or first.startswith(COMMENTS) or cells == self._names) and self._aside(cells):
            self.skip(row)
        elif first in _SUMMARIES and not self._shape.has_label(cells[:1], 2):
            # "average" may well be a class, which shows once it recurs or other rows follow.
            recurs = any(first in earlier for _, earlier in self._totals)
            self._totals.append(row)
            if recurs:
                self._release()
        else:
            if self._totals:
                self._release()
            self._grid.add(line, cells if plain else self._fitted(line, cells))

    def skip(self, row: Row) -> None:
        self._skipped_count += 1
        if len(self._skipped) < 3:
            self._skipped.append(row)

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

    def _release(self) -> None:
        for line, cells in self._totals:
            self._grid.add(line, self._fitted(line, cells))
        self._totals.clear()

    def _aside(self, cells: list[str]) -> bool:
        shape = self._shape
        if cells == self._names or shape.is_remark(cells):
            return True
        filled = [cell for cell in cells if cell]
        if _ROW_COUNT.fullmatch(" ".join(filled)):
            return True
        numbers, words = shape.tally(cells)
        if numbers:
            return words > numbers and len(cells) != shape.width and not shape.has_label(cells)
        if shape.has_label(cells) or MISSING.issuperset(filled):
            return False
        if len(cells) != shape.width or len(filled) == 1:
            return True
        return words > 1 or (words == 1 and len(filled) < shape.filled)

    def _fitted(self, line: int, cells: list[str]) -> list[str]:
        """The row at the table's width, where there is only one way to bring it there."""
        width = self._grid.width
        if len(cells) > width:
            if not any(cells[width:]):
                return cells[:width]
            filled = [cell for cell in cells if cell]
            return filled if self._separator == "\t" and len(filled) == width else cells
        if len(cells) == width or self._separator in (SPACE, ALIGNED):
            return cells
        if self._shape.tally(cells)[1]:
            return cells
        if any(heading.name for heading in self._grid.headings[len(cells) :]):
            self._short.append(line)
        return cells + [""] * (width - len(cells))

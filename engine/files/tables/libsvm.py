"""LIBSVM's sparse format: a target, then index:value for each feature that is not zero."""

import io
import re
from collections.abc import Iterator

from ...base.errors import InputError
from ...base.work import Work
from .cells import BATCH, NumberedRow
from .grid import TextGrid, read_plain_grid
from .limits import check_cells, check_columns, check_rows
from .phrases import quoted
from .table import ColumnHeader
from .text import numbered_lines

# The groups are not possessive: Python 3.11.2 would keep a part of one that failed.
_ROW = re.compile(r"[-+.\deE]++(?:\s++qid:\d++)?(?:\s++\d{1,9}:[^\s:,;]++)*", re.ASCII)
_PAIR = re.compile(r"\s(\d{1,9}):(\S+)", re.ASCII)
_SAMPLE = 20


def is_libsvm(opening: str) -> bool:
    """Whether most of the first lines fit. Times of day, such as 12:30, are no pairs."""
    lines = [text for text in map(_content, opening.splitlines()[:200]) if text][:_SAMPLE]
    fitting = [text for text in lines if _ROW.fullmatch(text)]
    values = [value for text in fitting for _, value in _PAIR.findall(text)]
    times = all(re.fullmatch(r"[0-5]\d(?:\.\d+)?", value) for value in values)
    times = times and not all(" 1:" in text for text in fitting)
    return 2 * len(fitting) >= len(lines) and not times


def read_libsvm_grid(text: io.TextIOWrapper) -> Work[TextGrid]:
    """A first pass finds the number of features, which no line states."""
    first, last, rows, work = 1, 0, 0, 0
    for number, line in numbered_lines(text):
        if content := _content(line):
            indexes = [int(index) for index, _ in _PAIR.findall(content)]
            if not _ROW.fullmatch(content) or len(set(indexes)) < len(indexes):
                raise InputError(
                    f"Line {number} is not a target and pairs such as 3:0.5, one for each "
                    f"feature: {quoted(line)}."
                )
            first, last, rows = min([first, *indexes]), max([last, *indexes]), rows + 1
        work += 1 + len(line) // 8
        if work > BATCH:
            work = 0
            check_rows(rows)
            check_cells(rows * min(last, BATCH))
            yield
    check_columns(last - first + 2)
    text.seek(0)
    names = [ColumnHeader(f"feature {index}") for index in range(first, last + 1)]
    headings = [ColumnHeader("target", "target"), *names]
    grid = yield from read_plain_grid(_rows(text, first, len(headings)), headings)
    grid.notes.append("Read LIBSVM's sparse format, in which a value that is left out is 0.")
    return grid


def _rows(text: io.TextIOWrapper, first: int, width: int) -> Iterator[NumberedRow]:
    for number, line in numbered_lines(text):
        cells = []
        if content := _content(line):
            cells = [content.split(maxsplit=1)[0], *["0"] * (width - 1)]
            for index, value in _PAIR.findall(content):
                cells[int(index) - first + 1] = value
        yield number, cells


def _content(line: str) -> str:
    return line.partition("#")[0].strip()

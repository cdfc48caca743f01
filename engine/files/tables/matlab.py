"""MATLAB files. Each matrix with its column of labels counts as a sheet, such as "X, y"."""

import re
import struct
import zlib
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from ...base.errors import InputError
from ...base.work import Work
from .background import in_background
from .grid import TextGrid, read_plain_grid
from .limits import MAX_MATLAB_BYTES, check_columns
from .table import ColumnHeader
from .workbook import cell_text, find_sheet

_HEADER_BYTES = 128
_COMPRESSED = 15
_MOST_EMPTY_ROWS = 100_000  # of matrices without columns, which take no bytes
_LABELS = re.compile(r"y|t$|label|class|target", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class _Variable:
    name: str
    cells: NDArray[Any]  # (rows, columns)


def is_matlab(start: bytes) -> bool:
    return bool(re.match(rb"MATLAB \d\.\d MAT-file", start))


def open_matrix(
    file: BinaryIO, wanted: str | None
) -> Work[tuple[Work[TextGrid], str, tuple[str, ...]]]:
    """The work of reading the wanted sheet or else the first, its name, and the names of all."""
    file.seek(0)
    sheets = _sheets((yield from in_background(partial(_variables, file.read()))))
    if not sheets:
        raise InputError("This MATLAB file has no matrix with a row for each point.")
    name = next(iter(sheets)) if wanted is None else find_sheet(wanted, tuple(sheets))
    matrix, *labels = sheets[name]
    width = matrix.cells.shape[1]
    check_columns(width + len(labels))
    names = [f"{matrix.name}{n + 1}" for n in range(width)] if width > 1 else [matrix.name]
    headings = [*map(ColumnHeader, names), *(ColumnHeader(v.name, "target") for v in labels)]
    rows = (
        (row + 1, [cell_text(cell) for each in sheets[name] for cell in each.cells[row].tolist()])
        for row in range(len(matrix.cells))
    )
    return read_plain_grid(rows, headings), name, tuple(sheets)


def _variables(content: bytes) -> list[_Variable]:
    """The matrices and vectors, of numbers or of words. A vector is made a column."""
    import mat4py

    try:
        _check_size(content)
        loaded = mat4py.loadmat(BytesIO(content))
    except (InputError, MemoryError):
        raise
    except Exception as error:  # mat4py has no one class for a damaged file
        raise InputError(
            f"The MATLAB file cannot be read ({error}). Save just the full matrix and its labels, "
            "with save -v7."
        ) from error
    found = []
    for name, value in loaded.items():
        cells = np.array(value if isinstance(value, list) else [], dtype=object)
        if len(cells) > 1 and cells.ndim < 3 and {*map(type, cells.flat)} <= {int, float, str}:
            found.append(_Variable(name, cells.reshape(len(cells), -1)))
    return found


def _check_size(content: bytes) -> None:
    """Measure the variables as unpacked, since mat4py makes an object of every number."""
    tag = struct.Struct("<II" if content[126:_HEADER_BYTES] == b"IM" else ">II")
    # Every matrix, also one inside a cell or a struct, begins with its flags and its dimensions.
    heading = re.compile(tag.pack(6, 8) + b".{8}" + tag.pack(5, 8) + b"(.{8})", re.DOTALL)

    def stated_rows(data: bytes) -> int:
        return sum(tag.unpack(each[1])[0] for each in heading.finditer(data))

    place, room, rows = _HEADER_BYTES, MAX_MATLAB_BYTES, stated_rows(content)
    while place + tag.size <= len(content) and not content.startswith(b"MATLAB 7.3"):
        kind, size = tag.unpack_from(content, place)
        body = content[place + tag.size : place + tag.size + size]
        if kind == _COMPRESSED:
            body = zlib.decompressobj().decompress(body, room + 1)
        room -= len(body)
        if room < 0:
            limit = f"{MAX_MATLAB_BYTES / 1e6:g} MB"
            raise InputError(f"Unpacked, the MATLAB file is larger than {limit}. Save it as CSV.")
        rows += stated_rows(body) if kind == _COMPRESSED else 0
        place += tag.size + size
    # mat4py makes a list for each stated row before it reads any.
    if rows > MAX_MATLAB_BYTES - room + _MOST_EMPTY_ROWS:
        raise InputError("The MATLAB file is damaged: it states more rows than it holds.")


def _sheets(variables: list[_Variable]) -> dict[str, tuple[_Variable, ...]]:
    """Pairs first. Xval goes with yval if it can, or else with any labels of its length."""
    vectors = [each for each in variables if each.cells.shape[1] == 1]
    targets = [each for each in vectors if _LABELS.match(each.name)]
    pairs: dict[str, tuple[_Variable, ...]] = {}
    alone: dict[str, tuple[_Variable, ...]] = {}
    for matrix in (each for each in variables if each not in targets):
        rows, width = matrix.cells.shape
        others = [each for each in targets or vectors if each is not matrix]
        fitting = [each for each in others if len(each.cells) == rows]
        if not fitting and (fitting := [each for each in others if len(each.cells) == width]):
            matrix = _Variable(matrix.name, matrix.cells.T)
        alike = [each for each in fitting if each.name[1:].lower() == matrix.name[1:].lower()]
        pairs |= {f"{matrix.name}, {each.name}": (matrix, each) for each in alike or fitting}
        if not fitting and width > 1:
            alone[matrix.name] = (matrix,)
    # A vector such as `species` is the labels of a matrix, and not the other way round.
    return dict(sorted(pairs.items(), key=lambda pair: pair[1][0] in vectors)) | alone

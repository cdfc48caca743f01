"""Weka's ARFF: declared attributes, then rows that are dense or sparse."""

import re
from collections.abc import Iterator

from ...base.errors import InputError
from ...base.work import Work
from .cells import NumberedRow
from .grid import TextGrid, read_plain_grid
from .limits import check_columns
from .phrases import quoted
from .table import ColumnHeader, Role
from .text import Line

_OPENING = re.compile(r"(?:\s|%[^\r\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)", re.IGNORECASE)
_PIECE = re.compile(rf"""{_QUOTED}|[^'",%]+|%.*|.""")
_NUMERIC = ("real", "numeric", "integer", "date")


def is_arff(opening: str) -> bool:
    return bool(_OPENING.match(opening))


def read_arff_grid(lines: Iterator[Line]) -> Work[TextGrid]:
    headings: list[ColumnHeader] = []
    zeros: list[str] = []
    for number, line in lines:
        text = line.strip()
        if text.lower().startswith("@data") and headings:
            return (yield from read_plain_grid(_rows(lines, zeros), headings))
        if text.lower().startswith("@attribute"):
            found = _ATTRIBUTE.fullmatch(text)
            if not found or found[2].lower().startswith("relational"):
                raise InputError(f"The attribute on line {number} cannot be read: {quoted(text)}.")
            nominal, numeric = found[2].startswith("{"), found[2].lower().startswith(_NUMERIC)
            levels = tuple(map(_bare, _split(found[2][1:].rpartition("}")[0]))) if nominal else ()
            role: Role = "" if nominal or numeric else "aside"
            headings.append(ColumnHeader(_bare(found[1]), role, nominal or None, levels))
            # What a sparse row leaves out is zero, or a nominal attribute's first value.
            zeros.append(levels[0] if nominal else "0")
            check_columns(len(headings))
        yield
    if headings:
        raise InputError("This ARFF file has no @data line. Put one above its first row.")
    raise InputError("This ARFF file has no @attribute lines, which name its columns.")


def _rows(lines: Iterator[Line], zeros: list[str]) -> Iterator[NumberedRow]:
    for number, line in lines:
        text = line.strip()
        if text.startswith("{"):
            yield number, _sparse(number, text, zeros)
            continue
        cells = _split(text)
        if len(cells) == 1 and len(zeros) > 1:
            cells = re.findall(rf"{_QUOTED}|\S+", cells[0])
        # A row may end with a comma, or with its weight in braces.
        if len(cells) == len(zeros) + 1 and cells[-1][:1] in ("", "{"):
            cells.pop()
        yield number, [_bare(cell) for cell in cells]


def _sparse(number: int, text: str, zeros: list[str]) -> list[str]:
    cells = zeros.copy()
    for pair in filter(None, _split(text[1:].partition("}")[0])):
        found = re.fullmatch(r"([0-9]{1,6})\s+(.+)", pair)
        if not found or int(found[1]) >= len(cells):
            raise InputError(f"{quoted(pair)} on line {number} is not an attribute and its value.")
        cells[int(found[1])] = _bare(found[2])
    return cells


def _split(text: str) -> list[str]:
    """At the commas outside quotes, up to any comment."""
    if not ("'" in text or '"' in text or "%" in text):
        return [cell.strip() for cell in text.split(",")]
    cells = [""]
    for piece in _PIECE.findall(text):
        if piece == ",":
            cells.append("")
        elif not piece.startswith("%"):
            cells[-1] += piece
    return [cell.strip() for cell in cells]


def _bare(text: str) -> str:
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return re.sub(r"\\(.)", r"\1", text[1:-1]).strip()
    return text

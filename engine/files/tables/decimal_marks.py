"""Whether each column's numbers have a decimal point or a decimal comma."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...base.arrays import Ints
from ...base.spelling import option
from ...base.work import Work
from .cells import CELL_SEPARATOR, NUMBER_MARK, PackedCells
from .numerals import is_word, read_number
from .phrases import quoted

_ENOUGH = 20
_AMBIGUOUS = re.compile(
    rf"{CELL_SEPARATOR}-?[1-9][0-9]{{0,2}}[.,][0-9]{{3}}(?![^{CELL_SEPARATOR}])"
)
_STORED = re.compile(rf"{NUMBER_MARK}[^{CELL_SEPARATOR}]*")


@dataclass
class _DecimalEvidence:
    """How many cells fit only one mark, and the first row that fits both with different values."""

    point: int = 0
    comma: int = 0
    words: int = 0
    ambiguous_row: int | None = None

    @property
    def mark(self) -> str | None:
        if self.point == self.comma or self.words > self.point + self.comma + _ENOUGH // 2:
            return None
        return "point" if self.point > self.comma else "comma"


def decimal_marks(
    columns: Sequence[PackedCells], lines: Ints, separator: str | None, notes: list[str]
) -> Work[tuple[list[str], dict[int, str]]]:
    """Each column's mark, and by index a message for each column whose mark is ambiguous.

    A column's own cells decide, else those of the other columns.
    """
    found = []
    for cells in columns:
        found.append((yield from _collect_evidence(cells)))
    shown = {evidence.mark for evidence in found if evidence.mark}
    marks, ambiguities = [], {}
    for index, (cells, evidence) in enumerate(zip(columns, found, strict=True)):
        mark = evidence.mark or (next(iter(shown)) if len(shown) == 1 else None)
        if evidence.ambiguous_row is not None:
            text = cells[evidence.ambiguous_row]
            place = f"{quoted(text)} on line {lines[evidence.ambiguous_row]}"
            # A point is assumed to be decimal, unless semicolons suggest decimal commas.
            if mark is None and ("," in text or shown or separator == ";"):
                ambiguities[index] = (
                    f"{place} could be {_value(text, 'point')} or {_value(text, 'comma')}. "
                    f"Choose the decimal mark "
                    f"({option('decimal', 'point')} or {option('decimal', 'comma')})."
                )
            elif ("," in text) == (mark != "comma"):
                notes.append(f"Read {place} as {_value(text, mark)}, and its column likewise.")
            elif mark is None and separator != "," and not any(_ASSUMED in n for n in notes):
                notes.append(f"{_ASSUMED} {place} as a decimal point.")
        marks.append(mark or "point")
    if "comma" in shown:
        notes.append("Read commas in numbers as decimal marks.")
    return marks, ambiguities


_ASSUMED = "Took the point in"


def _value(text: str, mark: str | None) -> str:
    return f"{read_number(text, mark or 'point'):.12g}"


def _collect_evidence(cells: PackedCells) -> Work[_DecimalEvidence]:
    evidence = _DecimalEvidence()
    for start, pack in cells.packs():
        # After the first ambiguous cell, further ones such as 1.234 add no evidence.
        rest = pack if evidence.ambiguous_row is None else _AMBIGUOUS.sub("", CELL_SEPARATOR + pack)
        rest = _STORED.sub("", rest)
        if "." in rest or "," in rest:
            for row, text in enumerate(pack.split(CELL_SEPARATOR), start):
                if evidence.ambiguous_row is not None and _AMBIGUOUS.match(CELL_SEPARATOR + text):
                    continue
                if ("." in text or "," in text) and text[0] != NUMBER_MARK:
                    _count(evidence, row, text)
                    if max(evidence.point, evidence.comma, evidence.words // 10) >= _ENOUGH:
                        return evidence
                if row % 256 == 0:
                    yield
        yield
    return evidence


def _count(evidence: _DecimalEvidence, row: int, text: str) -> None:
    point, comma = read_number(text, "point"), read_number(text, "comma")
    if point is not None and comma is not None:
        evidence.ambiguous_row = row if evidence.ambiguous_row is None else evidence.ambiguous_row
    elif is_word(text):
        evidence.words += 1
    else:
        evidence.point += point is not None
        evidence.comma += comma is not None

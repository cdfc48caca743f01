"""From lines to rows of cells, and the guess at what separates them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from ...base.errors import InputError
from ...base.work import Work
from .cells import NumberedRow
from .dates import is_date
from .limits import MAX_COLUMNS
from .numerals import is_number
from .phrases import quoted
from .record import PREFIX
from .text import Line

SPACE = " "
# Tabs or several spaces: columns aligned with padding, whose cells may hold single spaces.
ALIGNED = "  "
NAMES = {",": "comma", ";": "semicolon", "\t": "tab", "|": "pipe", SPACE: "space"}
COMMENTS = ("#", "%", "//")

_HINT = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_EXPORTED = re.compile(rf'([,;\t])"?{re.escape(PREFIX)}')
_TOKEN = re.compile(r""""((?:[^"]|"")*+)"|('[^']*+'(?![^ \t])|[^ \t]+)""")
_WIDE_GAP = re.compile(r"[ \t]{2,}|\t")


def named_separator(name: str) -> str:
    """The separator for a name such as "tab", or for the character itself."""
    words = {word: mark for mark, word in NAMES.items()} | {"\\t": "\t", "whitespace": SPACE}
    separator = words.get(name.lower(), name)
    if len(separator) != 1 or separator.isalnum() or separator in '"\r\n\0':
        raise InputError(
            f"The separator must be one mark or one of {', '.join(NAMES.values())}, "
            f"not {quoted(name)}."
        )
    return separator


def guess_separator(opening: str) -> Work[str]:
    """The one that gives rows of equal length with numbers in them."""
    lines = [line for line in re.split(r"[\r\n]+", opening[:60_000], maxsplit=1000) if line.strip()]
    if lines and (hint := _HINT.fullmatch(lines[0].strip(" "))):
        return named_separator(hint[1])
    if exported := _EXPORTED.search(opening):
        return exported[1]
    sample = [line for line in lines if not line.lstrip().startswith(COMMENTS)] or lines
    sample = sample[:150]
    fits = {}
    for separator in (*NAMES, ALIGNED, ":"):
        fits[separator] = yield from _fit(sample, separator)
    # These three are rare inside a cell, whereas commas and spaces are common.
    rare = max("\t;|", key=lambda mark: fits[mark].score)
    best = max((rare, ",", SPACE), key=lambda mark: fits[mark].score)
    if fits[rare].regular >= 0.7 * fits[best].regular and fits[rare].numeric:
        best = rare
    # A table of words has no numbers to go by.
    steadiest = max("\t;|,", key=lambda mark: fits[mark].regular)
    regular = fits[steadiest].regular
    if not fits[best].score:
        if regular and regular >= 0.7 * fits[SPACE].regular:
            return steadiest
        return ":" if fits[":"].score else max((*NAMES, ALIGNED), key=lambda m: fits[m].regular)
    # Spaces find numbers inside text too, as in "31 Jan 2024" or "room 5".
    if best == SPACE and regular >= fits[SPACE].regular and _spaces_are_text(sample, steadiest):
        return steadiest
    if best in ("\t", SPACE) and fits[ALIGNED].regular > fits[best].regular:
        return ALIGNED if fits[ALIGNED].numeric else best
    return best


def _spaces_are_text(sample: list[str], mark: str) -> bool:
    """Whether the mark is no decimal comma, and leaves no cell of several numbers."""
    lines = sample[:: len(sample) // 10 + 1]
    words = [word for line in lines for word in line.split(" ")[:50] if mark in word]
    cells = [cell for line in lines for cell in _split_alone(line, mark)[:50] if not is_date(cell)]
    several = (sum(map(is_number, cell.split()[:50])) > 1 for cell in cells)
    return not all(map(is_number, words)) and not any(several)


@dataclass(frozen=True)
class _SeparatorScore:
    """The share of lines that have the usual number of cells, and of those cells, of numbers."""

    regular: float = 0.0
    numeric: float = 0.0

    @property
    def score(self) -> float:
        return self.regular * self.numeric


def _fit(sample: list[str], separator: str) -> Work[_SeparatorScore]:
    rows = []
    for line in sample:
        rows.append(_unquoted(_split_alone(line, separator)))
        yield
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return _SeparatorScore()
    width = max(widths, key=lambda width: (widths[width], width))
    usual = [row for row in rows if len(row) == width]
    spread = usual[:: max(1, len(usual) * width // 400)]
    cells = [cell for row in spread for cell in row[:MAX_COLUMNS] if cell]
    # "1.5,<tab>2.5,<tab>0" is separated by its commas.
    if not cells or 3 * sum(cell[-1] in ",;" for cell in cells) >= len(cells):
        return _SeparatorScore()
    return _SeparatorScore(len(usual) / len(rows), sum(map(is_number, cells)) / len(cells))


def split_rows(lines: Iterator[Line], separator: str, single_quotes: bool) -> Iterator[NumberedRow]:
    """Every line as a row, blank ones too. A quoted cell may run over several lines."""
    by_blanks, mark = separator in (SPACE, ALIGNED), re.escape(separator)
    single = re.compile(rf"( *+'(?:[^']|'')*+' *+|[^{mark}]*+){mark}")
    for number, line in lines:
        if number == 1 and _HINT.fullmatch(line.strip(" \r\n")):
            continue
        singly = single_quotes and "'" in line
        if not by_blanks and '"' not in line:
            parts = (
                single.findall(line.rstrip("\r\n") + separator) if singly else line.split(separator)
            )
            cells = list(map(str.strip, parts))
        elif by_blanks or line.lstrip().startswith(COMMENTS):
            cells = _split_alone(line, separator)
        else:
            cells = _split_quoted(number, line, lines, separator)
        yield number, _unquoted(cells) if singly else cells


def _unquoted(cells: list[str]) -> list[str]:
    """Without single quotes around a whole cell."""
    return [
        cell[1:-1].replace("''", "'").strip()
        if len(cell) > 1 and cell[0] == cell[-1] == "'"
        else cell
        for cell in cells
    ]


def _split_alone(line: str, separator: str) -> list[str]:
    if separator == SPACE:
        return [(bare or text.replace('""', '"')).strip() for text, bare in _tokens(line)]
    if separator == ALIGNED:
        return [cell.strip().strip('"') for cell in _WIDE_GAP.split(line.strip())]
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        cells = line.split(separator)
    return [cell.strip() for cell in cells]


def _tokens(line: str) -> list[tuple[str, str]]:
    return _TOKEN.findall(line.strip())


def _split_quoted(number: int, line: str, rest: Iterator[Line], separator: str) -> list[str]:
    further: list[str] = []

    def continuation() -> Iterator[str]:
        for _, text in rest:
            further.append(text)
            yield text
        further.append("")

    try:
        source = chain([line], continuation())
        cells = next(csv.reader(source, delimiter=separator, skipinitialspace=True))
        if further:
            # A stray quotation mark would silently join the rows after it into one cell.
            whole = [line, *further]
            next(csv.reader(whole, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise InputError(
            f"Line {number} opens a quotation mark that is not closed, or has a cell that is "
            f"far too long: {quoted(line)}."
        ) from None
    return [cell.strip() for cell in cells]

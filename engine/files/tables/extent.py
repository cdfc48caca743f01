"""How far a sheet's cells reach, measured before the workbook is loaded.

The loader reserves memory for the whole rectangle around a sheet's cells, and ends the process
if it cannot. One stray cell in the far corner would be enough.
"""

import re
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from ...errors import InputError
from ...learning import Work
from .limits import MAX_COLUMNS, MAX_ROWS
from .phrases import quoted

_MAX_CELLS = 20_000_000
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)[^<>]*+(?<!/)>""")


def check_xlsx_sheet(archive: ZipFile, sheet: str) -> Work[None]:
    rows = columns = 0
    rest = b""
    with archive.open(_part_of(archive, sheet)) as part:
        while block := part.read(1 << 16):
            text = rest + block
            rest = text[-500:]
            if found := _FILLED_CELL.findall(text):
                letters, numbers = zip(*found, strict=True)
                columns = max(columns, *map(_column_number, set(letters)))
                rows = max(rows, *map(int, set(numbers)))
                _check(sheet, rows, columns)
            yield


def check_ods(archive: ZipFile) -> Work[None]:
    """All the sheets, since they are loaded together."""
    sheet = ""
    row = column = widest = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal sheet, row, column, widest
        if tag == "table:table":
            sheet, row, widest = attributes.get("table:name", ""), 0, 0
        elif tag == "table:table-row":
            row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            column += int(attributes.get("table:number-columns-repeated", 1))
            if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                widest = max(widest, column)
                _check(sheet, row, widest)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    with archive.open("content.xml") as part:
        while block := part.read(1 << 16):
            parser.Parse(block)
            yield


def _check(sheet: str, rows: int, columns: int) -> None:
    # The slack is for a title and a header; the exact count of rows is checked later.
    if rows > MAX_ROWS + 1000 or columns > MAX_COLUMNS or rows * columns > _MAX_CELLS:
        raise InputError(
            f"The sheet {quoted(sheet)} has cells as far as row {rows:,} and column {columns:,}. "
            f"The limits are {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {_MAX_CELLS:,} cells. "
            "Delete any stray cells, or use a sample."
        )


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper()[:8]:
        number = 26 * number + letter - ord("A") + 1
    return number


def _part_of(archive: ZipFile, sheet: str) -> str:
    """The name of the file in the archive that holds a sheet."""
    parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    book = ElementTree.fromstring(archive.read(parts["xl/workbook.xml"]))
    links = ElementTree.fromstring(archive.read(parts["xl/_rels/workbook.xml.rels"]))
    entry = {each.get("name"): each for each in book.iterfind(".//{*}sheet")}[sheet]
    (link,) = (value for name, value in entry.attrib.items() if name.endswith("}id"))
    target = {each.get("Id"): each.attrib["Target"] for each in links}[link]
    return parts["xl/" + target.lower().lstrip("/").removeprefix("xl/")]

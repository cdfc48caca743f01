"""How much memory an xlsx or ods sheet needs, measured before calamine loads it.

Calamine allocates the whole rectangle around a sheet's cells, with a copy of the text for each
repeated cell, and aborts the process if it cannot. A file of a few hundred bytes can ask for
gigabytes.
"""

import io
import re
from collections.abc import Callable
from functools import cache, partial
from itertools import product
from string import ascii_uppercase
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

import numpy as np

from ...base.errors import InputError
from ...base.work import Work
from .background import in_background
from .cells import BATCH
from .limits import MAX_COLUMNS, MAX_ODS_CELLS, MAX_ROWS, MAX_XLSX_CELLS, check_size
from .phrases import quoted

_CELL_BYTES = 32
_SPARSE = 1_000_000  # cells in empty rows and columns, from which removing them is worth a copy
_ODS_TEXTS = ("table:formula", "office:string-value", "office:date-value", "office:time-value")
_REFERENCE = rb"""\sr=["']([A-Za-z]*)(\d+)["']"""
# Groups: "row" for a row, column letters, row number, the other attributes, a whole-number value.
_ROW_OR_CELL = re.compile(
    rb"<(?:\w++:)?(?:(row)|c)(?=[\s/>])(?:[^<>]*?" + _REFERENCE + rb")?([^<>]*+)>"
    rb"(?:\s*+<(?:\w++:)?v>\s*+(\d++)\s*+<)?"
)


def check_ods(archive: ZipFile) -> Work[None]:
    """Check the total over all sheets, since they are loaded together."""
    sheet = ""
    row = column = widest = earlier = cells = characters = 0
    rows_repeated = repeats = 1

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal sheet, row, column, widest, earlier, cells, rows_repeated, repeats
        if tag == "table:table":
            sheet, row, widest, earlier = attributes.get("table:name", ""), 0, 0, cells
        elif tag == "table:table-row":
            rows_repeated = int(attributes.get("table:number-rows-repeated", 1))
            row, column = row + rows_repeated, 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            columns_repeated = int(attributes.get("table:number-columns-repeated", 1))
            column, repeats = column + columns_repeated, rows_repeated * columns_repeated
            if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                widest = max(widest, column)
                cells = earlier + row * widest
                _check_extent(sheet, row, widest, MAX_ODS_CELLS)
                add_text(sum(map(len, (attributes.get(name, "") for name in _ODS_TEXTS))))
        elif tag == "text:s":
            add_text(int(attributes.get("text:c", 1)))

    def add_text(length: int) -> None:
        nonlocal characters
        characters += length * repeats

    for _ in _parse(archive, "content.xml", start, add_text):
        check_size(characters, "With its repeated cells, the workbook's text")
        if cells > MAX_ODS_CELLS:
            raise InputError(
                f"The sheets have more than {MAX_ODS_CELLS:,} cells in all, which is the limit "
                "for an ods file. Save the sheet that you need by itself, or as CSV."
            )
        yield
    # A sheet is held once in the workbook and once more when it is chosen.
    _check_memory(2 * (cells * _CELL_BYTES + characters))


def shared_string_sizes(archive: ZipFile) -> Work[list[int]]:
    """The size in bytes of each string that an xlsx workbook's cells can refer to."""
    sizes: list[int] = []

    def start(tag: str, _: dict[str, str]) -> None:
        if tag == "si" or tag.endswith(":si"):
            sizes.append(0)

    def add_text(length: int) -> None:
        if sizes:
            sizes[-1] += length

    if part := part_names(archive).get("xl/sharedstrings.xml"):
        yield from _parse(archive, part, start, add_text)
    return sizes


def check_xlsx_sheet(
    archive: ZipFile, sheet: str, string_sizes: list[int]
) -> Work[tuple[io.BytesIO, list[int], list[int]] | None]:
    """Check one sheet. If it is mostly empty rows and columns, return a workbook without them.

    With that workbook come the original numbers, from 1, of its rows and of its columns.
    """
    part = _part_of(archive, sheet)
    xml = yield from in_background(partial(archive.read, part))
    numbers = _column_numbers()
    rows: set[int] = set()
    columns: set[int] = set()
    row = column = characters = count = 0
    all_referenced = True
    for count, found in enumerate(_ROW_OR_CELL.finditer(xml), 1):
        is_row, letters, number, attributes, index = found.groups()
        if is_row:
            row, column = int(number or row + 1), 0
        else:
            column = numbers[letters.upper()] if letters else column + 1
            if attributes[-1:] != b"/":
                rows.add(int(number or row))
                columns.add(column)
                if not letters:
                    all_referenced = False
                if index and (b't="s"' in found[0] or b"t='s'" in found[0]):
                    characters += string_sizes[int(index)]
        if count % BATCH == 0:
            check_size(characters, "With its repeated cells, the sheet's text")
            _check_extent(sheet, len(rows), len(columns), MAX_XLSX_CELLS)
            yield
    check_size(characters, "With its repeated cells, the sheet's text")
    height, width = max(rows, default=0), max(columns, default=0)
    _check_extent(sheet, height, width, MAX_XLSX_CELLS)
    used = len(rows) * len(columns)
    sparse = all_referenced and height * width > 2 * used + _SPARSE
    # The cells are gathered in a list that grows by doubling, and then moved to the rectangle.
    _check_memory(((used if sparse else height * width) + 2 * count) * _CELL_BYTES + characters)
    if not sparse:
        return None
    kept = sorted(rows), sorted(columns)
    return (yield from in_background(partial(_compacted, archive, part, xml, *kept))), *kept


def part_names(archive: ZipFile) -> dict[str, str]:
    """The archive's file names, by their lower-case form with forward slashes."""
    return {name.lower().replace("\\", "/"): name for name in archive.namelist()}


def _compacted(
    archive: ZipFile, part: str, xml: bytes, rows: list[int], columns: list[int]
) -> io.BytesIO:
    """A copy of the workbook in which the given rows and columns of one sheet are adjacent."""
    names = list(_column_numbers())
    new_row = {row: place for place, row in enumerate(rows, 1)}
    new_column = {names[column - 1]: names[place] for place, column in enumerate(columns)}

    def renumbered(found: re.Match[bytes]) -> bytes:
        letters = found[1] and new_column.get(found[1].upper(), b"A")
        return b' r="%s%d"' % (letters, new_row.get(int(found[2]), 1))

    copy = io.BytesIO()
    with ZipFile(copy, "w") as target:
        for name in archive.namelist():
            content = re.sub(_REFERENCE, renumbered, xml) if name == part else archive.read(name)
            target.writestr(name, content)
    return copy


def _parse(
    archive: ZipFile,
    part: str,
    start: Callable[[str, dict[str, str]], None],
    add_text: Callable[[int], None],
) -> Work[None]:
    """Call `start` with each opening tag, and `add_text` with the bytes in each run of text."""
    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.CharacterDataHandler = lambda text: add_text(len(text.encode()))
    with archive.open(part) as file:
        while block := file.read(1 << 16):
            parser.Parse(block)
            yield


def _check_extent(sheet: str, rows: int, columns: int, most_cells: int) -> None:
    # The slack is for a title and a header; the exact count of rows is checked later.
    if rows > MAX_ROWS + 1000 or columns > MAX_COLUMNS or rows * columns > most_cells:
        raise InputError(
            f"The sheet {quoted(sheet)} has cells as far as row {rows:,} and column {columns:,}. "
            f"The limits are {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {most_cells:,} cells. "
            "Delete any stray cells, or use a sample."
        )


def _check_memory(size: int) -> None:
    """Raise MemoryError here, where calamine would abort. The pages are never touched."""
    np.empty(size, dtype=np.uint8)


@cache
def _column_numbers() -> dict[bytes, int]:
    """A is 1, and AA is 27."""
    names = (each for size in (1, 2, 3) for each in product(ascii_uppercase.encode(), repeat=size))
    return {bytes(name): number for number, name in enumerate(names, 1)}


def _part_of(archive: ZipFile, sheet: str) -> str:
    """The name of the file in the archive that holds a sheet."""
    parts = part_names(archive)
    book = ElementTree.fromstring(archive.read(parts["xl/workbook.xml"]))
    selection = ElementTree.fromstring(archive.read(parts["xl/_rels/workbook.xml.rels"]))
    entry = {each.get("name"): each for each in book.iterfind(".//{*}sheet")}[sheet]
    (link,) = (value for name, value in entry.attrib.items() if name.endswith("}id"))
    target = {each.get("Id"): each.attrib["Target"] for each in selection}[link]
    return parts["xl/" + target.lower().lstrip("/").removeprefix("xl/")]

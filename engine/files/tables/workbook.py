"""The rows of one sheet of an xlsx, xls or ods workbook."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, BinaryIO
from zipfile import ZipFile

from ...base.errors import InputError
from ...base.work import Work
from .background import in_background
from .cells import CELL_SEPARATOR, NUMBER_MARK, NumberedRow
from .extent import check_ods, check_xlsx_sheet, part_names, shared_string_sizes
from .limits import check_size
from .numerals import is_number
from .phrases import listed, quoted

_ZIP = b"PK\x03\x04"
_COMPOUND = b"\xd0\xcf\x11\xe0"
_LAST_DAY = 2_957_000  # the last serial date that `datetime` can hold, about the year 9999


@dataclass(frozen=True)
class LoadedSheet:
    """A loaded sheet, without some or all of its empty rows and columns.

    lines    the number, from 1, of each row that `values` gives
    columns  the same for each value in a row
    """

    name: str
    lines: Sequence[int]
    columns: Sequence[int]
    values: Callable[[], Iterable[Sequence[object]]]

    def rows(self) -> Iterator[NumberedRow]:
        characters = 0
        with _as_input_error():
            for line, values in zip(self.lines, self.values(), strict=False):
                cells = [""] * self.columns[-1]
                for column, value in zip(self.columns, values, strict=False):
                    if value != "":
                        cells[column - 1] = text = cell_text(value)
                        characters += len(text)
                check_size(characters, "With its repeated cells, the sheet's text")
                yield line, cells


# Whether each sheet is visible, by name, and the function that loads one.
_Workbook = tuple[dict[str, bool], Callable[[str], Work[LoadedSheet]]]


def is_workbook(start: bytes) -> bool:
    return start.startswith((_ZIP, _COMPOUND))


def open_sheet(file: BinaryIO, wanted: str | None) -> Work[tuple[LoadedSheet, tuple[str, ...]]]:
    """The wanted sheet, or else the first visible one with a table of numbers; and all names."""
    with _as_input_error():
        file.seek(0)
        open_workbook = _open_archive if file.read(4) == _ZIP else _open_xls
        file.seek(0)
        visible, load = yield from open_workbook(file)
        names, first_filled = tuple(visible), None
        visible_first = sorted(names, key=lambda name: not visible[name])
        for name in visible_first if wanted is None else [find_sheet(wanted, names)]:
            sheet = yield from load(name)
            if sheet.lines and (wanted or len(names) == 1 or (yield from _has_table(sheet))):
                return sheet, names
            if sheet.lines:
                first_filled = first_filled or name
            del sheet  # or two would be in memory at once
        if first_filled:
            return (yield from load(first_filled)), names
    what = "The workbook" if wanted is None else f"The sheet {quoted(wanted)}"
    raise InputError(f"{what} is empty.")


def _open_archive(file: BinaryIO) -> Work[_Workbook]:
    """An xlsx or ods workbook, read by calamine."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    archive = ZipFile(file)
    check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
    is_xlsx = "xl/workbook.xml" in part_names(archive)
    if is_xlsx:
        string_sizes = yield from shared_string_sizes(archive)
    elif "content.xml" in part_names(archive):
        yield from check_ods(archive)
    else:
        raise InputError("This archive is not an xlsx or ods workbook. Unpack it, or save as CSV.")

    def open_book(source: BinaryIO) -> Work[CalamineWorkbook]:
        source.seek(0)
        return in_background(partial(CalamineWorkbook.from_filelike, source))

    def load(name: str) -> Work[LoadedSheet]:
        compact = (yield from check_xlsx_sheet(archive, name, string_sizes)) if is_xlsx else None
        source = (yield from open_book(compact[0])) if compact else book
        sheet = yield from in_background(partial(source.get_sheet_by_name, name))
        if sheet.start is None or sheet.end is None:
            return LoadedSheet(name, (), (), tuple)
        last_row, last_column = sheet.end
        lines, columns = compact[1:] if compact else (range(1, last_row + 2), range(1, 2**14))
        # Calamine gives the empty rows at the top, but not the empty columns on the left.
        return LoadedSheet(name, lines, columns[sheet.start[1] : last_column + 1], sheet.iter_rows)

    book = yield from open_book(file)
    sheets = (each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet)
    return {each.name: each.visible == SheetVisibleEnum.Visible for each in sheets}, load


def _open_xls(file: BinaryIO) -> Work[_Workbook]:
    """Read by xlrd, which unlike calamine loads one sheet at a time and shares repeated text."""
    import xlrd

    options = {"on_demand": True, "ragged_rows": True, "ignore_workbook_corruption": True}
    book = yield from in_background(
        partial(xlrd.open_workbook, file_contents=file.read(), logfile=io.StringIO(), **options)
    )

    def value(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < _LAST_DAY:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment.time() if cell.value < 1 else str(moment).removesuffix(" 00:00:00")
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        return "" if cell.ctype == xlrd.XL_CELL_ERROR else cell.value

    def load(name: str) -> Work[LoadedSheet]:
        sheet = yield from in_background(partial(book.sheet_by_name, name))
        book.unload_sheet(name)
        lines = [row + 1 for row in range(sheet.nrows) if sheet.row_len(row)]
        columns = range(1, sheet.ncols + 1)
        return LoadedSheet(
            name, lines, columns, lambda: ([*map(value, sheet.row(line - 1))] for line in lines)
        )

    # xlrd's public `Sheet.visibility` would need every sheet loaded.
    hidden = zip(book.sheet_names(), book._sheet_visibility, strict=True)
    return {name: not is_hidden for name, is_hidden in hidden}, load


def find_sheet(wanted: str, names: tuple[str, ...]) -> str:
    by_position = {str(position): name for position, name in enumerate(names, 1)}
    known = by_position | {name.strip().lower(): name for name in names}
    found = wanted if wanted in names else known.get(wanted.strip().lower())
    if found is None:
        sheets = listed([quoted(name) for name in names], 30)
        raise InputError(f"There is no sheet {quoted(wanted)}. The sheets are {sheets}.")
    return found


def _has_table(sheet: LoadedSheet) -> Work[bool]:
    """Whether three of the first hundred filled rows have several cells and a number."""
    filled = numeric = 0
    for _, cells in sheet.rows():
        filled += any(cells)
        numeric += len(cells) - cells.count("") > 1 and any(map(is_number, filter(None, cells)))
        if numeric == 3 or filled == 100:
            break
        yield
    return numeric == 3


def cell_text(value: object) -> str:
    if isinstance(value, float):
        whole = value.is_integer() and abs(value) < 1e15
        return str(int(value)) if whole else NUMBER_MARK + repr(value)
    if isinstance(value, bool):
        return str(value).upper()
    return str(value).replace(CELL_SEPARATOR, "").replace(NUMBER_MARK, "").strip()


@contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError, GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        raise InputError(
            "The workbook cannot be read: it is damaged, has a password, or is not a spreadsheet. "
            "Save it again as xlsx or CSV."
        ) from error

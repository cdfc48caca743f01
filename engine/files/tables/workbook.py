"""The rows of one sheet of an xlsx, xls or ods workbook."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from threading import Thread
from typing import TYPE_CHECKING, BinaryIO, TypeVar
from zipfile import ZipFile

from ...errors import InputError
from ...learning import Work
from .cells import BETWEEN, EXACT, Row
from .extent import check_ods, check_xlsx_sheet
from .limits import check_size
from .numerals import is_number
from .phrases import listed, quoted

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

T = TypeVar("T")

_ZIP = b"PK\x03\x04"
_COMPOUND = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Sheet:
    """The chosen sheet, with the names of all. `height` is the number of its last row."""

    name: str
    names: tuple[str, ...]
    height: int
    rows: Iterator[Row]


def is_workbook(start: bytes) -> bool:
    return start.startswith((_ZIP, _COMPOUND))


def open_sheet(file: BinaryIO, wanted: str | None) -> Work[Sheet]:
    """The wanted sheet, or else the first visible one that has a table with numbers in it."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _as_input_error():
        file.seek(0)
        archive = ZipFile(file) if file.read(4) == _ZIP else None
        is_xlsx = archive is not None and (yield from _check_archive(archive))
        file.seek(0)
        book = yield from _in_background(lambda: CalamineWorkbook.from_filelike(file))
        sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        names = tuple(each.name for each in sheets)
        sheets.sort(key=lambda each: each.visible != SheetVisibleEnum.Visible)
        best: Sheet | None = None
        for name in [each.name for each in sheets] if wanted is None else [_find(wanted, names)]:
            if archive and is_xlsx:
                yield from check_xlsx_sheet(archive, name)
            cells = yield from _in_background(partial(book.get_sheet_by_name, name))
            if cells.end is None:
                continue
            sheet = Sheet(name, names, cells.end[0] + 1, _rows(cells))
            if _has_table(cells):
                return sheet
            best = best or sheet
    if best is None:
        what = "The workbook" if wanted is None else f"The sheet {quoted(wanted)}"
        raise InputError(f"{what} is empty.")
    return best


def _check_archive(archive: ZipFile) -> Work[bool]:
    """Whether it is xlsx, whose sheets are measured one at a time, rather than ods."""
    check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
    parts = {name.lower().replace("\\", "/") for name in archive.namelist()}
    if "xl/workbook.xml" in parts:
        return True
    if "content.xml" not in parts:
        raise InputError("This archive is not an xlsx or ods workbook. Unpack it, or save as CSV.")
    yield from check_ods(archive)
    return False


def _find(wanted: str, names: tuple[str, ...]) -> str:
    by_position = {str(position): name for position, name in enumerate(names, 1)}
    known = by_position | {name.strip().lower(): name for name in names}
    found = wanted if wanted in names else known.get(wanted.strip().lower())
    if found is None:
        sheets = listed([quoted(name) for name in names], 30)
        raise InputError(f"There is no sheet {quoted(wanted)}. The sheets are {sheets}.")
    return found


def _has_table(sheet: "CalamineSheet") -> bool:
    rows = islice((cells for _, cells in _rows(sheet) if any(cells)), 100)
    numeric = (row for row in rows if len(row) - row.count("") > 1 and any(map(is_number, row)))
    return len(list(islice(numeric, 3))) == 3


def _rows(sheet: "CalamineSheet") -> Iterator[Row]:
    with _as_input_error():
        width = (sheet.end or (0, 0))[1] + 1
        for number, values in enumerate(sheet.iter_rows(), 1):
            # The loader leaves out empty columns on the left, which positions count.
            yield number, [""] * (width - len(values)) + [_text(value) for value in values]


def _text(value: object) -> str:
    if isinstance(value, float):
        whole = value.is_integer() and abs(value) < 1e15
        return str(int(value)) if whole else EXACT + repr(value)
    if isinstance(value, bool):
        return str(value).upper()
    return str(value).replace(BETWEEN, "").replace(EXACT, "").strip()


def _in_background(call: Callable[[], T]) -> Work[T]:
    """The loader cannot pause, but it lets other threads run. If dropped, it ends unheeded."""
    results: list[T] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(call())
        except BaseException as error:
            errors.append(error)

    thread = Thread(target=run, name="workbook loader")
    thread.start()
    while thread.is_alive():
        thread.join(0.003)
        yield
    if errors:
        raise errors[0]
    return results[0]


@contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except (InputError, GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the loader is no Exception
        raise InputError(
            "The workbook cannot be read: it is damaged, has a password, or is not a spreadsheet. "
            "Save it again as xlsx or CSV."
        ) from error

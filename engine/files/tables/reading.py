"""Reading a file, or pasted cells, into a table. The content tells the format, not the name."""

import io
import os
import re
import stat
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, TypeVar

from ...base.errors import InputError
from ...base.spelling import option
from ...base.work import Work
from .arff import is_arff, read_arff_grid
from .background import in_background
from .cells import NumberedRow
from .columns import build_table
from .dates import ORDERS
from .delimited import ALIGNED, NAMES, SPACE, guess_separator, named_separator, split_rows
from .grid import TextGrid, read_grid
from .libsvm import is_libsvm, read_libsvm_grid
from .limits import check_size
from .matlab import is_matlab, open_matrix
from .phrases import listed, quoted
from .record import PREFIX
from .table import ReadOptions, Table
from .text import check_length, numbered_lines, open_text, opening, wrong_encoding
from .workbook import is_workbook, open_sheet

T = TypeVar("T")
Progress = Callable[[float], None]

# For a file dialog's filter.
SUFFIXES = (
    ".csv",
    ".tsv",
    ".txt",
    ".dat",
    ".data",
    ".tab",
    ".arff",
    ".xlsx",
    ".xls",
    ".ods",
    ".mat",
    ".libsvm",
    ".svm",
)

_GUESS = ReadOptions()
_MARKUP = re.compile(r"\s*(?:<[?!]|<html|<table|%PDF-|\{\\rtf|[\[{]\s*[\[{]|\{\s*\")", re.I)
# The share of the work that goes into splitting rows; the rest is reading the numbers.
_SPLITTING = 0.6
_LARGE = 2_000_000  # bytes; a smaller file cannot have too many rows


class SheetError(InputError):
    """A sheet holds no table, but one of the workbook's other `sheets` may."""

    def __init__(self, message: str, sheet: str, sheets: tuple[str, ...]) -> None:
        super().__init__(message)
        self.sheet, self.sheets = sheet, sheets


def read_table(
    path: str | os.PathLike[str], options: ReadOptions = _GUESS, progress: Progress | None = None
) -> Work[Table]:
    """The table in a file. `progress` is called with a share from 0 to 1."""
    path = Path(path)
    name = quoted(path.name or str(path), 100)
    try:
        with _open(path, name) as file:
            return (yield from _read(file, options, progress or _ignore))
    except FileNotFoundError:
        raise InputError(f"There is no file {quoted(str(path), 300)}.") from None
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror or error}.") from None
    except MemoryError:
        raise InputError(f"There is not enough memory to read {name}.") from None


def read_text(
    text: str, options: ReadOptions = _GUESS, progress: Progress | None = None
) -> Work[Table]:
    """The table in pasted text."""
    check_size(len(text), "The text")
    file = io.BytesIO(text.encode("utf-8-sig", errors="replace"))
    return (yield from _read(file, replace(options, encoding=None), progress or _ignore))


def _ignore(share: float) -> None:
    pass


def _open(path: Path, name: str) -> BinaryIO:
    try:
        status = path.stat()
    except ValueError:
        raise FileNotFoundError from None
    if stat.S_ISDIR(status.st_mode):
        raise InputError(f"{name} is a folder, not a table.")
    # Opening a pipe would wait for ever.
    if not stat.S_ISREG(status.st_mode):
        raise InputError(f"{name} is not an ordinary file.")
    if not status.st_size:
        raise InputError(f"The file {name} is empty.")
    check_size(status.st_size)
    return path.open("rb")


def _read(file: BinaryIO, options: ReadOptions, progress: Progress) -> Work[Table]:
    if options.decimal not in (None, "point", "comma"):
        raise InputError(f"The decimal mark must be point or comma, not {options.decimal!r}.")
    if options.dates not in (None, *ORDERS):
        raise InputError(f"The dates must be {' or '.join(ORDERS)}, not {options.dates!r}.")
    progress(0.0)
    start = file.read(20)
    read = (
        _read_workbook if is_workbook(start) else _read_matlab if is_matlab(start) else _read_lines
    )
    try:
        table = yield from read(file, options, progress)
    except UnicodeError:
        raise wrong_encoding(quoted(options.encoding or "Unicode")) from None
    progress(1.0)
    return table


def _read_lines(file: BinaryIO, options: ReadOptions, progress: Progress) -> Work[Table]:
    size = file.seek(0, os.SEEK_END)
    with (yield from in_background(lambda: open_text(file, options.encoding))) as text:
        notes = []
        if text.encoding == "cp1252" and options.encoding is None:
            notes.append(
                "Read the text as Windows-1252, since it is not UTF-8. If names look wrong, choose "
                f"its encoding ({option('encoding')})."
            )
        if options.sheet is not None:
            notes.append("This is not a workbook, so there is no sheet to choose.")
        start = opening(text)
        if _MARKUP.match(start):
            raise InputError("This is not a table but a document or JSON. Save it as CSV or xlsx.")
        if is_arff(start):
            separator, work = ",", read_arff_grid(numbered_lines(text))
        elif options.separator is None and is_libsvm(start):
            separator, work = SPACE, read_libsvm_grid(text)
            options = replace(options, separator=SPACE, decimal="point")
        else:
            if options.separator is None:
                separator = yield from guess_separator(start)
            else:
                separator = named_separator(options.separator)
            # In an export, an apostrophe protects a name and quotes nothing.
            rows = split_rows(numbered_lines(text), separator, single_quotes=PREFIX not in start)
            work = read_grid(rows, options.header, separator)
        if size > _LARGE:
            yield from check_length(text, separator)
        grid = yield from _with_progress(work, lambda: progress(_SPLITTING * file.tell() / size))
    table = yield from build_table(grid, options, separator, _last_part(progress))
    word = NAMES.get(SPACE if separator == ALIGNED else separator, separator)
    if options.separator is None and separator != ",":
        mark = "run of spaces or tabs" if word == "space" else word
        notes.append(f"Split the lines at each {mark if len(mark) > 1 else quoted(mark)}.")
    form = replace(table.form, separator=word, encoding=text.encoding)
    return replace(table, notes=(*notes, *table.notes), form=form)


def _read_workbook(file: BinaryIO, options: ReadOptions, progress: Progress) -> Work[Table]:
    sheet, names = yield from open_sheet(file, options.sheet)

    def rows() -> Iterator[NumberedRow]:
        for row in sheet.rows():
            if row[0] % 100 == 0:
                progress(_SPLITTING * row[0] / sheet.lines[-1])
            yield row

    work = read_grid(rows(), options.header, None)
    return (yield from _read_sheet(work, sheet.name, names, options, progress))


def _read_matlab(file: BinaryIO, options: ReadOptions, progress: Progress) -> Work[Table]:
    work, name, names = yield from open_matrix(file, options.sheet)
    return (yield from _read_sheet(work, name, names, options, progress))


def _read_sheet(
    work: Work[TextGrid],
    sheet: str,
    names: tuple[str, ...],
    options: ReadOptions,
    progress: Progress,
) -> Work[Table]:
    others = listed([quoted(name) for name in names if name != sheet])
    choice = f"Read the sheet {quoted(sheet)}; you can also choose {others} ({option('sheet')})."
    try:
        table = yield from build_table((yield from work), options, None, _last_part(progress))
    except InputError as error:
        message = f"{error} {choice}" if others else str(error)
        raise SheetError(message, sheet, names) from None
    notes = (choice, *table.notes) if others and options.sheet is None else table.notes
    form = replace(table.form, sheet=sheet)
    return replace(table, notes=notes, form=form, sheets=names)


def _last_part(progress: Progress) -> Progress:
    return lambda share: progress(_SPLITTING + (1 - _SPLITTING) * share)


def _with_progress(work: Work[T], report: Callable[[], None]) -> Work[T]:
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
        report()
        yield

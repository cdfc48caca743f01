"""From bytes to numbered lines."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from ...base.errors import InputError
from ...base.spelling import option
from ...base.work import Work
from .cells import CELL_SEPARATOR, NUMBER_MARK
from .limits import MAX_BYTES, check_cells, check_rows
from .phrases import quoted

Line = tuple[int, str]

_LONGEST_LINE = 1_000_000
_END_OF_FILE = "\x1a"  # Ctrl-Z, with which old programs end a file
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_ROW_START = re.compile(r"[\r\n][ \t]*[^\s#%/,;|]")
_ENCODINGS = (
    *("ascii", "cp1252", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
_BINARY = "This is not a table: it holds binary data. Save it as CSV or xlsx."


def open_text(file: BinaryIO, encoding: str | None) -> io.TextIOWrapper:
    """The file as text. A guess examines all of it, as its only accent may be on the last line."""
    file.seek(0)
    if encoding is not None:
        try:
            return io.TextIOWrapper(file, encoding, newline="")
        except (LookupError, ValueError):
            raise InputError(
                f"There is no encoding {quoted(encoding)}. Choose one such as utf-8, cp1251 or "
                f"gbk ({option('encoding')})."
            ) from None
    import chardet

    content = file.read().removesuffix(_END_OF_FILE.encode())
    encoding = chardet.detect(
        content, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    if encoding is None and _CONTROL.search(content[:4096].decode("latin-1")):
        raise InputError(_BINARY)
    if encoding is None:
        raise wrong_encoding("Unicode or Windows-1252")
    file.seek(0)
    return io.TextIOWrapper(file, encoding, errors="replace", newline="")


def wrong_encoding(tried: str) -> InputError:
    return InputError(f"The text is not in {tried}. Choose its encoding ({option('encoding')}).")


def opening(text: io.TextIOWrapper) -> str:
    """The start of the text, from which its format is detected."""
    start = text.read(200_000)
    text.seek(0)
    if _CONTROL.search(start, 0, 4096):
        raise InputError(_BINARY)
    return start.removeprefix("\ufeff")


def check_length(text: io.TextIOWrapper, separator: str) -> Work[None]:
    """Refuse a text that has far too many rows or cells, without splitting it.

    Blank lines, comments and line ends inside quotation marks are not counted as rows, and a tenth
    is allowed for other lines that are not rows. Cells between spaces are not counted.
    """
    rows = cells = quotes = 0
    while block := text.read(1 << 16):
        parts = block.split('"')
        unquoted = "q".join(parts[quotes % 2 :: 2])
        rows += len(_ROW_START.findall(unquoted))
        cells += unquoted.count(separator) if separator.strip(" ") else 0
        quotes += len(parts) - 1
        check_rows(rows * 10 // 11)
        check_cells(cells * 10 // 11)
        yield
    text.seek(0)


def numbered_lines(text: io.TextIOWrapper) -> Iterator[Line]:
    """The lines with their ends, whichever those are."""
    number = 0
    while line := text.readline(_LONGEST_LINE):
        number += 1
        if len(line) == _LONGEST_LINE:
            raise InputError(f"Line {number} is too long for a row: a million characters or more.")
        if CELL_SEPARATOR in line or NUMBER_MARK in line:
            raise InputError(f"Line {number} holds binary data, so the file may be damaged.")
        if not line.isascii():
            line = line.replace("\ufeff", "").replace("\u200b", "")
        yield number, line.removesuffix(_END_OF_FILE)

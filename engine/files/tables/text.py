"""From bytes to numbered lines."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from ...errors import InputError
from ...learning import Work
from .cells import BETWEEN, EXACT
from .limits import check_rows

Line = tuple[int, str]

_LONGEST_LINE = 1_000_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_ROW_START = re.compile(r"[\r\n][ \t]*[^\s#%/,;|]")
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_BINARY = "This is not a table: it holds binary data. Save it as CSV or xlsx."


def find_encoding(file: BinaryIO) -> Work[str]:
    """The one that a byte-order mark names, else UTF-8 if the whole file fits it, else cp1252."""
    file.seek(0)
    start = file.read(4)
    for bom, encoding in _BOMS.items():
        if start.startswith(bom):
            return encoding
    if len(start) == 4 and start.count(0) == 2 and (start[0] == 0) == (start[2] == 0):
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    file.seek(0)
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        while block := file.read(1 << 19):
            decoder.decode(block)
            yield
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def open_text(file: BinaryIO, encoding: str) -> io.TextIOWrapper:
    file.seek(0)
    return io.TextIOWrapper(file, encoding, errors="replace", newline="")


def opening(text: io.TextIOWrapper) -> str:
    """The start of the text, by which its format is known."""
    start = text.read(200_000)
    text.seek(0)
    if _CONTROL.search(start, 0, 4096):
        raise InputError(_BINARY)
    return start


def check_length(text: io.TextIOWrapper) -> Work[None]:
    """Refuse a text that has far too many rows, long before splitting them would show it.

    Blank lines, comments and line ends inside quotation marks are not counted, and a tenth is
    allowed for whatever else is no row.
    """
    rows = quotes = 0
    while block := text.read(1 << 16):
        parts = block.split('"')
        rows += len(_ROW_START.findall("q".join(parts[quotes % 2 :: 2])))
        quotes += len(parts) - 1
        check_rows(rows * 10 // 11)
        yield
    text.seek(0)


def numbered_lines(text: io.TextIOWrapper) -> Iterator[Line]:
    """The lines with their ends, whichever those are."""
    number = 0
    while line := text.readline(_LONGEST_LINE):
        number += 1
        if len(line) == _LONGEST_LINE:
            raise InputError(f"Line {number} is too long for a row: a million characters or more.")
        if BETWEEN in line or EXACT in line:
            raise InputError(f"Line {number} holds binary data, so the file may be damaged.")
        if not line.isascii():
            line = line.replace("\ufeff", "").replace("\u200b", "")
        # Old programs end a file with Ctrl-Z.
        yield number, line.removesuffix("\x1a")

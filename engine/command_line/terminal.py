"""Output that survives any terminal's encoding, names from any file and a closed pipe."""

import os
import re
import shutil
import sys
from contextlib import suppress
from threading import RLock
from typing import TextIO

from ..base.errors import InputError

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_POWER = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "0123456789" * 2)
_IN_ASCII = {
    **dict.fromkeys("−–—", "-"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("·×", "*"),
    "≤": "<=",
    "≥": ">=",
    "→": "->",
    "…": "...",
    "α": "alpha",
    "λ": "lambda",
    "χ": "chi",
}

_lock = RLock()  # the status line is drawn from another thread
_status_width = 0


def show(text: str) -> None:
    """Print a result. A reader that has left, as `head` does, is no error."""
    try:
        _write(sys.stdout, text)
    except BrokenPipeError:
        pass
    except OSError as error:
        raise InputError(f"The output could not be written: {error.strerror}.") from error


def tell(text: str) -> None:
    """Print a note or a refusal on standard error."""
    with _lock, suppress(OSError):
        show_status("")
        _write(sys.stderr, text)


def show_status(text: str) -> None:
    """Overwrite the last line of the terminal. An empty text erases it."""
    global _status_width
    # A line that wrapped could not be overwritten. The terminal may add ^C to it.
    text = text[: shutil.get_terminal_size().columns - 3]
    with _lock, suppress(OSError):
        if text:
            _write(sys.stderr, text.ljust(_status_width), start="\r", end="")
        elif _status_width:
            _write(sys.stderr, " " * (_status_width + len("^C")), start="\r", end="\r")
        _status_width = len(text)


def legible(text: str, encoding: str) -> str:
    """With control characters, and whatever the encoding lacks, spelled out in ASCII."""

    def fits(part: str) -> bool:
        return part.encode(encoding, "replace").decode(encoding) == part

    text = _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)
    if fits(text):
        return text
    text = _POWER.sub(lambda power: power[0] if fits(power[0]) else f"^{power[0]}", text)
    spelled = {ord(each): _IN_ASCII.get(each, each) for each in set(text) if not fits(each)}
    text = text.translate({key: each.translate(_DIGITS) for key, each in spelled.items()})
    return text.encode(encoding, "backslashreplace").decode(encoding)


def _write(stream: TextIO | None, text: str, start: str = "", end: str = "\n") -> None:
    if stream is None:  # started without a console
        return
    try:
        stream.write(start + legible(text, stream.encoding or "utf-8") + end)
        stream.flush()
    except OSError:
        # Python flushes once more as it exits, and would print the error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise

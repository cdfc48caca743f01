"""Reading a file that has a limit on its size."""

from pathlib import Path

from ..base.errors import InputError


def read_limited(path: Path, most_bytes: int, too_large: str) -> bytes:
    """`too_large` is the message for a file that is past the limit."""
    try:
        if not path.is_file():
            raise InputError("There is no such file.")
        if path.stat().st_size > most_bytes:
            raise InputError(too_large)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"It could not be read: {(error.strerror or '').lower()}.") from error

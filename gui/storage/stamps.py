"""Detecting that another program has written a file."""

from pathlib import Path

CONFLICT = "Not saved: something else has been written to “{}” meanwhile."


def stamp_of(path: Path) -> str:
    """The file's modification time and size, or an empty text if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return ""
    return f"{status.st_mtime_ns} {status.st_size}"


def changed_elsewhere(path: Path, stamp: str) -> bool:
    """Whether the file exists and has been written since it had this stamp."""
    return stamp_of(path) not in (stamp, "")

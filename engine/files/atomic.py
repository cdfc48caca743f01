"""Writing a file so that a full disk or a kill leaves the old one whole."""

import errno
import os
import re
import secrets
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path

from ..base.errors import InputError

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.ENOENT: "its folder does not exist",
    errno.EACCES: "there is no permission to write there",
    errno.EISDIR: "it is a folder",
}
_IN_USE = "another program has it open. Close it there, and try again"
# Windows' codes for a file that is open elsewhere: access denied, sharing and lock violation.
_HELD = (5, 32, 33)
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7, 0)  # seconds after each attempt
_DRAFT = re.compile(r"\..+\.(?P<process>\d{1,9})-[0-9a-f]{12}\.boundary-lab-draft", re.DOTALL)


def write_atomically(path: Path | str, data: bytes) -> None:
    """Write a draft beside the file, then rename it over the file in one step.

    An existing file keeps its permissions, and a symbolic link keeps pointing at it.
    """
    try:
        _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0) or _in_lower_case(error.strerror or str(error))
        raise InputError(f"“{path}” could not be written: {cause}.") from error


def rename(source: Path, target: Path) -> Path:
    """Replace the target, waiting up to 1.5 s for a program that has either file open.

    Windows refuses while one does, as a virus scanner or a sync client does after every write.
    """
    for pause in _PAUSES:
        try:
            return source.replace(target)
        except OSError as error:
            if getattr(error, "winerror", None) not in _HELD:
                raise
        time.sleep(pause)
    raise OSError(_IN_USE)


def remove_abandoned_drafts(folder: Path) -> None:
    """Delete the drafts that killed processes have left in a folder."""
    with suppress(OSError, ValueError):
        for path in folder.iterdir():
            if (draft := _DRAFT.fullmatch(path.name)) and not _is_running(int(draft["process"])):
                with suppress(OSError):
                    path.unlink()


def _in_lower_case(cause: str) -> str:
    return cause[:1].lower() + cause[1:]


def _is_running(process: int) -> bool:
    """Always false on Windows, which itself refuses to delete a draft that is still open."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError):
            with suppress(PermissionError):  # another user's process
                os.kill(process, 0)  # signal 0 only tests that the process exists
            return True
    return False


def _replace(target: Path, data: bytes) -> None:
    mode = _permissions(target)
    remove_abandoned_drafts(target.parent)
    unique = f"{os.getpid()}-{secrets.token_hex(6)}"
    draft = target.with_name(f".{target.name[:40]}.{unique}.boundary-lab-draft")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # a memory stick may have no permissions to set
                    draft.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        rename(draft, target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def _permissions(target: Path) -> int | None:
    """The target's mode bits, or None if it is new. Raises unless it is a writable file."""
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(mode):
        raise OSError(errno.EISDIR, "")
    if not stat.S_ISREG(mode):
        raise OSError("it is not an ordinary file")
    if not os.access(target, os.W_OK):
        raise OSError("it is read-only")
    return stat.S_IMODE(mode)

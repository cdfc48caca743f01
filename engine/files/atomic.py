"""Writing a file so that a full disk or a kill leaves the old one whole."""

import errno
import os
import secrets
import stat
from contextlib import suppress
from pathlib import Path

from ..errors import InputError

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.ENOENT: "its folder does not exist",
    errno.EACCES: "there is no permission to write there",
    errno.EISDIR: "it is a folder",
}


def write_atomically(path: Path | str, data: bytes) -> None:
    """Write a draft beside the file, then rename it over the file in one step.

    An existing file keeps its permissions, and a symbolic link keeps pointing at it.
    """
    try:
        _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
        raise InputError(f"“{path}” could not be written: {cause}.") from error


def _replace(target: Path, data: bytes) -> None:
    mode = _permissions(target)
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # a memory stick may have no permissions to set
                    draft.chmod(mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def _permissions(target: Path) -> int | None:
    """Those of the file to be replaced, if any. Refuses what a rename would wrongly replace."""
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

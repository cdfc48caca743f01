"""The launcher, the icon and the file types of a Linux desktop, as freedesktop.org defines them.

Three files of the app's own are written. The user's choices, in mimeapps.list, are never touched.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from engine.base.errors import InputError
from engine.files.atomic import write_atomically
from gui.launcher.file_types import FILE_TYPES
from gui.launcher.programs import outside_environment, own_command
from gui.style.theme import RESOURCES

ENTRY = "applications/boundary-lab.desktop"
ICON = "icons/hicolor/scalable/apps/boundary-lab.svg"
TYPES = "mime/packages/boundary-lab.xml"

# The program that indexes each folder, and the package that it comes in.
_INDEXERS = {
    "mime": ("update-mime-database", "shared-mime-info"),
    "applications": ("update-desktop-database", "desktop-file-utils"),
}
_TIMEOUT = 30  # seconds


def data_home() -> Path:
    given = Path(os.environ.get("XDG_DATA_HOME", ""))
    return given if given.is_absolute() else Path.home() / ".local" / "share"


def present() -> bool:
    """Whether any copy of the app has left any of the files."""
    return any(os.path.lexists(data_home() / name) for name in (ENTRY, ICON, TYPES))


def current() -> bool:
    """Whether the files are all there, and start this copy."""
    try:
        return all((data_home() / name).read_bytes() == data for name, data in _files().items())
    except (OSError, InputError):
        return False


def add() -> str:
    """Returns the reason if the file types could not be registered."""
    files, new = _files(), not present()
    try:
        for name, data in files.items():
            _write(data_home() / name, data)
    except InputError:
        if new:
            with suppress(InputError):
                _delete()
        raise
    return _reindex()


def remove() -> str:
    """Returns the reason if the file types could not be unregistered."""
    _delete()
    return _reindex()


def entry_text(command: Sequence[str]) -> str:
    for word in command:
        if re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", word):
            raise InputError(
                "the name of the app's folder holds a control character or is not UTF-8. "
                "Move the app, and try again."
            )
    words = list(command)
    if re.search("[%=]", words[0]):  # the specification bars =, and GLib does not find %%
        words[:0] = ["/bin/sh", "-c", 'exec "$0" "$@"']
    keys = {
        "Type": "Application",
        "Name": "Boundary Lab",
        "Comment": "See how supervised learning works",
        "Icon": "boundary-lab",
        "Exec": " ".join([*map(_quoted, words), "%f"]),
        "TryExec": command[0],  # the desktop hides the entry once the app is deleted
        "Terminal": "false",
        "Categories": "Education;Math;",
        "Keywords": "machine learning;classification;regression;decision tree;",
        "MimeType": "".join(f"{each.media_type};" for each in FILE_TYPES),
        "StartupWMClass": "Boundary Lab",
    }
    lines = ["[Desktop Entry]", *(f"{key}={value}" for key, value in keys.items()), ""]
    return "\n".join(lines).replace("\\", "\\\\")


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w/.-]+", word):
        return word
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'


def _types_text() -> str:
    types = "".join(
        f'  <mime-type type="{each.media_type}">\n'
        f"    <comment>{each.name}</comment>\n"
        f'    <sub-class-of type="{each.parent_type}"/>\n'
        f'    <icon name="boundary-lab"/>\n'
        f'    <glob pattern="*{each.suffix}"/>\n'
        f"  </mime-type>\n"
        for each in FILE_TYPES
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">\n'
        f"{types}</mime-info>\n"
    )


def _files() -> dict[str, bytes]:
    """The entry is last, so that a desktop which watches for it finds the rest in place."""
    return {
        ICON: (RESOURCES / "icon.svg").read_bytes(),
        TYPES: _types_text().encode(),
        ENTRY: entry_text(own_command()).encode(),
    }


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"“{path.parent}” could not be made: {_cause(error)}.") from error
    write_atomically(path, data)


def _delete() -> None:
    for path in (data_home() / name for name in (ICON, TYPES, ENTRY)):
        try:
            if os.path.lexists(path):
                path.unlink()
        except OSError as error:
            raise InputError(f"“{path}” could not be deleted: {_cause(error)}.") from error


def _reindex() -> str:
    with suppress(OSError):  # an icon cache counts as stale when its folder is newer
        os.utime(data_home() / "icons" / "hicolor")
    folders = [name for name in _INDEXERS if (data_home() / name).is_dir()]
    return " ".join(filter(None, (_index(name, *_INDEXERS[name]) for name in folders)))


def _index(folder: str, program: str, package: str) -> str:
    if shutil.which(program) is None:
        return f"The program {program} is missing; it is in the package {package}."
    try:
        done = subprocess.run(
            [program, data_home() / folder],
            env=outside_environment(),
            capture_output=True,
            timeout=_TIMEOUT,
        )
    except subprocess.TimeoutExpired:
        return f"The program {program} did not end."
    except OSError as error:
        return f"The program {program} did not start: {_cause(error)}."
    if done.returncode == 0:
        return ""
    output = done.stderr.decode(errors="replace").strip().rpartition("\n")[2].rstrip(".")
    return f"The program {program} failed: {output or f'status {done.returncode}'}."


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()

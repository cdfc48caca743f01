"""Preferences, recent files and lesson progress. QSettings merges the keys of several windows."""

import os
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QSettings, QStandardPaths, Signal

from engine.base.errors import InputError
from engine.base.settings import Setting

_DAMAGED_COPY = "damaged-copy"
# Qt retries a failed write only while some QSettings of that file is alive.
_unwritten: dict[str, QSettings] = {}


class _PreferenceEvents(QObject):
    failed = Signal(str)


events = _PreferenceEvents()


def user_folder() -> Path:
    """Where the app keeps its own files. BOUNDARY_LAB_HOME names another place."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("BOUNDARY_LAB_HOME") or Path(usual) / "boundary-lab")


def damaged_name(path: Path) -> Path:
    """Where a damaged file is kept, so that nothing overwrites it."""
    return path.with_name(f"damaged {datetime.now():%Y-%m-%d %H.%M.%S} {path.name}")


def store() -> QSettings:
    """A damaged file is copied first, as the next write drops the lines that cannot be parsed."""
    path = user_folder() / "preferences.ini"
    settings = QSettings(str(path), QSettings.Format.IniFormat)
    settings.allKeys()  # parses every section
    if settings.status() == QSettings.Status.FormatError:
        with suppress(OSError):
            settings.setValue(_DAMAGED_COPY, str(shutil.copy(path, damaged_name(path))))
    return settings


def preference(declared: Setting) -> Any:
    try:
        return declared.read(str(store().value(declared.name, declared.default)))
    except InputError:
        return declared.default


def prefer(name: str, value: object) -> None:
    settings = store()
    settings.setValue(name, value)
    if cause := fault():
        _unwritten[settings.fileName()] = settings
        events.failed.emit(cause)


def fault() -> str:
    """Retry any values that could not be written. Returns a sentence if that fails again."""
    settings = store()
    settings.sync()
    if settings.status() != QSettings.Status.AccessError:
        return ""
    return (
        "Your lesson progress, preferences and recent files are not being kept: "
        f"“{settings.fileName()}” cannot be written."
    )


def take_damage_report() -> str:
    """A sentence, once, after the file was found damaged."""
    settings = store()
    if not (copy := settings.value(_DAMAGED_COPY)):
        return ""
    settings.remove(_DAMAGED_COPY)
    return f"Some preferences or lesson progress could not be read. The file is kept as “{copy}”."


def stored_text(name: str) -> str:
    return str(store().value(name, ""))

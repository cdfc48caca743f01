"""What is remembered from one start to the next, apart from the work itself."""

import os
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings, QStandardPaths

from engine.errors import InputError
from engine.settings import Setting


def user_folder() -> Path:
    """Where the app keeps its own files. BOUNDARY_LAB_HOME names another place."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("BOUNDARY_LAB_HOME") or Path(usual) / "boundary-lab")


def store() -> QSettings:
    return QSettings(str(user_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def preference(declared: Setting) -> Any:
    try:
        return declared.read(str(store().value(declared.name, declared.default)))
    except InputError:
        return declared.default


def prefer(name: str, value: object) -> None:
    store().setValue(name, value)

"""The files that were opened or saved last."""

import json
import os
import sys
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from gui.state.preferences import prefer, store
from gui.style.theme import RESOURCES

_KEY = "recent-files"
_DOCUMENTS = QStandardPaths.StandardLocation.DocumentsLocation
MOST = 10


def files() -> list[Path]:
    """The latest first."""
    try:
        names = json.loads(str(store().value(_KEY, "[]")))
    except ValueError:
        return []
    return [Path(str(name)) for name in names] if isinstance(names, list) else []


def add(path: Path) -> None:
    _store([path, *(each for each in files() if each != path)][:MOST])


def clear() -> None:
    _store([])


def folder() -> Path:
    """Where a file dialog starts: by the latest file, or else in Documents.

    The working folder comes before Documents only at a terminal, where the user chose it. A
    double-click starts the app in its own folder.
    """
    if known := files():
        return known[0].parent
    here, home = Path.cwd(), Path.home()
    if os.isatty(0) and home in here.parents and not _holds_the_app(here):
        return here
    documents = Path(QStandardPaths.writableLocation(_DOCUMENTS))
    return documents if documents.is_absolute() and documents.is_dir() else home


def _holds_the_app(folder: Path) -> bool:
    """A console program that is double-clicked on Windows has a terminal too."""
    return folder in (Path(sys.executable).parent, RESOURCES.parent)


def _store(paths: list[Path]) -> None:
    prefer(_KEY, json.dumps([str(each) for each in paths]))

"""Asking where a deck or a homework should be saved."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from engine.base.errors import InputError
from engine.lessons.format import SUFFIX
from engine.lessons.titles import plain_title
from gui.lessons.lesson_loader import FILTER
from gui.storage import recent
from gui.storage.backups import file_name


def ask_where_to_save(
    parent: QWidget, heading: str, title: str, present: Path | None = None
) -> Path | None:
    """Raises InputError if the added suffix names a file about which the dialog did not ask."""
    usual = str(present or recent.folder() / file_name(plain_title(title), SUFFIX))
    name = QFileDialog.getSaveFileName(parent, heading, usual, FILTER)[0]
    if not name:
        return None
    path = Path(name if name.lower().endswith(SUFFIX) else name + SUFFIX)
    if path != Path(name) and path.exists():
        raise InputError(f"{path.name} exists. To replace it, choose it by its full name.")
    return path

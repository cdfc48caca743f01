"""The commands that the window's views show as buttons and menus."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from gui.workspace.examples import Examples


@dataclass(frozen=True)
class ViewCommands:
    open: QAction
    save: QAction
    undo: QAction
    redo: QAction
    clear: QAction
    fit: QAction
    snap: QAction
    hide_model: QAction
    trail: QAction
    present: QAction
    off_script: QAction
    as_prepared: QAction
    lessons: QAction
    examples: Examples
    fill_menu: Callable[[QMenu], None]
    fill_export_menu: Callable[[QMenu], None]

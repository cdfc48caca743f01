"""The commands that export."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

if TYPE_CHECKING:
    from gui.window import Window


class ExportCommands(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.actions: list[QAction] = []  # those that have keys

    def fill_menu(self, menu: QMenu) -> None:
        menu.addActions(self.actions)

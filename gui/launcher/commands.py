"""The File menu's items that put the app into a Linux desktop's menu, and take it out."""

import sys

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from gui.launcher import desktop_entry
from gui.launcher.file_types import FILE_TYPES
from gui.state.app_state import AppState
from gui.storage.io_queue import IoQueue
from gui.widgets.menus import add_item

_FILES = " and ".join(each.suffix for each in FILE_TYPES) + " files"


class LauncherCommands(QObject):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self._app = app
        self.io = IoQueue(self)

    def fill_menu(self, menu: QMenu) -> None:
        """Both items show when the entry is that of another copy, or of one that has moved."""
        if sys.platform == "linux":
            menu.addSeparator()
            if not desktop_entry.current():
                help = f"Start this copy from your desktop's menu, and open {_FILES} with it."
                add_item(menu, "Add to the applications menu", self._add, help)
            if desktop_entry.present():
                help = "The app itself and your files stay."
                add_item(menu, "Remove from the applications menu", self._remove, help)

    def _add(self) -> None:
        say = self._app.notify

        def done(trouble: str) -> None:
            files = f"but {_FILES} may not open in it. {trouble}"
            if not trouble:
                files = f"and a double-click opens {_FILES}."
            say(f"Boundary Lab is in the applications menu, {files}")

        self.io.start(
            desktop_entry.add, done, lambda cause: say(f"The launcher was not added: {cause}")
        )

    def _remove(self) -> None:
        say = self._app.notify

        def done(trouble: str) -> None:
            files = f" The desktop may still list its file types. {trouble}" if trouble else ""
            say(f"Boundary Lab is no longer in the applications menu.{files}")

        self.io.start(
            desktop_entry.remove, done, lambda cause: say(f"The launcher was not removed: {cause}")
        )

"""The commands that open, save and export."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QMenu

from engine.errors import InputError
from engine.files import scene_file
from engine.snapshot import Snapshot
from gui.actions import action
from gui.examples import example_scene

if TYPE_CHECKING:
    from gui.window import Window


class FileCommands(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._lab = window, window.lab
        self.open = action(window, "Open…", self._ask_what_to_open, ("Ctrl+O",))
        self.save = action(window, "Save", self._ask_where_to_save, ("Ctrl+S",))
        self.actions = [self.open, self.save]  # those that have keys

    def begin(self, source: str | None) -> None:
        """The app has started, with the command line's SOURCE if there was one."""
        if source is not None:
            self.open_source(source)

    def open_source(self, source: str) -> None:
        try:
            if source.startswith("example:"):
                snapshot = Snapshot(example_scene(source.removeprefix("example:")))
            else:
                snapshot = scene_file.load(Path(source))
            self._lab.document.open(snapshot, "opening a file")
        except InputError as error:
            self._lab.notify(str(error))

    def may_close(self) -> bool:
        return True

    def fill_menu(self, menu: QMenu) -> None:
        menu.addActions([self.open, self.save])

    def _ask_what_to_open(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window)[0]:
            self.open_source(name)

    def _ask_where_to_save(self) -> None:
        if name := QFileDialog.getSaveFileName(self._window)[0]:
            self._lab.document.settle()
            scene_file.save(self._lab.document.snapshot(), Path(name))

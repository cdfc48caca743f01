"""The commands that open and save, the window's title, and what happens at the start and end."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from gui.actions import action
from gui.controls.menus import add_item
from gui.examples import FIRST
from gui.files import recent
from gui.files.dialogs import ask
from gui.files.drops import Drops
from gui.files.geometry import Geometry
from gui.files.opening import Opening
from gui.files.origins import Origin, Origins
from gui.files.recovery import Recovery
from gui.files.saving import Saving
from gui.lab import Remedy

if TYPE_CHECKING:
    from gui.window import Window

_APP = "Boundary Lab"
_AT_THE_START = 0.3  # seconds that the first picture waits for a scene file


class FileCommands(QObject):
    """Until `begin`, nothing is written but what the user saves."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._lab = window, window.lab
        self._origins = Origins(window.lab.document)
        self.opening, self.saving = Opening(window, self._origins), Saving(window, self._origins)
        self.recovery: Recovery | None = None
        self._geometry: Geometry | None = None
        self._quit_anyway = False
        make = partial(action, window)
        help = "Open a table of your own, a saved scene or a lesson."
        self.open = make("Open…", self.opening.choose, ("Ctrl+O",), help)
        help = "Import cells that were copied in a spreadsheet."
        self.paste = make("Paste a table", self._paste, ("Ctrl+V",), help)
        help = "Keep the points, the model and its step in a file."
        self.save = make("Save", self.saving.save, ("Ctrl+S",), help)
        help = "Save under another name."
        self.save_as = make("Save as…", self.saving.save_as, ("Ctrl+Shift+S",), help)
        self.actions = [self.open, self.paste, self.save, self.save_as]  # those that have keys
        Drops(window).dropped.connect(self.opening.take)
        self.opening.opened.connect(self._add_recent)
        self.saving.saved.connect(self._after_saving)
        self._origins.changed.connect(self._show_title)
        self._show_title()

    def begin(self, source: str | None) -> None:
        """The app has started, with the command line's SOURCE if there was one."""
        self._geometry = Geometry(self._window)
        self.recovery = Recovery(self._lab, self._origins)
        if self.recovery.bring_back():
            afresh = partial(self.open_source, f"example:{FIRST['classify']}")
            self._lab.notify("This is where you left off.", Remedy("Start afresh", afresh))
        if source is not None:
            self._open_over_recovered(source)
        if self.recovery.trouble:
            self._lab.notify(self.recovery.trouble)

    def open_source(self, source: str) -> None:
        self.opening.open_source(source)

    def may_close(self) -> bool:
        """It asks only if the work could not be kept for the next start."""
        self.opening.stop()
        self.saving.io.wait()
        if self.recovery is None or self._geometry is None:
            return True
        if not self._quit_anyway and (loss := self.recovery.loss()):
            answers = (
                ("Quit anyway", "Lose what is not saved.", self._quit),
                ("Cancel", "Go back to the window.", None),
                ("Save as…", "Save the present scene somewhere else.", self.saving.save_as),
            )
            text = f"Your unsaved work will be lost if you quit now. {loss}"
            ask(self._window, self._lab.theme, text, answers)
            return False
        self._geometry.remember()
        self.recovery.release()
        self.recovery = None
        return True

    def fill_menu(self, menu: QMenu) -> None:
        menu.setToolTipsVisible(True)
        menu.addAction(self.open)
        paths = recent.files()
        listing = _submenu(menu, "Open recent", bool(paths))
        names = [path.name for path in paths]
        for path in paths:
            folder = f" ({path.parent.name})" * (names.count(path.name) > 1)
            add_item(listing, path.name + folder, partial(self.opening.open_file, path), str(path))
        listing.addSeparator()
        add_item(listing, "Clear this list", recent.clear, "The files themselves stay.")
        paths = self.recovery.shelf.files() if self.recovery else []
        listing = _submenu(menu, "Unsaved work", bool(paths))
        for path in paths:
            reopen = partial(self.opening.open_scene, path, shelved=True)
            add_item(listing, path.stem, reopen, "Work that was replaced before it was saved.")
        menu.addAction(self.paste)
        menu.addSeparator()
        menu.addActions([self.save, self.save_as])

    def _open_over_recovered(self, source: str) -> None:
        """Say where unsaved work went, unless opening has something of its own to say."""
        recovered, precious, said = self._origins.present, self._origins.precious, []
        listening = self._lab.noticed.connect(lambda text, _: said.append(text))
        self.open_source(source)
        self.opening.io.wait(_AT_THE_START)
        QObject.disconnect(listening)
        if precious and not said and self._origins.present is not recovered:
            self._lab.notify("Your unsaved work from last time is in File, under Unsaved work.")

    def _paste(self) -> None:
        self.opening.take(QGuiApplication.clipboard().mimeData())

    def _quit(self) -> None:
        self._quit_anyway = True
        self._window.close()
        self._quit_anyway = False

    def _add_recent(self, path: Path) -> None:
        if self.recovery is not None:
            recent.add(path)

    def _after_saving(self, path: Path, origin: Origin | None) -> None:
        self._add_recent(path)
        if self.recovery is not None and origin is not None:
            self.recovery.unshelve(origin)

    def _show_title(self) -> None:
        document, origins = self._lab.document, self._origins
        path = origins.present.path
        name = path.name if path else " ".join(document.scene.title.split()) or "Untitled"
        state = (" (changed)" if path else " (not saved)") * origins.unsaved
        title = _APP if document.visiting else f"{name}{state} — {_APP}"
        self._window.setWindowTitle(title.replace("[*]", "[*][*]"))  # Qt's own placeholder


def _submenu(menu: QMenu, title: str, enabled: bool) -> QMenu:
    made = menu.addMenu(title)
    made.setToolTipsVisible(True)
    made.setEnabled(enabled)
    return made

"""The File menu, the window's title, restoring at the start and the check before quitting."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from engine.files import scene_file
from engine.files.atomic import remove_abandoned_drafts
from gui.files.drops import DropFilter
from gui.files.geometry import WindowGeometry
from gui.files.opening import Opener
from gui.files.origins import Origin, OriginTracker
from gui.files.saving import Saver
from gui.files.scene_autosave import SceneAutosave
from gui.state import preferences
from gui.state.app_state import AppState, Remedy
from gui.state.preferences import user_folder
from gui.storage import recent
from gui.storage.autosave import IN_BACKUPS, Autosave
from gui.storage.backups import UnsavedBackups
from gui.storage.io_queue import IoQueue
from gui.storage.recovery_files import recovery_folder, recovery_paths
from gui.widgets.actions import action
from gui.widgets.dialogs import Answer, ask
from gui.widgets.menus import add_item
from gui.workspace.examples import FIRST

_APP = "Boundary Lab"
_AT_THE_START = 0.3  # seconds that the first picture waits for a scene file


class FileCommands(QObject):
    """Until `begin` is called, the scene is not autosaved and no recent file is recorded."""

    def __init__(self, app: AppState, window: QWidget, presenting: Callable[[], bool]) -> None:
        super().__init__(window)
        self._app, self._window, self._presenting = app, window, presenting
        origins = self._origins = OriginTracker(app.document)
        self.opening, self.saving = Opener(app, origins, window), Saver(app, origins, window)
        self.recovery: SceneAutosave | None = None
        self._geometry: WindowGeometry | None = None
        self._quit_anyway = self._preferences_reported = False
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
        DropFilter(window).dropped.connect(self.opening.take)
        self.opening.opened.connect(self._add_recent)
        self.saving.saved.connect(self._after_saving)
        self._origins.changed.connect(self._show_title)
        self._show_title()

    def begin(self, source: str | None, greet: Callable[[], object] = lambda: None) -> None:
        """Restore the last session, then open the command line's SOURCE, or without one `greet`."""
        self._geometry = WindowGeometry(self._window, self._presenting)
        preferences.events.failed.connect(self._report_preferences)
        folders = {user_folder(), recovery_folder(), UnsavedBackups().folder}
        cleaning = IoQueue(self)
        for folder in folders | {path.parent for path in recent.files()}:
            cleaning.start(partial(remove_abandoned_drafts, folder))
        self.recovery = SceneAutosave(self._app, self._origins, self._window)
        self.recovery.save_as_requested.connect(self.saving.save_as)
        self.recovery.restore(recovery_paths("window", scene_file.SUFFIX))
        self.recovery.after_restoring(partial(self._finish_starting, self.recovery, source, greet))

    def open_source(self, source: str | Path) -> None:
        """Waits for the last session to be restored, which would otherwise replace the source."""
        call = partial(self.opening.open_source, str(source))
        self.recovery.after_restoring(call) if self.recovery else call()

    def may_close(self) -> bool:
        """Asks a question only if something could not be kept for the next start."""
        self.opening.stop()
        self.saving.io.wait()
        autosaves = self._window.findChildren(Autosave)
        losses = {each: loss for each in autosaves if (loss := each.loss())}
        text = " ".join([*losses.values(), preferences.fault() if self.recovery else ""]).strip()
        if text and not self._quit_anyway:
            answers: list[Answer] = [
                ("Quit anyway", "Lose what is not saved.", self._quit),
                ("Cancel", "Go back to the window.", None),
            ]
            if first := next(iter(losses), None):
                help = f"Save the {first.noun} somewhere else."
                answers.append(("Save as…", help, first.save_as_requested.emit))
            ask(self._window, self._app.theme, text, answers)
            return False
        if self._geometry is not None:
            self._geometry.remember()
        for each in autosaves:
            each.release()
        self.recovery = self._geometry = None
        return True

    def fill_menu(self, menu: QMenu) -> None:
        menu.setToolTipsVisible(True)
        menu.addAction(self.open)
        paths = recent.files()
        listing = _submenu(menu, "Open recent", bool(paths))
        names = [path.name for path in paths]
        for path in paths:
            folder = f" ({path.parent.name})" if names.count(path.name) > 1 else ""
            add_item(listing, path.name + folder, partial(self.opening.open_file, path), str(path))
        listing.addSeparator()
        add_item(listing, "Clear this list", recent.clear, "The files themselves stay.")
        paths = self.recovery.backups.files() if self.recovery else []
        listing = _submenu(menu, "Unsaved work", bool(paths))
        for path in paths:
            reopen = partial(self.opening.open_backup, path)
            add_item(listing, path.stem, reopen, "Work that was replaced before it was saved.")
        menu.addAction(self.paste)
        menu.addSeparator()
        menu.addActions([self.save, self.save_as])

    def _finish_starting(
        self, recovery: SceneAutosave, source: str | None, greet: Callable[[], object]
    ) -> None:
        if recovery.restored:
            afresh = partial(self.open_source, f"example:{FIRST['classify']}")
            self._app.notify("This is where you left off.", Remedy("Start afresh", afresh))
        if source is not None:
            self._open_over_recovered(source)
        else:
            greet()
        if report := f"{recovery.report} {preferences.take_damage_report()}".strip():
            self._app.notify(report)

    def _report_preferences(self, fault: str) -> None:
        if not self._preferences_reported:
            self._preferences_reported = True
            self._app.notify(fault)

    def _open_over_recovered(self, source: str) -> None:
        """Open the source. Say where unsaved work went, unless opening shows another notice."""
        recovered, worth_keeping, said = self._origins.present, self._origins.worth_keeping, []
        listening = self._app.noticed.connect(lambda text, _: said.append(text))
        self.open_source(source)
        self.opening.io.wait(_AT_THE_START)
        QObject.disconnect(listening)
        if worth_keeping and not said and self._origins.present is not recovered:
            self._app.notify(f"Your unsaved work from last time {IN_BACKUPS}")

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
            self.recovery.drop_backup(origin)

    def _show_title(self) -> None:
        document, origins = self._app.document, self._origins
        path = origins.present.path
        name = path.name if path else " ".join(document.scene.title.split()) or "Untitled"
        state = (" (changed)" if path else " (not saved)") if origins.unsaved else ""
        title = _APP if document.visiting else f"{name}{state} — {_APP}"
        self._window.setWindowTitle(title.replace("[*]", "[*][*]"))  # Qt's own placeholder


def _submenu(menu: QMenu, title: str, enabled: bool) -> QMenu:
    made = menu.addMenu(title)
    made.setToolTipsVisible(True)
    made.setEnabled(enabled)
    return made

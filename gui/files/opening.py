"""Opening a scene, a table, a lesson, an example or pasted cells."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QWidget

from engine.base.errors import InputError
from engine.base.sentence import counted
from engine.files import scene_file
from engine.training.scene import Scene
from engine.training.snapshot import Snapshot, View
from engine.training.wall import carried
from gui.files.origins import OriginTracker
from gui.files.saving import SCENES
from gui.files.scene_reading import read_scene
from gui.state.app_state import AppState
from gui.storage import recent
from gui.storage.loader import Loader
from gui.storage.stamps import stamp_of
from gui.widgets.dialogs import choose_file
from gui.workspace.examples import example_scene

if TYPE_CHECKING:
    from gui.files.preview.dialog import PreviewDialog

_EXAMPLE = "example:"
_LESSON = ".blesson"
_BLOCKING = 0.02  # seconds before a read shows its progress


class Opener(QObject):
    opened = Signal(object)  # the Path of a file
    lesson_chosen = Signal(object)  # the Path of a lesson or deck, to be shown
    deck_backup_chosen = Signal(object)  # the Path of a deck under “Unsaved work”, to be edited

    def __init__(self, app: AppState, origins: OriginTracker, parent: QWidget) -> None:
        super().__init__(parent)
        self._app, self._origins, self._parent = app, origins, parent
        self.io = Loader(app, parent)
        self.preview: PreviewDialog | None = None

    def choose(self) -> None:
        from engine.files.tables import SUFFIXES

        tables = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        filters = (
            f"Tables, scenes and lessons ({tables} *{scene_file.SUFFIX} *{_LESSON})",
            f"Tables ({tables})",
            SCENES,
            "All files (*)",
        )
        choose_file(self._parent, self._app.theme, recent.folder(), filters, self.open_file)

    def open_source(self, source: str) -> None:
        if not source.startswith(_EXAMPLE):
            self.open_file(Path(source))
            return
        try:
            scene = example_scene(source.removeprefix(_EXAMPLE))
        except InputError as error:
            self._app.notify(str(error))
        else:
            self._show(Snapshot(scene), "opening an example", playing=True)

    def open_file(self, path: Path) -> None:
        path = path.absolute()
        if path.suffix.lower() == _LESSON:
            self.lesson_chosen.emit(path)
            if stamp_of(path):
                self.opened.emit(path)
        elif path.suffix.lower() == scene_file.SUFFIX:
            self.open_scene(path)
        else:
            self._import(path)

    def take(self, content: QMimeData | None) -> None:
        """Open what was dropped or pasted."""
        urls = content.urls() if content else []
        if paths := [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]:
            self.open_file(paths[0])
            if len(paths) > 1:
                self._app.notify(f"One file at a time: took “{paths[0].name}”, the first.")
        elif urls:
            self._app.notify("Only files on this computer can be opened. Download it first.")
        elif content and (text := content.text()).strip():
            self._import(text)
        else:
            self._app.notify("There is nothing to paste. Copy some cells in a spreadsheet first.")

    def open_backup(self, path: Path) -> None:
        if path.suffix == _LESSON:
            self.deck_backup_chosen.emit(path)
        else:
            self.open_scene(path, backup=True)

    def open_scene(self, path: Path, backup: bool = False) -> None:
        """A `backup` is the app's own copy of unsaved work, which Save must not write to."""
        self.stop()
        stamp = stamp_of(path)

        def failed(cause: str) -> None:
            self._app.notify(cause if path.name in cause else f"{path.name}: {cause}")

        self.io.load(
            f"Opening “{path.name}”…",
            lambda: read_scene(path)[0],
            lambda snapshot: self._show_saved(snapshot, path, stamp, backup),
            failed,
            _BLOCKING,
        )

    def stop(self) -> None:
        """Cancel any read in progress."""
        self.io.cancel()
        if self.preview is not None:
            self.preview.reject()

    def _show_saved(self, saved: Snapshot, path: Path, stamp: str, backup: bool) -> None:
        if not self._show(saved, "opening a file", playing=False) or self._app.document.visiting:
            return
        own = None if backup else path
        self._origins.describe(own, stamp, unsaved=own is None, own_points=True)
        if backup:
            self._origins.present.backup = path
        else:
            self.opened.emit(path)

    def _show(self, snapshot: Snapshot, text: str, playing: bool) -> bool:
        player = self._app.player
        try:
            self._app.document.open(snapshot, text)
        except InputError as error:
            self._app.notify(str(error))
            return False
        player.play() if playing else player.pause()
        return True

    def _import(self, source: Path | str) -> None:
        from gui.files.preview.dialog import PreviewDialog
        from gui.files.preview.draft import ImportDraft

        self.stop()
        draft = ImportDraft(source, self)
        draft.read(at_once=_BLOCKING)
        if draft.unreadable:
            self._app.notify(draft.problem)
            draft.deleteLater()
            return
        player = self._app.player
        was_playing = player.playing
        if was_playing:
            player.pause()  # training would slow the read

        def finished(accepted: int) -> None:
            self.preview = None
            if accepted and draft.scene and draft.imported:
                self._show_table(draft.scene, draft.view_options, draft.imported.dropped, source)
                return
            if was_playing:
                player.play()
            if draft.unreadable:
                self._app.notify(draft.problem)

        self.preview = PreviewDialog(self._parent, self._app, draft)
        self.preview.finished.connect(finished)
        self.preview.open()

    def _show_table(
        self, scene: Scene, shown: dict[str, str], dropped: int, source: Path | str
    ) -> None:
        wall = carried(self._app.document.wall.stored(), scene)
        view = View(None, {**self._app.document.view.options, **shown})
        snapshot = Snapshot(scene, view=view, wall=wall)
        if not self._show(snapshot, "importing a table", playing=True):
            return
        self._origins.describe(None, "", unsaved=True, own_points=True)
        if isinstance(source, Path):
            self.opened.emit(source)
        words = f"Imported {counted(len(scene.data.points), 'point')}"
        words += f" and dropped {counted(dropped, 'row')}." if dropped else "."
        if len(scene.data.columns) > max(len(scene.data.axes), 2):
            words += " Across and Up, under Points, show the other columns."
        self._app.notify(words)

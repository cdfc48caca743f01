"""Opening whatever the user brings: a scene, a table, a lesson, an example or pasted cells."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, Signal

from engine.errors import InputError
from engine.files import scene_file
from engine.run import Moment
from engine.scene import Scene
from engine.sentence import counted
from engine.snapshot import Snapshot, View
from gui.examples import example_scene
from gui.files import recent
from gui.files.dialogs import ask, choose_file
from gui.files.io_queue import IoQueue
from gui.files.origins import Origins, stamp_of
from gui.files.saving import SCENES
from gui.files.two_features import drawable, what_was_left_out

if TYPE_CHECKING:
    from gui.files.preview.dialog import PreviewDialog
    from gui.window import Window

_EXAMPLE = "example:"
_LESSON = ".blesson"
_PATIENCE = 0.02  # seconds before a read shows its progress


@dataclass(frozen=True, eq=False)
class _Resumed(Snapshot):
    """Rebuilding a large scene's run would stall the window, so the reading thread does it."""

    moment: Moment = field(kw_only=True)

    @classmethod
    def load(cls, path: Path) -> Snapshot:
        saved = scene_file.load(path)
        moment = saved.resume()
        _ = moment.reading
        return cls(saved.scene, saved.position, saved.view, saved.pinned, moment=moment)

    def resume(self) -> Moment:
        return self.moment


class Opening(QObject):
    opened = Signal(object)  # the Path of a file

    def __init__(self, window: "Window", origins: Origins) -> None:
        super().__init__(window)
        self._window, self._lab, self._origins = window, window.lab, origins
        self.io = IoQueue(self)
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
        choose_file(self._window, self._lab.theme, recent.folder(), filters, self.open_file)

    def open_source(self, source: str) -> None:
        if not source.startswith(_EXAMPLE):
            self.open_file(Path(source))
            return
        try:
            scene = example_scene(source.removeprefix(_EXAMPLE))
        except InputError as error:
            self._lab.notify(str(error))
        else:
            self._show(Snapshot(scene), "opening an example", playing=True)

    def open_file(self, path: Path) -> None:
        path = path.absolute()
        if path.suffix.lower() == _LESSON:
            self._window.teacher.open_file(path)
            if stamp_of(path):
                self.opened.emit(path)
        elif path.suffix.lower() == scene_file.SUFFIX:
            self.open_scene(path)
        else:
            self._import(path)

    def take(self, content: QMimeData | None) -> None:
        """What was dropped or pasted."""
        urls = content.urls() if content else []
        if paths := [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]:
            self.open_file(paths[0])
            if len(paths) > 1:
                self._lab.notify(f"One file at a time: took “{paths[0].name}”, the first.")
        elif urls:
            self._lab.notify("Only files on this computer can be opened. Download it first.")
        elif content and (text := content.text()).strip():
            self._import(text)
        else:
            self._lab.notify("There is nothing to paste. Copy some cells in a spreadsheet first.")

    def open_scene(self, path: Path, shelved: bool = False) -> None:
        """A `shelved` file is the app's own copy of unsaved work, which Save must not write to."""
        self.stop()
        stamp, waiting = stamp_of(path), None

        def end_waiting() -> None:
            if waiting is not None:
                waiting.accept()

        def done(snapshot: Snapshot) -> None:
            end_waiting()
            self._show_saved(snapshot, path, stamp, shelved)

        def failed(cause: str) -> None:
            end_waiting()
            self._lab.notify(cause if path.name in cause else f"{path.name}: {cause}")

        self.io.start(partial(_Resumed.load, path), done, failed)
        self.io.wait(_PATIENCE)
        if self.io.busy:
            answers = [("Cancel", "Keep the present scene.", None)]
            text = f"Opening “{path.name}”…"
            waiting = ask(self._window, self._lab.theme, text, answers, waiting=True)
            waiting.rejected.connect(self.io.abandon)

    def stop(self) -> None:
        """Give up whatever is being read."""
        self.io.abandon()
        if self.preview is not None:
            self.preview.reject()

    def _show_saved(self, saved: Snapshot, path: Path, stamp: str, shelved: bool) -> None:
        shown = drawable(saved)
        if not self._show(shown, "opening a file", playing=shown.scene is not saved.scene):
            return
        # What had to be narrowed is no longer what the file holds.
        own = path if shown is saved and not shelved else None
        self._origins.describe(own, stamp, unsaved=own is None, own_points=True)
        if shelved:
            self._origins.present.shelved = path
        else:
            self.opened.emit(path)
        if shown is not saved:
            self._lab.notify(what_was_left_out(saved))

    def _show(self, snapshot: Snapshot, text: str, playing: bool) -> bool:
        player = self._lab.player
        try:
            self._lab.document.open(snapshot, text)
        except InputError as error:
            self._lab.notify(str(error))
            return False
        player.play() if playing else player.pause()
        return True

    def _import(self, source: Path | str) -> None:
        from gui.files.preview.dialog import PreviewDialog
        from gui.files.preview.draft import Draft

        self.stop()
        draft = Draft(source, self)
        draft.read(at_once=_PATIENCE)
        if draft.hopeless:
            self._lab.notify(draft.problem)
            draft.deleteLater()
            return
        player = self._lab.player
        was_playing = player.playing
        if was_playing:
            player.pause()  # the read needs the time

        def finished(accepted: int) -> None:
            self.preview = None
            if accepted and draft.scene and draft.imported:
                self._show_table(draft.scene, draft.imported.dropped, source)
                return
            if was_playing:
                player.play()
            if draft.hopeless:
                self._lab.notify(draft.problem)

        self.preview = PreviewDialog(self._window, self._lab, draft)
        self.preview.finished.connect(finished)
        self.preview.open()

    def _show_table(self, scene: Scene, dropped: int, source: Path | str) -> None:
        snapshot = Snapshot(scene, view=View(None, self._lab.document.view.options))
        if not self._show(snapshot, "importing a table", playing=True):
            return
        self._origins.describe(None, "", unsaved=True, own_points=True)
        if isinstance(source, Path):
            self.opened.emit(source)
        words = f"Imported {counted(len(scene.data.points), 'point')}"
        words += f" and dropped {counted(dropped, 'row')}." if dropped else "."
        if len(scene.data.columns) > 2:
            words += " Across and Up, under Points, show the other columns."
        self._lab.notify(words)

"""Save and Save as."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from engine.files import scene_file
from engine.run import Moment
from engine.scene import Scene
from gui.files import recent
from gui.files.dialogs import choose_file
from gui.files.io_queue import IoQueue
from gui.files.origins import Origin, Origins, stamp_of
from gui.files.shelf import file_name
from gui.lab import Remedy

if TYPE_CHECKING:
    from gui.window import Window

SCENES = f"Scenes (*{scene_file.SUFFIX})"
_PATIENCE = 0.02  # seconds before a save goes on in the background


class Saving(QObject):
    saved = Signal(object, object)  # the Path, and the Origin that it now belongs to, if any

    def __init__(self, window: "Window", origins: Origins) -> None:
        super().__init__(window)
        self._window, self._lab, self._origins = window, window.lab, origins
        self.io = IoQueue(self)
        self._latest: tuple[Origin | None, Path] | None = None
        # A scene that was saved before training had caught up with it, its file and the stamp.
        self._owed: tuple[Scene, Path, str] | None = None
        self._lab.document.changed.connect(self._complete)

    def save(self) -> None:
        origin = self._origins.present
        if self._lab.document.visiting:
            self.save_as()
        elif self.io.busy and self._latest and self._latest[0] is origin:
            self.write(self._latest[1])  # the origin does not know of that write yet
        elif origin.path is None:
            self.save_as()
        elif stamp_of(origin.path) in (origin.stamp, ""):
            self.write(origin.path)
        else:
            self._offer_another_name(
                f"Not saved: something else has been written to “{origin.path.name}” meanwhile."
            )

    def save_as(self) -> None:
        document = self._lab.document
        path = None if document.visiting else self._origins.present.path
        start = path or recent.folder() / file_name(document.scene.title)
        choose_file(self._window, self._lab.theme, start, [SCENES], self._save_to, saving=True)

    def _save_to(self, path: Path) -> None:
        """A scene never takes the name of a table, whatever was typed."""
        if path.suffix.lower() != scene_file.SUFFIX:
            path = path.with_name(path.name + scene_file.SUFFIX)
            if stamp_of(path):  # the dialog has not asked about this one
                self._offer_another_name(f"Not saved: there is already a file “{path.name}”.")
                return
        self.write(path.absolute())

    def write(self, path: Path) -> None:
        """At once, so that nothing can be lost; and again if an edit is still being trained."""
        document, origins = self._lab.document, self._origins
        snapshot, state = document.snapshot(), origins.state
        origin = None if document.visiting else origins.present
        behind = _behind(document.moment) and not self._lab.player.playing
        self._latest, self._owed = (origin, path), None

        def write() -> str:
            scene_file.save(snapshot, path)
            return stamp_of(path)

        def done(stamp: str) -> None:
            if origin is not None:
                origin.path, origin.stamp, origin.clean = path, stamp, state
                origins.changed.emit()
            self.saved.emit(path, origin)
            self._lab.notify(f"Saved “{path.name}”.")
            self._owed = (snapshot.scene, path, stamp) if behind else None
            self._complete()

        self.io.start(write, done, self._offer_another_name)
        self.io.wait(_PATIENCE)
        if self.io.busy:
            self._lab.notify(f"Saving “{path.name}”…")

    def _complete(self) -> None:
        if self._owed is None or self.io.busy:
            return
        (scene, path, stamp), moment = self._owed, self._lab.document.moment
        if moment.scene is not scene or stamp_of(path) != stamp:
            self._owed = None
        elif not _behind(moment):
            self.write(path)

    def _offer_another_name(self, message: str) -> None:
        self._lab.notify(message, Remedy("Save as…", self.save_as))


def _behind(moment: Moment) -> bool:
    return moment.provisional or not moment.run.caught_up

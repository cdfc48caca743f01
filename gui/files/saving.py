"""Save and Save as."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from engine.files import scene_file
from engine.training.run import RunState
from engine.training.scene import Scene
from gui.files.origins import Origin, OriginTracker
from gui.state.app_state import AppState, Remedy
from gui.storage import recent
from gui.storage.backups import file_name
from gui.storage.io_queue import IoQueue
from gui.storage.stamps import CONFLICT, changed_elsewhere, stamp_of
from gui.widgets.dialogs import choose_file

SCENES = f"Scenes (*{scene_file.SUFFIX})"
_BLOCKING = 0.02  # seconds before a save goes on in the background


class Saver(QObject):
    saved = Signal(object, object)  # the Path, and the Origin that it now belongs to, if any

    def __init__(self, app: AppState, origins: OriginTracker, parent: QWidget) -> None:
        super().__init__(parent)
        self._app, self._origins, self._parent = app, origins, parent
        self.io = IoQueue(self)
        self._latest: tuple[Origin | None, Path] | None = None
        # A scene that was saved before training had caught up with it, its file and the stamp.
        self._resave: tuple[Scene, Path, str] | None = None
        self._app.document.changed.connect(self._resave_if_trained)

    def save(self) -> None:
        origin = self._origins.present
        if self._app.document.visiting:
            self.save_as()
        elif self.io.busy and self._latest and self._latest[0] is origin:
            self.write(self._latest[1])  # the origin gets this path when the write ends
        elif origin.path is None:
            self.save_as()
        elif changed_elsewhere(origin.path, origin.stamp):
            self._offer_another_name(CONFLICT.format(origin.path.name))
        else:
            self.write(origin.path)

    def save_as(self) -> None:
        document = self._app.document
        path = None if document.visiting else self._origins.present.path
        start = path or recent.folder() / file_name(document.scene.title)
        choose_file(self._parent, self._app.theme, start, [SCENES], self._save_to, saving=True)

    def _save_to(self, path: Path) -> None:
        """Add the scene suffix if it is missing, so that a table is never overwritten."""
        if path.suffix.lower() != scene_file.SUFFIX:
            path = path.with_name(path.name + scene_file.SUFFIX)
            if stamp_of(path):  # the dialog has not asked about this one
                self._offer_another_name(f"Not saved: there is already a file “{path.name}”.")
                return
        self.write(path.absolute())

    def write(self, path: Path) -> None:
        """Write now. If an edit is still being trained, write again when that ends."""
        document, origins = self._app.document, self._origins
        snapshot, state = document.snapshot(), origins.state
        origin = None if document.visiting else origins.present
        training = _still_training(document.run_state) and not self._app.player.playing
        self._latest, self._resave = (origin, path), None

        def write() -> str:
            scene_file.save(snapshot, path)
            return stamp_of(path)

        def done(stamp: str) -> None:
            if origin is not None:
                origin.path, origin.stamp, origin.clean = path, stamp, state
                origins.changed.emit()
            self.saved.emit(path, origin)
            self._app.notify(f"Saved “{path.name}”.")
            self._resave = (snapshot.scene, path, stamp) if training else None
            self._resave_if_trained()

        self.io.start(write, done, self._offer_another_name)
        self.io.wait(_BLOCKING)
        if self.io.busy:
            self._app.notify(f"Saving “{path.name}”…")

    def _resave_if_trained(self) -> None:
        if self._resave is None or self.io.busy:
            return
        (scene, path, stamp), run_state = self._resave, self._app.document.run_state
        if run_state.scene is not scene or stamp_of(path) != stamp:
            self._resave = None
        elif not _still_training(run_state):
            self.write(path)

    def _offer_another_name(self, message: str) -> None:
        self._app.notify(message, Remedy("Save as…", self.save_as))


def _still_training(run_state: RunState) -> bool:
    return run_state.provisional or not run_state.run.caught_up

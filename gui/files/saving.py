"""Save and Save as."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from engine.files import scene_file
from gui.files import recent
from gui.files.dialogs import choose_file
from gui.files.errands import Errands
from gui.files.origins import Origins, stamp_of
from gui.files.shelf import file_name
from gui.lab import Remedy

if TYPE_CHECKING:
    from gui.window import Window

SCENES = f"Scenes (*{scene_file.SUFFIX})"
_PATIENCE = 0.3  # seconds before a save goes on in the background


class Saving(QObject):
    saved = Signal(object, object)  # the Path, and the Origin that it now belongs to, if any

    def __init__(self, window: "Window", origins: Origins) -> None:
        super().__init__(window)
        self._window, self._lab, self._origins = window, window.lab, origins
        self.errands = Errands(self)

    def save(self) -> None:
        self.errands.wait()
        origin = self._origins.present
        if origin.path is None or self._lab.document.visiting:
            self.save_as()
        elif stamp_of(origin.path) in (origin.stamp, ""):
            self._write(origin.path)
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
        self._write(path.absolute())

    def _write(self, path: Path) -> None:
        document, origins = self._lab.document, self._origins
        document.settle()
        snapshot, state = document.snapshot(), origins.state
        origin = None if document.visiting else origins.present

        def write() -> str:
            scene_file.save(snapshot, path)
            return stamp_of(path)

        def done(stamp: str) -> None:
            if origin is not None:
                origin.path, origin.stamp, origin.clean = path, stamp, state
                origins.changed.emit()
            self.saved.emit(path, origin)
            self._lab.notify(f"Saved “{path.name}”.")

        self.errands.start(write, done, self._offer_another_name)
        self.errands.wait(_PATIENCE)
        if self.errands.busy:
            self._lab.notify(f"Saving “{path.name}”…")

    def _offer_another_name(self, message: str) -> None:
        self._lab.notify(message, Remedy("Save as…", self.save_as))

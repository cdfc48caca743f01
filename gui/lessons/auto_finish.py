"""Trains the model again on a slide that has settings, but no player to train it with."""

from PySide6.QtCore import QObject, Qt

from engine.lessons.format import Slide
from engine.training.run import RunState
from engine.training.scene import SETTING_NAMES, Scene
from gui.state.app_state import AppState


class AutoFinish(QObject):
    """A new degree or model starts at step 0, where the slide's numbers would mean nothing."""

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(parent)
        self._app = app
        self._names: set[str] = set()
        self._values: list[object] = []
        app.document.changed.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    def watch(self, slide: Slide, shown: RunState) -> None:
        """Follow the slide's controls, if it shows a finished model."""
        controls = {name.partition(":")[0] for name in slide.controls}
        wanted = shown.finished and "player" not in controls
        self._names = controls & {"model", *SETTING_NAMES} if wanted else set()
        self._values = self._values_in(shown.scene)

    def stop(self) -> None:
        self._names = set()

    def _values_in(self, scene: Scene) -> list[object]:
        return [scene.value(name) for name in self._names if scene.has(name)]

    def _finish(self) -> None:
        run_state = self._app.document.run_state
        if not self._names or run_state.provisional:
            return
        earlier, self._values = self._values, self._values_in(run_state.scene)
        if earlier != self._values and not run_state.finished:
            self._app.player.finish()

"""What all the parts of one window share. They never refer to one another."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from engine.training.snapshot import Snapshot
from gui.state.document import Document
from gui.state.player import Player
from gui.state.selection import PointerTarget, Selection
from gui.style.theme import Theme


@dataclass(frozen=True)
class Remedy:
    """A button beside a message. With one that `stays`, the message does not time out."""

    label: str
    apply: Callable[[], object]
    stays: bool = False


class AppState(QObject):
    theme_changed = Signal()
    noticed = Signal(str, object)  # a sentence, and a Remedy or None
    panel_wanted = Signal(str)
    canvas_added = Signal(object)  # besides the main one

    def __init__(
        self, snapshot: Snapshot, theme: Theme | None = None, parent: QObject | None = None
    ) -> None:
        super().__init__(parent)
        self.document = Document(snapshot, self)
        self.player = Player(self.document)
        self.selection = Selection(self)
        self.theme = theme or Theme()
        self._scene = snapshot.scene
        self.document.said.connect(self.notify)
        # Connected first, so that no view ever sees a selected point or node that is gone.
        self.document.scene_changed.connect(self._clear_stale_selection)
        self.document.view_changed.connect(self._keep_probe_on_slice)
        self._slice = self.document.picture.slice

    def set_theme(self, theme: Theme) -> None:
        if theme != self.theme:
            self.theme = theme
            self.theme_changed.emit()

    def notify(self, text: str, remedy: Remedy | None = None) -> None:
        """Say one plain sentence over the canvas, without stopping anything."""
        self.noticed.emit(text, remedy)

    def show_panel(self, name: str) -> None:
        self.panel_wanted.emit(name)

    def _keep_probe_on_slice(self) -> None:
        """A place that is being explained moves with the slice, unless it is a point's."""
        earlier, self._slice = self._slice, self.document.picture.slice
        probe, now = self.selection.probe, self._slice
        if probe is None or probe.place is None or probe.point is not None or now == earlier:
            return
        if (now.shown, now.encoding) == (earlier.shown, earlier.encoding):
            self.selection.ask_about(PointerTarget(place=now.places(now.positions(probe.place))))

    def _clear_stale_selection(self) -> None:
        earlier, scene = self._scene, self.document.scene
        self._scene = scene
        if not scene.predicts_like(earlier):
            self.selection.forget()
        elif scene.data is not earlier.data:
            self.selection.forget_points()
        if self.selection.label >= len(scene.data.classes) and self.selection.label:
            self.selection.take_class(0)

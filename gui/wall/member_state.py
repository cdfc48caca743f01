"""The window's state as one member of the wall sees it, so that any layer or tool works there.

The run is the member's own. The points, the view, undo and the pointer are the window's.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject

from engine.base.arrays import Ints
from engine.training.ink import Ink
from engine.training.run import RunState
from engine.training.scene import Scene
from engine.training.snapshot import Bounds, Option
from engine.training.wall import refitted
from gui.state.app_state import AppState
from gui.state.document import Document
from gui.state.selection import PointerTarget, Selection
from gui.state.wall import MemberRun
from gui.widgets.memo import Memo


class MemberDocument(Document):
    def __init__(self, whole: Document, run: MemberRun, parent: QObject) -> None:
        QObject.__init__(self, parent)
        self._whole, self.present, self._pinned = whole, run, None
        self._picture = Memo()
        run.changed.connect(self.changed)
        run.scene_changed.connect(self.scene_changed)
        whole.view_changed.connect(self.view_changed)
        whole.opened.connect(self.opened)
        whole.gesture_ended.connect(self.gesture_ended)
        self.said.connect(whole.said)

    def __getattr__(self, name: str) -> Any:
        """All state but the run is read from the whole document."""
        return getattr(self._whole, name)

    def edit(self, scene: Scene, text: str) -> None:
        """All of the edit but any change of design reaches the whole document."""
        self._whole.edit(refitted(self._whole.scene, scene) or self._whole.scene, text)

    def edit_ink(self, ink: Ink, text: str) -> None:
        self._whole.edit_ink(ink, text)

    def begin_gesture(self, on_canvas: bool = False) -> None:
        self._whole.begin_gesture(on_canvas)

    def end_gesture(self) -> None:
        self._whole.end_gesture()

    def look_at(self, bounds: Bounds) -> None:
        self._whole.look_at(bounds)

    def set_options(self, values: Mapping[str, Option]) -> None:
        self._whole.set_options(values)


class MemberSelection(Selection):
    """Shares points and places with the window, but not nodes, which belong to one model."""

    def __init__(self, whole: AppState, own: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._whole, self._own = whole, own
        own.scene_changed.connect(self._copy_pointed)
        whole.selection.pointed_changed.connect(self._copy_pointed)
        whole.selection.hand_changed.connect(self._copy_hand)
        whole.document.scene_changed.connect(self._copy_pointed)
        self._copy_pointed()
        self._copy_hand()

    def lit(self, run_state: RunState) -> Ints | None:
        present = self._whole.document.run_state
        same_points = present.scene.data is run_state.scene.data.encoded(
            present.scene.data.all_levels
        )
        return self._whole.selection.lit(present) if same_points else None

    def point_at(self, pointed: PointerTarget | None) -> None:
        self._whole.selection.point_at(self._to_whole(pointed))

    def ask_about(self, probe: PointerTarget | None) -> None:
        self._whole.selection.ask_about(self._to_whole(probe))

    def take_tool(self, name: str) -> None:
        """A canvas takes another tool when it lacks the one in hand. The window keeps its own."""
        self.tool = name

    def _to_own(self, target: PointerTarget | None) -> PointerTarget | None:
        return _encoded_again(target, self._whole.document, self._own)

    def _to_whole(self, target: PointerTarget | None) -> PointerTarget | None:
        return _encoded_again(target, self._own, self._whole.document)

    def _copy_pointed(self) -> None:
        whole = self._whole.selection
        self.pointed = replace(self._to_own(whole.pointed) or whole.pointed, node=None, lit=None)
        self.probe = self._to_own(whole.probe)
        self.pointed_changed.emit()

    def _copy_hand(self) -> None:
        whole = self._whole.selection
        self.tool, self.label, self.value = whole.tool, whole.label, whole.value
        self.hand_changed.emit()


def _encoded_again(
    target: PointerTarget | None, source: Document, wanted: Document
) -> PointerTarget | None:
    """Two families may turn the same text into different features."""
    old, new = source.scene.data.encoding, wanted.scene.data.encoding
    if target is None or target.place is None or old == new:
        return target
    same = (old.columns, old.types) == (new.columns, new.types)
    return replace(target, place=new.encode(old.decode(target.place)) if same else None)


class MemberState(AppState):
    def __init__(self, whole: AppState, run: MemberRun, parent: QObject) -> None:
        QObject.__init__(self, parent)
        self.document = MemberDocument(whole.document, run, self)
        self.selection = MemberSelection(whole, self.document, self)
        self.player, self.theme = whole.player, whole.theme
        self.noticed.connect(whole.noticed)

"""Tracks which file the document's scene belongs to, through edits, opening and undo."""

from dataclasses import dataclass
from pathlib import Path
from weakref import WeakKeyDictionary, ref

from PySide6.QtCore import QObject, Signal

from engine.training.design import Design
from engine.training.scene import Scene
from gui.state.document import Document

# Weak references to what counts as a change: the scene, and the pinned model with its step.
# Then the designs on the wall.
SceneVersion = tuple[ref[Scene], tuple[ref[Scene], int] | None, list[Design]]


@dataclass(eq=False)
class Origin:
    """The file that a scene came from, and whether it has unsaved changes. Edits keep it.

    clean       the state that was opened or last saved; None if no file holds it
    path        its scene file
    stamp       that file's `stamp_of`, when it was last read or written here
    own_points  whether it has points that no example would give again
    backup      its file under “Unsaved work”
    """

    clean: SceneVersion | None = None
    path: Path | None = None
    stamp: str = ""
    own_points: bool = False
    backup: Path | None = None


class OriginTracker(QObject):
    """Maps each scene to its origin, so that undo restores the file along with the scene.

    A lesson's slides are not the user's work, and are ignored.
    """

    changed = Signal()
    replaced = Signal(object, object)  # an Origin that is worth keeping, and its last Snapshot

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.state = self._state()
        self.present = self.first = Origin(self.state)
        self._known = WeakKeyDictionary({document.scene: self.present})
        self._scene = document.scene
        # A new scene counts as an edit unless `opened` follows, which needs the state before it.
        self._before: tuple[Scene, SceneVersion, bool] | None = None
        document.scene_changed.connect(self._follow)
        document.view_changed.connect(self._follow)
        document.returned.connect(self._forget_before)
        document.opened.connect(self._new_origin)

    @property
    def unsaved(self) -> bool:
        return self.state != self.present.clean

    @property
    def worth_keeping(self) -> bool:
        """Whether closing it would lose more than an example's settings."""
        return _worth_keeping(self.present, self.state, self._scene)

    def describe(self, path: Path | None, stamp: str, unsaved: bool, own_points: bool) -> None:
        """Record where the scene that was just opened came from."""
        if self._document.visiting:
            return
        origin = self.present
        origin.path, origin.stamp, origin.own_points = path, stamp, own_points
        origin.clean = None if unsaved else self.state
        self.changed.emit()

    def _state(self) -> SceneVersion:
        pinned = self._document.pinned
        kept = (ref(pinned.scene), pinned.frame.step) if pinned else None
        wall = [run.run_state.scene.design for run in self._document.wall.members]
        return ref(self._document.scene), kept, wall

    def _follow(self) -> None:
        if self._document.visiting:
            self._before = None
            self.changed.emit()
            return
        earlier, state, scene = self._scene, self.state, self._document.scene
        self._scene, self.state = scene, self._state()
        if scene not in self._known:
            self._known[scene] = self.present
            self._before = earlier, state, self.present.own_points
            if scene.recipe and scene.recipe.name != (earlier.recipe and earlier.recipe.name):
                self._new_origin()
            elif _points_edited(earlier, scene):
                self.present.own_points = True
        elif scene is not earlier:
            self._before = None
            if self._known[scene] is not self.present:
                self._switch_origin(earlier, state, self._known[scene])
        self.changed.emit()

    def _forget_before(self) -> None:
        self._before = None

    def _new_origin(self) -> None:
        if self._before is not None:
            (earlier, state, self.present.own_points), self._before = self._before, None
            self._known[self._scene] = origin = Origin(self.state)
            self._switch_origin(earlier, state, origin)
        self.changed.emit()

    def _switch_origin(self, scene: Scene, state: SceneVersion, following: Origin) -> None:
        origin, self.present = self.present, following
        if _worth_keeping(origin, state, scene):
            steps = self._document.undoable.top, self._document.redoable.top
            if last := next((s for s in steps if s and s.snapshot.scene is scene), None):
                self.replaced.emit(origin, last.snapshot)


def _worth_keeping(origin: Origin, state: SceneVersion, scene: Scene) -> bool:
    has_points = origin.own_points and len(scene.data.y) > 0
    return state != origin.clean and (has_points or origin.path is not None)


def _points_edited(earlier: Scene, scene: Scene) -> bool:
    """Compares by identity, as an edit reuses the arrays that it does not change."""
    old, new = earlier.data, scene.data
    same = new.table is old.table and new.y is old.y and new.soft is old.soft
    return not same and scene.recipe in (None, earlier.recipe)

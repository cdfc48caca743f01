"""The document: the scene, the runs of its models and how they are viewed, with undo."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.base.errors import InputError
from engine.base.settings import Setting
from engine.base.work import Work
from engine.data.dataset import Dataset
from engine.data.slices import ACROSS, UP, Slice
from engine.training.ink import Ink
from engine.training.run import RunState, begin
from engine.training.scene import SETTING_NAMES, Scene
from engine.training.snapshot import Bounds, Option, Snapshot, View, WallMember
from engine.training.wall import MOST_MEMBERS, adopted, following, own_design
from gui.state.live_run import LiveRun
from gui.state.picture import Picture, fitted_bounds, with_bounds
from gui.state.undo import UndoStack, UndoStep
from gui.state.wall import ENLARGED_OPTION, WALL_PANEL, MemberRun, Wall
from gui.widgets.memo import Memo


class Document(QObject):
    """The canvas and the panels show the `present` run."""

    changed = Signal()  # a new run state: another step, an edit, or more of the curve
    scene_changed = Signal()
    view_changed = Signal()  # bounds, options, the pinned model or the wall's members
    opened = Signal()  # everything was replaced by `open`
    gesture_ended = Signal()
    returned = Signal()  # the user's own work is back, after a lesson
    said = Signal(str)  # something that the user should be told

    def __init__(self, snapshot: Snapshot, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undoable, self.redoable = UndoStack(), UndoStack()
        self._gesture_edits: int | None = None
        self.gesture_on_canvas = False  # whether the latest gesture was made there
        self._aside: tuple[Snapshot, UndoStack, UndoStack] | None = None
        self.keeps_visit = False  # an opened file then replaces the slide's scene, not the user's
        self.present = LiveRun(snapshot, self)
        self.present.changed.connect(self.changed)
        self.present.scene_changed.connect(self.scene_changed)
        self.present.failed.connect(self.said)
        self._pinned: LiveRun | None = None
        self._picture: Memo[Picture] = Memo()
        self.view = with_bounds(snapshot.view, snapshot.scene)
        self._keep_pinned(snapshot.pinned)
        self.wall = Wall(self)
        self.wall.failed.connect(self.said)
        self.wall.restore(snapshot.wall, snapshot.scene)

    @property
    def runs(self) -> list[LiveRun]:
        return [self.present, *filter(None, [self._pinned]), *self.wall.members]

    @property
    def wall_fills(self) -> bool:
        """Whether the wall is shown in place of the canvas and the panels."""
        return self.view.options.get(ENLARGED_OPTION) == WALL_PANEL

    @property
    def runs_in_sight(self) -> list[LiveRun]:
        """Those that the player moves."""
        if not self.wall.in_sight:
            return [self.present]
        return [*self.wall.members] if self.wall_fills else [self.present, *self.wall.members]

    @property
    def run_state(self) -> RunState:
        return self.present.run_state

    @property
    def pinned(self) -> RunState | None:
        return self._pinned.run_state if self._pinned else None

    @property
    def scene(self) -> Scene:
        return self.run_state.scene

    @property
    def in_gesture(self) -> bool:
        return self._gesture_edits is not None

    def settle(self) -> None:
        """Finish the training and judging that edits have left in the background."""
        self.wall.choosing.wait()
        self.wall.follow(self.scene)
        for run in self.runs:
            run.settle()

    def snapshot(self) -> Snapshot:
        others: dict[str, Any] = {"pinned": self._pinned_snapshot(), "wall": self.wall.stored()}
        return replace(self.present.snapshot(), view=self.view, **others)

    # Edits. Each is one step of undo, or joins the step of the gesture that it is part of.

    def begin_gesture(self, on_canvas: bool = False) -> None:
        self._gesture_edits, self.gesture_on_canvas = 0, on_canvas

    def end_gesture(self) -> None:
        self._gesture_edits = None
        self.wall.follow(self.scene)
        self.gesture_ended.emit()

    def set(self, **values: Any) -> None:
        """Change settings by name, as `Scene.changed` does."""
        name = next(iter(values))
        declared = name in SETTING_NAMES
        label = self.scene.declaration(name).label if declared else name.replace("_", " ")
        try:
            scene = self.scene.changed(**values)
        except InputError as error:
            self._refuse(error)
        else:
            self.edit(scene, f"change of {label[0].lower()}{label[1:]}")

    def edit_data(self, data: Dataset, text: str) -> None:
        kind = self.scene.kind
        self.edit(self.scene.with_data(data), text)
        if self.scene.model != kind.name:
            self.said.emit(f"{kind.label} separates two classes, so this is now {kind.multiclass}.")

    def edit(self, scene: Scene, text: str) -> None:
        """`text` completes "Undo …"."""
        before = self.scene
        if scene is before:
            return
        first = not self._gesture_edits
        new_data = scene.recipe not in (None, before.recipe) or scene.data.axes != before.data.axes
        new_data |= scene.data.output != before.data.output and len(scene.data.axes) == 1
        try:
            work = self.present.follow(scene, marked=first)
        except InputError as error:
            self._refuse(error)
            return
        if first:
            self._record(text, with_view=new_data)
        if self._gesture_edits is not None:
            self._gesture_edits += 1
        if new_data:
            ink = self.view.ink if scene.data.axes == before.data.axes else ()
            self.view = replace(self.view, bounds=fitted_bounds(scene, self.view.options), ink=ink)
        elif scene.data is not before.data:  # the slice stays still, as the axes do
            held = self.picture.slice.through(self.picture.slice.values)
            self.view = replace(self.view, options={**self.view.options, **held})
        self.present.train(scene, work)
        if self.wall.in_sight or not self.in_gesture:
            self.wall.follow(scene)
        if new_data:
            self.view_changed.emit()

    def edit_ink(self, ink: Ink, text: str) -> None:
        if not self._gesture_edits:
            self.undoable.push(UndoStep(Snapshot(self.scene, view=self.view), text, only_ink=True))
            self.redoable.clear()
        if self._gesture_edits is not None:
            self._gesture_edits += 1
        self._show_ink(ink)

    def open(self, snapshot: Snapshot, text: str, within_visit: bool = False) -> None:
        """Replace everything, undoably. Raises InputError, changing nothing, if it is faulty."""
        scene = snapshot.scene
        start = snapshot.resume() if snapshot.position else begin(scene, scene.trainer())
        if not (within_visit or self.keeps_visit):
            self.bring_back()
        self._record(text, with_view=True)
        self._restore(snapshot, start, with_view=True)
        self.opened.emit()

    def set_aside(self) -> None:
        """Keep the user's work and its undo safe, while a lesson uses the document."""
        if self._aside is None:
            self.settle()
            own = replace(self.snapshot(), run=self.run_state.run)
            self._aside = own, self.undoable, self.redoable
            self.undoable, self.redoable = UndoStack(), UndoStack()

    def visit(self, snapshot: Snapshot) -> None:
        """Show a lesson's slide, with nothing to undo. Raises InputError if it is faulty."""
        run_state = snapshot.resume()
        self.set_aside()
        self.undoable, self.redoable = UndoStack(), UndoStack()
        self._restore(snapshot, run_state, with_view=True)
        self.opened.emit()

    def bring_back(self) -> None:
        if self._aside is not None:
            (snapshot, self.undoable, self.redoable), self._aside = self._aside, None
            self._restore(snapshot, snapshot.resume(), with_view=True)
            self.returned.emit()
            self.opened.emit()

    @property
    def visiting(self) -> bool:
        return self._aside is not None

    def own_work(self) -> Snapshot:
        """The user's own scene, also during a lesson: what autosave stores."""
        return self._aside[0] if self._aside else self.snapshot()

    def pin(self, pinned: bool = True) -> None:
        """Keep the present model for comparison, or drop the kept one."""
        self.settle()
        self._record("pinning" if pinned else "unpinning", with_view=False)
        kept = replace(self.present.snapshot(), run=self.run_state.run)  # not to be trained again
        self._keep_pinned(kept if pinned else None)
        self.view_changed.emit()

    def set_wall(self, members: Sequence[WallMember], text: str) -> None:
        self._record(text, with_view=False)
        self.wall.restore(members, self.scene)
        self.view_changed.emit()

    def add_to_wall(self) -> None:
        """Put the present model on the wall, at its present step."""
        if len(self.wall.members) >= MOST_MEMBERS:
            self.said.emit("The wall holds six models. Remove one to make room.")
            return
        own = replace(
            self.present.snapshot(), scene=replace(self.scene, design=own_design(self.scene))
        )
        member = WallMember(own, finish=self.present.trained.finished)
        self.set_wall((*self.wall.stored(), member), "adding to the wall")

    def remove_from_wall(self, run: MemberRun) -> None:
        kept = [each.stored() for each in self.wall.members if each is not run]
        self.set_wall(kept, "removing from the wall")

    def adopt(self, run: MemberRun) -> None:
        """Make a member of the wall the present model, at the member's step."""
        scene = adopted(self.scene, run.run_state.scene)
        self._record("opening a model of the wall", with_view=False)
        self.present.train(scene, following(run.trained, scene, run.ends))
        self.wall.follow(scene)

    def undo(self) -> None:
        self._travel(self.undoable, self.redoable)

    def redo(self) -> None:
        self._travel(self.redoable, self.undoable)

    # The view is saved with the scene, but changing it is not an edit.

    @property
    def bounds(self) -> Bounds:
        assert self.view.bounds is not None
        return self.view.bounds

    def look_at(self, bounds: Bounds) -> None:
        self.view = replace(self.view, bounds=bounds)
        self.view_changed.emit()

    def fit(self) -> None:
        self.look_at(fitted_bounds(self.scene, self.view.options))

    @property
    def picture(self) -> Picture:
        data, options = self.scene.data, self.view.options
        return self._picture.get((data, options), lambda: Picture(data, Slice.of(data, options)))

    def show_columns(self, across: int, up: int) -> None:
        """Put two of the table's columns on the axes, as one step of undo.

        With more than two features the model stays as it is, unless a column is new to it.
        """
        data, picture = self.scene.data, self.picture
        if picture.columns == (across, up):
            return
        for each in {across, up} & set(data.also):
            self.said.emit(f"“{data.columns[each]}” is a target, so it cannot be a feature.")
            return
        axes = tuple(dict.fromkeys((*data.axes, across, up))) if picture.sliced else (across, up)
        if axes != data.axes:
            self.edit_data(data.with_axes(axes), "changing the axes")
        else:
            self._record("changing the axes", with_view=True)
        if picture.sliced and self.scene.data.axes == axes:
            options = {**self.view.options, ACROSS: data.columns[across], UP: data.columns[up]}
            self.view = View(fitted_bounds(self.scene, options), options)
            self.view_changed.emit()

    def option(self, declared: Setting) -> Any:
        value = self.view.options.get(declared.name, declared.default)
        return value if declared.domain.admits(value) else declared.default

    def set_option(self, name: str, value: Option) -> None:
        self.set_options({name: value})

    def set_options(self, values: Mapping[str, Option]) -> None:
        if (options := {**self.view.options, **values}) != self.view.options:
            self.view = replace(self.view, options=options)
            self.view_changed.emit()

    def _record(self, text: str, with_view: bool) -> None:
        self.undoable.push(UndoStep(self.snapshot(), text, with_view))
        self.redoable.clear()

    def _show_ink(self, ink: Ink) -> None:
        self.view = replace(self.view, ink=ink)
        self.view_changed.emit()

    def _refuse(self, error: InputError) -> None:
        self.said.emit(str(error))
        self.scene_changed.emit()  # so that the controls show the old values again

    def _travel(self, source: UndoStack, other: UndoStack) -> None:
        if source.top is None or self.in_gesture:
            return
        step = source.pop()
        if step.only_ink:
            other.push(replace(step, snapshot=Snapshot(self.scene, view=self.view)))
            self._show_ink(step.snapshot.view.ink)
            return
        other.push(replace(step, snapshot=self.snapshot()))
        scene, position = step.snapshot.scene, step.snapshot.position
        # Without a position it was taken while an edit was training, which has to catch up again.
        start = position.resuming(scene) if position else self.present.follow(scene)
        self._restore(step.snapshot, start, step.with_view)

    def _restore(
        self, snapshot: Snapshot, start: RunState | Work[RunState], with_view: bool
    ) -> None:
        if with_view:
            self.view = with_bounds(snapshot.view, snapshot.scene)
        self._keep_pinned(snapshot.pinned)
        if isinstance(start, RunState):
            self.present.restart(start)
        else:
            self.present.train(snapshot.scene, start)
        self.wall.restore(snapshot.wall, snapshot.scene)
        self.view_changed.emit()

    def _keep_pinned(self, snapshot: Snapshot | None) -> None:
        if snapshot is self._pinned_snapshot():
            return
        if self._pinned is not None:
            self._pinned.retire()
        self._pinned = LiveRun(snapshot, self, pinned=True) if snapshot else None

    def _pinned_snapshot(self) -> Snapshot | None:
        return self._pinned.pinned if self._pinned else None

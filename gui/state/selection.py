"""What is pointed at or selected, and the tool in use. Every view shows it; it is never saved."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from engine.base.arrays import Floats, Ints
from engine.training.run import RunState

# Picks points (indexes into `data.points`) anew at each step, so that it stays true while playing.
PointPicker = Callable[[RunState], Ints]


@dataclass(frozen=True, eq=False)
class PointerTarget:
    """What the pointer is over, in whichever view. All None when it is over nothing."""

    point: int | None = None  # an index into `data.points`
    place: Floats | None = None  # (d,) features, for a place on the canvas
    node: int | None = None  # a tree node's id
    lit: PointPicker | None = None  # points to light up


class Selection(QObject):
    pointed_changed = Signal()  # `pointed`, `held`, `node` or `probe`
    hand_changed = Signal()  # `tool`, `label` or `value`

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.pointed = PointerTarget()
        self.held: PointPicker | None = None  # points that stay lit after a click
        self.node: int | None = None  # the tree node that was chosen by a click
        self.probe: PointerTarget | None = None  # the place that the Explain tool asks about
        self.tool = "place"
        self.label = 0  # the class of new points
        self.value = 0.0  # the target of new points, where the canvas has no axis for it

    def lit(self, run_state: RunState) -> Ints | None:
        picker = self.pointed.lit or self.held
        return picker(run_state) if picker else None

    def point_at(self, pointed: PointerTarget | None) -> None:
        self.pointed = pointed or PointerTarget()
        self.pointed_changed.emit()

    def hold(self, picker: PointPicker | None) -> None:
        self.held = picker
        self.pointed_changed.emit()

    def choose_node(self, node: int | None) -> None:
        self.node = node
        self.pointed_changed.emit()

    def ask_about(self, probe: PointerTarget | None) -> None:
        self.probe = probe
        self.pointed_changed.emit()

    def forget_points(self) -> None:
        """Indexes mean other points after an edit of the data."""
        self.pointed = PointerTarget()
        if self.probe is not None:
            self.probe = PointerTarget(place=self.probe.place)

    def forget(self) -> None:
        self.pointed, self.held, self.node, self.probe = PointerTarget(), None, None, None

    def take_tool(self, name: str) -> None:
        self.tool = name
        self.ask_about(None)
        self.hand_changed.emit()

    def take_class(self, label: int) -> None:
        self.label = label
        self.hand_changed.emit()

    def take_value(self, value: float) -> None:
        self.value = value
        self.hand_changed.emit()

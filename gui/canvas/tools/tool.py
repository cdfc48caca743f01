"""A tool: what the pointer does on the canvas."""

from dataclasses import dataclass
from typing import ClassVar

from PySide6.QtCore import QObject, QPointF, Qt, Signal
from PySide6.QtGui import QPainter

from engine.base.arrays import Floats
from engine.training.scene import Scene
from gui.canvas.paint_context import PaintContext
from gui.state.app_state import AppState

_SLOP = 5  # how far the pointer may stray during a click


@dataclass(frozen=True, eq=False)
class Pointer:
    """`position` is in the picture's units: within the picture, and on the grid if that is on."""

    context: PaintContext
    pixel: QPointF
    position: Floats
    snaps: bool

    @property
    def features(self) -> Floats:
        return self.context.picture.features_at(self.position)

    @property
    def values(self) -> Floats:
        """What a point placed here gets."""
        return self.context.picture.values_at(self.position)

    @property
    def point(self) -> int | None:
        return self.context.point_at(self.pixel)

    def strayed_from(self, other: "Pointer") -> bool:
        return (self.pixel - other.pixel).manhattanLength() > self.context.theme.px(_SLOP)


class Tool(QObject):
    """All the edits from a press to its release are one step of undo."""

    wants_editor = Signal(int)  # the point to edit

    name: ClassVar[str]
    label: ClassVar[str]
    key: ClassVar[str]
    help: ClassVar[str]
    cursor: ClassVar[Qt.CursorShape] = Qt.CursorShape.CrossCursor
    panel: ClassVar[str | None] = None  # comes into sight when the tool is taken
    in_bar: ClassVar[bool] = True  # else it is offered by its key, the menu and its own panel
    edits_points: ClassVar[bool] = True  # else it also works where the points are locked

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(parent)
        self.app = app

    @staticmethod
    def suits(scene: Scene) -> bool:
        return True

    def taken(self) -> None:
        """The user picked this tool."""

    def hover(self, pointer: Pointer | None) -> None:
        """The pointer moved with no button down, or (None) left the picture."""

    def press(self, pointer: Pointer) -> None:
        """The left button went down."""

    def drag(self, pointer: Pointer) -> None:
        """The pointer moved with the left button down."""

    def release(self, pointer: Pointer) -> None:
        """The left button came up."""

    def remove(self, pointer: Pointer) -> None:
        """The right button went down, or Delete was pressed."""
        if (point := pointer.point) is not None:
            data = pointer.context.scene.data
            self.app.document.edit_data(data.removed(point), "removing a point")

    def paint(self, painter: QPainter, pointer: Pointer) -> None:
        """Draw the tool itself, while the pointer is over the picture."""

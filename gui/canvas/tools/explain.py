"""The tool that picks the place for the Explain panel."""

from PySide6.QtCore import Qt

from gui.canvas.tools.tool import Pointer, Tool
from gui.state.selection import PointerTarget


class ExplainTool(Tool):
    name, label, key = "explain", "Explain", "X"
    help = "Point anywhere to follow the model's reasoning there. Click to hold the place."
    cursor = Qt.CursorShape.PointingHandCursor
    panel = "explain"
    _held = False

    def hover(self, pointer: Pointer | None) -> None:
        if pointer is not None and not (self._held and self.app.selection.probe):
            self._held = False
            self._ask(pointer)

    def press(self, pointer: Pointer) -> None:
        self._held = not self._held
        self._ask(pointer)

    def drag(self, pointer: Pointer) -> None:
        self._ask(pointer)

    def _ask(self, pointer: Pointer) -> None:
        point, points = pointer.point, pointer.context.scene.data.points
        self.app.selection.ask_about(
            PointerTarget(point, pointer.features if point is None else points.x[point])
        )

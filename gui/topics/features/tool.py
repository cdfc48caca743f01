"""The tool that puts the slice through a point."""

from PySide6.QtCore import Qt

from engine.training.scene import Scene
from gui.canvas.tools.tool import Pointer, Tool


class SliceTool(Tool):
    name, label, key = "slice", "Slice", "Shift+X"
    help = "Click a point to put the slice through it."
    cursor = Qt.CursorShape.PointingHandCursor
    in_bar = False
    edits_points = False

    @staticmethod
    def suits(scene: Scene) -> bool:
        return len(scene.data.axes) > 2

    def press(self, pointer: Pointer) -> None:
        picture = pointer.context.picture
        if pointer.point is not None:
            self.app.document.set_options(picture.slice.through(picture.data.values[pointer.point]))

    def drag(self, pointer: Pointer) -> None:
        self.press(pointer)

    def remove(self, pointer: Pointer) -> None:
        """It leaves the points alone."""

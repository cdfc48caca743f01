"""The tools that take one point at a time."""

import numpy as np
from PySide6.QtCore import Qt

from gui.canvas.tools.tool import Pointer, Tool


class _Carrying(Tool):
    """Dragging a point moves it."""

    _pressed: Pointer | None = None
    _carried: int | None = None
    _moved = False

    def press(self, pointer: Pointer) -> None:
        self._pressed, self._carried, self._moved = pointer, pointer.point, False

    def drag(self, pointer: Pointer) -> None:
        if self._pressed is None or not (self._moved or pointer.strayed_from(self._pressed)):
            return
        self._moved = True
        picture = pointer.context.picture
        if self._carried is not None and self._carried < len(picture.data.points):
            data = picture.with_point_at(self._carried, pointer.position)
            if not data.points.same_as(picture.data.points):
                self.app.document.edit_data(data, "moving a point")


class PlaceTool(_Carrying):
    name, label, key = "place", "Place", "P"
    help = "Click to place a point, or drag one to move it. Right-click removes one."
    _placed = False

    def press(self, pointer: Pointer) -> None:
        super().press(pointer)
        # On a point, only the release tells a click from the start of a drag.
        self._placed = self._carried is None
        if self._placed:
            self._carried = len(pointer.context.scene.data.points)
            self._place(pointer)

    def release(self, pointer: Pointer) -> None:
        if self._pressed is not None and not (self._placed or self._moved):
            self._place(self._pressed)

    def _place(self, pointer: Pointer) -> None:
        scene, selection = self.app.document.scene, self.app.selection
        target = pointer.context.picture.target_at(
            pointer.position, selection.label, selection.value
        )
        data = scene.data.added(pointer.values[np.newaxis], target, scene.placing_shares)
        self.app.document.edit_data(data, "placing a point")


class MoveTool(_Carrying):
    name, label, key = "move", "Move", "M"
    help = "Drag a point, or the picture. Click a point to relabel it or type its coordinates."
    cursor = Qt.CursorShape.OpenHandCursor

    def drag(self, pointer: Pointer) -> None:
        super().drag(pointer)
        if self._moved and self._carried is None and self._pressed is not None:
            viewport = self._pressed.context.viewport
            self.app.document.look_at(viewport.panned(pointer.pixel - self._pressed.pixel))

    def release(self, pointer: Pointer) -> None:
        if self._carried is not None and not self._moved:
            self.wants_editor.emit(self._carried)

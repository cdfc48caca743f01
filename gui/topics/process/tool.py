"""The tool that drags the handles of the process's Gaussians."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from engine.studies.floor import true_process
from engine.training.scene import Scene
from gui.canvas.tools.tool import Pointer, Tool
from gui.style.painting import draw_tag, tag_size
from gui.topics.process.editing import TOOL, choose, edit_process
from gui.topics.process.handles import Handle, handles_of

_REACH = 14  # how near a pointer must come to a handle


class ProcessTool(Tool):
    name, label, key = TOOL, "Process", "Shift+G"
    help = "Drag the mean, the spread or the tilt of a Gaussian that the points are drawn from."
    cursor = Qt.CursorShape.OpenHandCursor
    panel, in_bar = "process", False

    _pressed: Pointer | None = None
    _held: Handle | None = None
    _moved = False

    @staticmethod
    def suits(scene: Scene) -> bool:
        return true_process(scene) is not None

    def hover(self, pointer: Pointer | None) -> None:
        self._held = None

    def press(self, pointer: Pointer) -> None:
        self._pressed, self._held, self._moved = pointer, _handle_at(pointer), False
        if self._held is not None:
            choose(self.app, self._held.index)

    def drag(self, pointer: Pointer) -> None:
        pressed, held = self._pressed, self._held
        if pressed is None or not (self._moved or pointer.strayed_from(pressed)):
            return
        self._moved = True
        if held is None:
            viewport = pressed.context.viewport
            self.app.document.look_at(viewport.panned(pointer.pixel - pressed.pixel))
            return
        to = pointer.position + (0 if pointer.snaps else held.position - pressed.position)
        edit_process(self.app, partial(held.dragged, to=to), f"change of a Gaussian's {held.part}")

    def release(self, pointer: Pointer) -> None:
        self._held = None

    def paint(self, painter: QPainter, pointer: Pointer) -> None:
        """Names the handle under the pointer, with its value."""
        context, handle = pointer.context, self._held or _handle_at(pointer)
        mixture = true_process(context.scene)
        if handle is None or mixture is None or handle.index >= len(mixture.gaussians):
            return
        theme, rect = context.theme, context.viewport.rect
        text = handle.describe(mixture.gaussians[handle.index])
        size, at = tag_size(text, theme), pointer.pixel + QPointF(theme.px(14), -theme.px(36))
        left = max(min(at.x(), rect.right() - size.width()), rect.left())
        top = max(min(at.y(), rect.bottom() - size.height()), rect.top())
        draw_tag(painter, QRectF(QPointF(left, top), size), text, theme, loud=True)


def _handle_at(pointer: Pointer) -> Handle | None:
    context = pointer.context
    if (mixture := true_process(context.scene)) is None:
        return None
    handles = handles_of(mixture)
    pixels = context.viewport.pixels(np.array([each.position for each in handles]))
    distances = np.hypot(*(pixels - pointer.pixel.toTuple()).T).round()
    return handles[distances.argmin()] if distances.min() <= context.theme.px(_REACH) else None

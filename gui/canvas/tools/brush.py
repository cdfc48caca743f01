"""The tools that sweep over many points."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter

from gui.canvas.axes import snapped
from gui.canvas.tools.tool import Pointer, Tool

_SPACING = 12  # between dabs along a stroke


class _Sweeping(Tool):
    """Dabs evenly along the stroke, however fast the pointer moves."""

    reach = 0
    _last = QPointF()

    def press(self, pointer: Pointer) -> None:
        self._last = pointer.pixel
        self._dab(pointer, [pointer.pixel] * 3)

    def drag(self, pointer: Pointer) -> None:
        stroke, spacing = QLineF(self._last, pointer.pixel), pointer.context.theme.px(_SPACING)
        count = int(stroke.length() // spacing)
        if count:
            dabs = [stroke.pointAt((i + 1) * spacing / stroke.length()) for i in range(count)]
            self._last = dabs[-1]
            self._dab(pointer, dabs)

    def paint(self, painter: QPainter, pointer: Pointer) -> None:
        theme = pointer.context.theme
        painter.setPen(theme.pen(theme.colours.muted, 1.2, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(pointer.pixel, theme.px(self.reach), theme.px(self.reach))

    def _dab(self, pointer: Pointer, pixels: list[QPointF]) -> None:
        raise NotImplementedError


class BrushTool(_Sweeping):
    name, label, key = "brush", "Brush", "U"
    help = "Drag to spray a cloud of points."
    reach = 30

    def _dab(self, pointer: Pointer, pixels: list[QPointF]) -> None:
        context, selection = pointer.context, self.app.selection
        scene, picture = context.scene, context.picture
        random = np.random.default_rng([scene.seed, len(scene.data.y)])
        angles = random.uniform(0, 2 * np.pi, len(pixels))
        radii = context.theme.px(self.reach) * np.sqrt(random.uniform(size=len(pixels)))
        sprayed = [
            pixel + QPointF(radius * np.cos(angle), radius * np.sin(angle))
            for pixel, radius, angle in zip(pixels, radii, angles, strict=True)
        ]
        positions = [
            context.viewport.position(p) for p in sprayed if context.viewport.rect.contains(p)
        ]
        if pointer.snaps:
            taken = {tuple(position) for position in picture.positions()[context.placed.visible]}
            crossings = {tuple(snapped(position, context)) for position in positions}
            positions = [np.array(crossing) for crossing in sorted(crossings - taken)]
        if not positions:
            return
        x, up = picture.values_at(np.array(positions)), np.array(positions)[:, 1]
        own_heights = not (picture.plane or picture.strip)
        y = (
            up
            if own_heights
            else picture.target_at(pointer.position, selection.label, selection.value)
        )
        self.app.document.edit_data(scene.data.added(x, y, scene.placing_shares), "brushing")


class EraseTool(_Sweeping):
    name, label, key = "erase", "Erase", "E"
    help = "Drag over points to remove them."
    reach = 20

    def _dab(self, pointer: Pointer, pixels: list[QPointF]) -> None:
        context = pointer.context
        near = [context.near(pixel, context.theme.px(self.reach)) for pixel in pixels]
        doomed = np.unique(np.concatenate(near))
        if len(doomed):
            self.app.document.edit_data(context.scene.data.removed(doomed), "erasing")

"""Residuals on the canvas: a line from each point to the model's curve."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from engine.arrays import Floats, Ints
from engine.data.points import Set
from engine.scene import Scene
from engine.settings import Setting, Switch
from gui.canvas.layers.layer import TRAIL, Layer
from gui.canvas.legend import Entry
from gui.canvas.sight import Sight
from gui.look.painting import draw_segments
from gui.look.theme import faded

LINES = Setting(
    "residuals.lines",
    True,
    "Residual lines on the canvas",
    Switch(),
    "Join each point to the curve: the line's length is the error ε.",
)
_MOST = 400  # more lines than this would only be a solid band


class ResidualLinesLayer(Layer):
    z = TRAIL + 10

    @staticmethod
    def suits(scene: Scene) -> bool:
        return not scene.data.classes and len(scene.data.axes) == 1

    def paint(self, painter: QPainter, sight: Sight) -> None:
        theme, colours = sight.theme, sight.theme.colours
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if self.lab.document.option(LINES):
            # A point above or below the picture still has a line that crosses it.
            x, rect = sight.placed.pixels[:, 0], sight.viewport.rect
            which = np.flatnonzero(sight.placed.shown & (x >= rect.left()) & (x <= rect.right()))
            which = which[:: len(which) // _MOST + 1]
            sets, opacity = sight.scene.data.point_sets[which], 0.6 if len(which) < 150 else 0.3
            for each, colour in zip(
                Set, (colours.classes[0], colours.validation, colours.test), strict=True
            ):
                painter.setPen(theme.pen(faded(colour, opacity)))
                draw_segments(painter, _segments(sight, which[sets == each]))
        point = self.lab.links.pointed.point
        if point is not None and sight.placed.shown[point]:
            painter.setPen(theme.pen(colours.focus, 3))
            draw_segments(painter, _segments(sight, np.array([point])))

    def legend(self) -> list[Entry]:
        theme = self.lab.theme

        def swatch(painter: QPainter, box: QRectF) -> None:
            half = QPointF(0, theme.px(6))
            painter.setPen(theme.pen(theme.colours.classes[0], 1.2))
            painter.drawLine(box.center() - half, box.center() + half)

        return [Entry("residual", swatch, 0.3)] if self.lab.document.option(LINES) else []


def _segments(sight: Sight, which: Ints) -> Floats:
    x = sight.scene.data.points.x[which, 0]
    predicted = sight.moment.evaluation.prediction.outputs[0][which]
    feet = sight.viewport.pixels(np.column_stack([x, predicted]))
    return np.hstack([sight.placed.pixels[which], feet])

"""Residuals on the canvas: a line from each point to the model's curve."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from engine.base.arrays import Floats, Ints
from engine.base.settings import Setting, Switch
from engine.data.points import Set
from engine.training.scene import Scene
from gui.canvas.layers.layer import TRAIL, Layer
from gui.canvas.legend import LegendEntry
from gui.canvas.paint_context import PaintContext
from gui.style.painting import draw_segments
from gui.style.theme import faded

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

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        theme, colours = context.theme, context.theme.colours
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if self.app.document.option(LINES):
            # A point above or below the picture still has a line that crosses it.
            x, rect = context.placed.pixels[:, 0], context.viewport.rect
            which = np.flatnonzero(context.placed.shown & (x >= rect.left()) & (x <= rect.right()))
            which = which[:: len(which) // _MOST + 1]
            sets, opacity = context.scene.data.point_sets[which], 0.6 if len(which) < 150 else 0.3
            for each, colour in zip(
                Set, (colours.classes[0], colours.validation, colours.test), strict=True
            ):
                painter.setPen(theme.pen(faded(colour, opacity)))
                draw_segments(painter, _segments(context, which[sets == each]))
        point = self.app.selection.pointed.point
        if point is not None and context.placed.shown[point]:
            painter.setPen(theme.pen(colours.focus, 3))
            draw_segments(painter, _segments(context, np.array([point])))

    def legend(self) -> list[LegendEntry]:
        theme = self.app.theme

        def swatch(painter: QPainter, box: QRectF) -> None:
            half = QPointF(0, theme.px(6))
            painter.setPen(theme.pen(theme.colours.classes[0], 1.2))
            painter.drawLine(box.center() - half, box.center() + half)

        return [LegendEntry("residual", swatch, 0.3)] if self.app.document.option(LINES) else []


def _segments(context: PaintContext, which: Ints) -> Floats:
    x, evaluation = context.scene.data.points.x[which], context.run_state.evaluation
    if evaluation.slow:
        predicted = evaluation.model.predict(x).outputs[context.scene.data.output]
    else:
        predicted = evaluation.prediction.outputs[context.scene.data.output, which]
    feet = context.viewport.pixels(np.column_stack([predicted, predicted]))
    feet[:, 0] = context.placed.pixels[which, 0]
    return np.hstack([context.placed.pixels[which], feet])

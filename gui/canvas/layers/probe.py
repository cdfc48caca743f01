"""Marks the place that the Explain panel speaks of."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from gui.canvas.layers.layer import POINTER, Layer
from gui.canvas.paint_context import PaintContext


class ProbeLayer(Layer):
    z = POINTER
    shows_model = False

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        probe, theme, rect = self.app.selection.probe, context.theme, context.viewport.rect
        if probe is None or probe.place is None:
            return
        at = context.viewport.pixel(*context.picture.position_of(probe.place))
        painter.setPen(theme.pen(theme.colours.focus, 1, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(at.x(), rect.top()), QPointF(at.x(), rect.bottom()))
        if context.picture.plane:
            painter.drawLine(QPointF(rect.left(), at.y()), QPointF(rect.right(), at.y()))
            painter.setPen(theme.pen(theme.colours.focus, 2))
            painter.drawEllipse(at, theme.px(9), theme.px(9))

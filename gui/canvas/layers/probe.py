"""Marks the place that the Explain panel speaks of."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from gui.canvas.layers.layer import POINTER, Layer
from gui.canvas.sight import Sight


class ProbeLayer(Layer):
    z = POINTER
    shows_model = False

    def paint(self, painter: QPainter, sight: Sight) -> None:
        probe, theme, rect = self.lab.links.probe, sight.theme, sight.viewport.rect
        if probe is None or probe.place is None:
            return
        at = sight.viewport.pixel(probe.place[0], probe.place[-1])
        painter.setPen(theme.pen(theme.colours.focus, 1, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(at.x(), rect.top()), QPointF(at.x(), rect.bottom()))
        if sight.picture.plane:
            painter.drawLine(QPointF(rect.left(), at.y()), QPointF(rect.right(), at.y()))
            painter.setPen(theme.pen(theme.colours.focus, 2))
            painter.drawEllipse(at, theme.px(9), theme.px(9))

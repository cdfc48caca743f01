"""The landscape's chart: the surface, with the path over it and the arrow downhill."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from engine.base.arrays import Floats
from engine.base.sentence import number
from engine.training.snapshot import Bounds
from gui.charts.chart import Chart
from gui.models.linear.cost_surface import CostSurface, contour_segments
from gui.style.painting import draw_segments, segments_along
from gui.style.theme import Theme, faded

_ARROW = 30
_DOTTED_STEPS = 40
_DIRECTIONS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class LandscapeChart(Chart):
    """`path` (n, 2) ends at the present weights; after a `jump`, its last leg is the solver's.

    Under a penalty, its `outline` (n, 2) and the contour of the `loss` pass through those weights.
    """

    nudged = Signal(float, float)  # to these weights, by the arrow keys

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.surface: CostSurface | None = None
        self.path: Floats = np.zeros((1, 2))
        self.downhill: Floats = np.zeros(2)
        self.outline: Floats = np.empty((0, 2))
        self.loss = 0.0
        self.jump = False
        self.under = self._paint
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)

    def with_equal_scales(self, bounds: Bounds) -> Bounds:
        """Widened by up to 4 times, so that the arrow is perpendicular to the contours."""
        left, right, bottom, top = bounds
        shape = max(self.width() - self.theme.px(32), 1) / max(self.height() - self.theme.px(28), 1)
        stretch = shape * (top - bottom) / (right - left)
        if not 0.25 < stretch < 4:
            return bounds
        wider = (right - left) * max(stretch - 1, 0)
        taller = (top - bottom) * max(1 / stretch - 1, 0)
        return left - wider / 2, right + wider / 2, bottom - taller / 2, top + taller / 2

    def in_words(self) -> str:
        if not len(self.path):
            return super().in_words()
        start, now = (f"({number(x, 3)}, {number(y, 3)})" for x, y in self.path[[0, -1]])
        return f"{super().in_words()}: the two weights have gone from {start} to {now}"

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if way := _DIRECTIONS.get(Qt.Key(event.key())):
            left, right, bottom, top = self.mapping.bounds
            self.nudged.emit(*(self.path[-1] + np.multiply(way, (right - left, top - bottom)) / 24))
        else:
            event.ignore()

    def _paint(self, painter: QPainter) -> None:
        theme, colours = self.theme, self.theme.colours
        painter.setClipRect(self.mapping.rect, Qt.ClipOperation.IntersectClip)
        if self.surface is not None:
            self.surface.paint(painter, self.mapping, theme)
        if len(self.outline):
            self._paint_penalty(painter)
        pixels = self.mapping.pixels(self.path)
        legs = segments_along(pixels)
        painter.setPen(theme.pen(colours.ink, 1.8))
        draw_segments(painter, legs[: len(legs) - self.jump])
        if self.jump:
            painter.setPen(theme.pen(colours.ink, 1.5, Qt.PenStyle.DotLine))
            draw_segments(painter, legs[-1:])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.ink))
        for leg in legs[:_DOTTED_STEPS]:
            if math.dist(leg[:2], leg[2:]) > theme.px(5):
                painter.drawEllipse(QPointF(*leg[:2]), theme.px(2.3), theme.px(2.3))
        painter.setPen(theme.pen(colours.ink, 1.5))
        painter.setBrush(QColor(colours.card))
        painter.drawEllipse(QPointF(*pixels[0]), theme.px(3.5), theme.px(3.5))
        self._paint_arrow(painter, QPointF(*pixels[-1]))
        self.draw_dot(painter, self.path[-1, 0], self.path[-1, 1], colours.ink, 5)
        painter.setPen(theme.pen(colours.focus, 3) if self.hasFocus() else theme.pen(colours.line))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(self.mapping.rect))

    def _paint_penalty(self, painter: QPainter) -> None:
        theme, mapping = self.theme, self.mapping
        colour, corners = theme.colours.classes[1], mapping.pixels(self.outline).clip(-1e5, 1e5)
        painter.setPen(theme.pen(colour, 2))
        painter.setBrush(faded(colour, 0.25))
        painter.drawPolygon([QPointF(*corner) for corner in corners.tolist()])
        if self.surface is not None:
            contour = contour_segments(self.surface.unpenalised, [self.loss])
            painter.setPen(theme.pen(theme.colours.focus, 2.4))
            draw_segments(painter, mapping.pixels(contour).reshape(-1, 4))

    def _paint_arrow(self, painter: QPainter, at: QPointF) -> None:
        if self.jump or not self.downhill.any():  # the solver's answer has no next step
            return
        theme, (left, right, bottom, top) = self.theme, self.mapping.bounds
        x, y = self.downhill / np.abs(self.downhill).max() * self.mapping.box[2:]
        painter.save()
        painter.translate(at)
        painter.rotate(math.degrees(math.atan2(-y / (top - bottom), x / (right - left))))
        length, head = theme.px(_ARROW), theme.px(8)
        painter.setPen(theme.pen(theme.colours.wrong, 2.2))
        painter.drawLine(QPointF(0, 0), QPointF(length - head, 0))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.colours.wrong))
        barbs = [QPointF(length - head, side * head * 0.55) for side in (-1, 1)]
        painter.drawPolygon([QPointF(length, 0), *barbs])
        painter.restore()

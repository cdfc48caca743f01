"""Curves over all the thresholds or levels, and the handle that is dragged along them."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from engine.base.arrays import Floats
from gui.charts.chart import Chart
from gui.style.theme import Theme


def curve_vertices(chart: Chart, x: Floats, y: Floats) -> list[QPointF]:
    """The pixels at which a curve turns. However many points made it, there are few of these."""
    pixels = chart.mapping.pixels(np.column_stack([x, y]))
    pixels = pixels[np.diff(np.round(pixels), axis=0, prepend=-1).any(axis=1)]
    turns = np.ones(len(pixels), dtype=np.bool_)
    level = np.diff(pixels, axis=0) == 0
    turns[1:-1] = ~(level[:-1] & level[1:]).any(axis=1)
    return [QPointF(*at) for at in pixels[turns].tolist()]


def draw_curve(
    painter: QPainter, corners: list[QPointF], colour: str | QColor, theme: Theme
) -> None:
    pen = theme.pen(colour, 2.2)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    painter.setPen(pen)
    painter.drawPolyline(corners)


def draw_handle(painter: QPainter, at: QPointF, theme: Theme) -> None:
    """A handle that looks like a slider's."""
    painter.setPen(theme.pen(theme.colours.ink, 2))
    painter.setBrush(QColor(theme.colours.card))
    painter.drawEllipse(at, theme.px(6), theme.px(6))

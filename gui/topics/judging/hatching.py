"""Hatching, which stands for "no decision" wherever that is shown."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from engine.arrays import Floats
from gui.look.icons import square
from gui.look.painting import draw_segments
from gui.look.theme import Theme


def diagonals(box: QRectF, spacing: float) -> Floats:
    """(n, 4) rising lines across a box, `spacing` apart along its edges."""
    width, height = box.width(), box.height()
    sums = np.arange(spacing / 2, width + height, spacing)  # x + y is constant on each
    first, last = np.maximum(sums - height, 0), np.minimum(sums, width)
    lines = np.column_stack([first, sums - first, last, sums - last])
    return np.asarray(lines + (box.left(), box.top()) * 2)


def draw_hatched(painter: QPainter, centre: QPointF, side: float, theme: Theme) -> None:
    """A small hatched square, as a symbol."""
    box = square(centre, side)
    painter.setPen(theme.pen(theme.colours.muted))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)
    draw_segments(painter, diagonals(box, side / 2.5))

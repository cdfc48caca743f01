"""A function of one feature as one stroke, so that its dashes run on from end to end."""

import numpy as np
from PySide6.QtGui import QPainter, QPen

from engine.base.arrays import Floats
from gui.canvas.paint_context import PaintContext
from gui.charts.chart import path_through


def stroke_curve(
    painter: QPainter, context: PaintContext, xs: Floats, heights: Floats, pen: QPen
) -> None:
    x, y = context.viewport.pixels(np.column_stack([xs, heights])).T
    _, top, _, height = context.viewport.box
    painter.strokePath(path_through(x, np.clip(y, top - height, top + 2 * height)), pen)

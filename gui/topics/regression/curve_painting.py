"""A function of one feature as one stroke, so that its dashes run on from end to end."""

import numpy as np
from PySide6.QtGui import QPainter, QPen

from engine.base.arrays import Floats
from gui.canvas.paint_context import PaintContext
from gui.style.painting import path_through


def stroke_curve(
    painter: QPainter, context: PaintContext, xs: Floats, heights: Floats, pen: QPen
) -> None:
    pixels = context.viewport.pixels(np.column_stack([xs, heights]))
    _, top, _, height = context.viewport.box
    pixels[:, 1] = np.clip(pixels[:, 1], top - height, top + 2 * height)
    painter.strokePath(path_through(pixels), pen)

"""A function of one feature as one stroke, so that its dashes run on from end to end."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QPainter, QPen

from engine.arrays import Floats
from gui.canvas.sight import Sight


def stroke_curve(painter: QPainter, sight: Sight, xs: Floats, heights: Floats, pen: QPen) -> None:
    x, y = sight.viewport.pixels(np.column_stack([xs, heights])).T
    _, top, _, height = sight.viewport.box
    painter.strokePath(pg.arrayToQPath(x, np.clip(y, top - height, top + 2 * height)), pen)

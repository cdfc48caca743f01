"""The ink of the pen and the highlighter, over everything else."""

from itertools import pairwise
from typing import get_args

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from engine.base.arrays import Floats
from engine.training.ink import InkColour, Stroke
from gui.canvas.layers.layer import POINTER, Layer
from gui.canvas.paint_context import PaintContext
from gui.style.theme import Theme, faded

WIDTHS = {"pen": 2.8, "highlighter": 17.0}
_HIGHLIGHTER_OPACITY = 0.38


def ink_colour(colour: InkColour, theme: Theme) -> QColor:
    return QColor(theme.colours.pens[get_args(InkColour).index(colour)])


def pixels_of(stroke: Stroke, context: PaintContext) -> Floats:
    """(n, 2)"""
    return context.viewport.pixels(np.array(stroke.points))


def paint_stroke(painter: QPainter, stroke: Stroke, context: PaintContext) -> None:
    """Each corner is rounded, over at most a few pixels, which smooths a mouse's steps."""
    theme = context.theme
    opacity = _HIGHLIGHTER_OPACITY if stroke.tool == "highlighter" else 1
    pen = theme.pen(faded(ink_colour(stroke.colour, theme), opacity), WIDTHS[stroke.tool])
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    points = [QPointF(x, y) for x, y in pixels_of(stroke, context).tolist()]
    path = QPainterPath(points[0])
    for start, end in pairwise(points):
        way = end - start
        inset = way * min(0.5, theme.px(12) / max(way.manhattanLength(), 1))
        path.quadTo(start, start + inset)
        path.lineTo(end - inset)
    path.lineTo(points[-1] + QPointF(0.01, 0))  # a path of no length would leave no dot
    painter.strokePath(path, pen)


class InkLayer(Layer):
    z = POINTER + 50
    shows_model = False

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        ink = self.app.document.view.ink

        def paint(painter: QPainter) -> None:
            for stroke in sorted(ink, key=lambda each: each.tool == "pen"):
                paint_stroke(painter, stroke, context)

        if ink:
            self.paint_cached(painter, context, (ink,), paint)

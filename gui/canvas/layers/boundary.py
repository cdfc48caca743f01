"""The model's line (a boundary, or a curve over one feature) and the trail of earlier ones."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPainter

from engine.arrays import Floats
from engine.learning import Model
from gui.canvas.contours import boundary, curve, outline
from gui.canvas.layers.layer import BOUNDARY, TRAIL, Layer
from gui.canvas.sight import Sight
from gui.lab import Lab
from gui.look.painting import draw_segments
from gui.look.theme import faded
from gui.memo import Memo

BOUNDARY_WIDTH = 2.6


def _stroke(painter: QPainter, sight: Sight, segments: Floats, colour: str, width: float) -> None:
    pen = sight.theme.pen(colour, width)
    # Round caps hide the joints best, and cost the most.
    pen.setCapStyle(Qt.PenCapStyle.RoundCap if sight.fine else Qt.PenCapStyle.SquareCap)
    painter.setPen(pen)
    draw_segments(painter, segments)


def _line_of(model: Model, sight: Sight) -> Floats:
    """Over one feature, two classes are best shown by the sigmoid or the line itself."""
    if sight.picture.strip and len(sight.scene.data.classes) == 2:
        return curve(sight, sight.grid(model).prediction.outputs[1], model)
    return outline(sight, model)


class BoundaryLayer(Layer):
    z = BOUNDARY

    def __init__(self, lab: Lab, parent: QObject) -> None:
        super().__init__(lab, parent)
        self._line: Memo[Floats] = Memo()

    def paint(self, painter: QPainter, sight: Sight) -> None:
        model, colours = sight.moment.frame.model, sight.theme.colours
        if sight.picture.strip:
            self._paint_cut(painter, sight)
        if sight.picture.strip and len(sight.scene.data.classes) > 2:
            for outputs, colour in zip(
                sight.grid().prediction.outputs, colours.classes, strict=False
            ):
                _stroke(painter, sight, curve(sight, outputs), colour, 2)
        else:
            line = self._line.get((sight,), lambda: _line_of(model, sight))
            _stroke(painter, sight, line, colours.ink, BOUNDARY_WIDTH)

    def _paint_cut(self, painter: QPainter, sight: Sight) -> None:
        theme, rect = sight.theme, sight.viewport.rect
        painter.setPen(theme.pen(theme.colours.ink, 1.6, Qt.PenStyle.DashLine))
        draw_segments(painter, boundary(sight))
        if len(sight.scene.data.classes) == 2:
            y = round(sight.viewport.pixel(0, sight.scene.rule.threshold).y())
            painter.setPen(theme.pen(theme.colours.faint, 1, Qt.PenStyle.DotLine))
            painter.drawLine(int(rect.left()), y, int(rect.right()), y)


class TrailLayer(Layer):
    z = TRAIL

    def paint(self, painter: QPainter, sight: Sight) -> None:
        moment, theme = sight.moment, sight.theme
        trail = [] if moment.provisional else moment.run.trail(moment.frame)

        def paint(painter: QPainter) -> Floats:
            rough = replace(sight, fine=False)  # which is good enough for such faint lines
            lines = [_line_of(frame.model, rough) for frame in reversed(trail)]
            for age, line in enumerate(lines):
                painter.setPen(theme.pen(faded(theme.colours.ink, 0.3 * 0.7**age), 1.5))
                draw_segments(painter, line)
            return np.concatenate(lines)

        if trail:
            self.paint_cached(painter, sight, (*trail, sight.scene.rule), paint)

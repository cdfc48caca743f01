"""Lights up the points that are pointed at, in this view or another."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from gui.canvas.layers.layer import LABELS, Layer
from gui.canvas.sight import Sight
from gui.canvas.stamps import draw_points, thinned
from gui.look.theme import faded

_CROWD = 2000


class LitLayer(Layer):
    z = LABELS + 10
    shows_model = False

    def paint(self, painter: QPainter, sight: Sight) -> None:
        links, theme, placed = self.lab.links, sight.theme, sight.placed
        lit = None if sight.moment.provisional else links.lit(sight.moment)
        if lit is not None:
            painter.fillRect(sight.viewport.rect, faded(theme.colours.card, 0.66))
            lit = placed.visible[np.isin(placed.visible, lit)]
            if len(lit) > _CROWD:
                lit = thinned(sight, lit, placed.radius * 2)
            wrong = sight.moment.evaluation.wrong[lit] & (not sight.model_hidden)
            draw_points(painter, sight, lit[~wrong])
            draw_points(painter, sight, lit[wrong], ringed=True)
        point = links.pointed.point
        if point is not None and placed.shown[point]:
            painter.setPen(theme.pen(theme.colours.focus, 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            reach = placed.radius * 1.5 + theme.px(3)
            painter.drawEllipse(QPointF(*placed.pixels[point]), reach, reach)

"""Highlights the points that are pointed at, in this view or another."""

import numpy as np
from PySide6.QtGui import QPainter

from gui.canvas.layers.layer import LABELS, Layer
from gui.canvas.marks import draw_pointed_ring
from gui.canvas.paint_context import PaintContext
from gui.canvas.stamps import draw_points, thinned
from gui.style.theme import faded

_CROWD = 2000


class HighlightLayer(Layer):
    z = LABELS + 10
    shows_model = False

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        selection, theme, placed = self.app.selection, context.theme, context.placed
        lit = None if context.run_state.provisional else selection.lit(context.run_state)
        if lit is not None:
            painter.fillRect(context.viewport.rect, faded(theme.colours.card, 0.66))
            lit = placed.visible[np.isin(placed.visible, lit)]
            if len(lit) > _CROWD:
                lit = thinned(context, lit, placed.radius * 2)
            wrong = context.run_state.evaluation.wrong[lit] & (not context.model_hidden)
            draw_points(painter, context, lit[~wrong])
            draw_points(painter, context, lit[wrong], ringed=True)
        point = selection.pointed.point
        if point is not None and placed.shown[point]:
            draw_pointed_ring(painter, context, point)

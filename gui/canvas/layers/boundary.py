"""The model's line (a boundary, or a curve over one feature) and the trail of earlier ones."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPainter

from engine.base.arrays import Floats
from engine.base.settings import Setting, Switch
from engine.models.learning import Model
from gui.canvas.contours import boundary, curve, outline
from gui.canvas.layers.layer import BOUNDARY, TRAIL, Layer
from gui.canvas.paint_context import PaintContext
from gui.state.app_state import AppState
from gui.style.painting import draw_segments
from gui.style.theme import faded
from gui.widgets.memo import Memo

BOUNDARY_WIDTH = 2.6
TRAIL_SHOWN = Setting(
    "canvas.trail",
    True,
    "Trail of old boundaries",
    Switch(),
    "Faint lines where the boundary was at some earlier steps.",
)


def stroke(
    painter: QPainter, context: PaintContext, segments: Floats, colour: str, width: float
) -> None:
    pen = context.theme.pen(colour, width)
    # Round caps hide the joints best, and cost the most.
    pen.setCapStyle(Qt.PenCapStyle.RoundCap if context.fine else Qt.PenCapStyle.SquareCap)
    painter.setPen(pen)
    draw_segments(painter, segments)


def _line_of(model: Model, context: PaintContext) -> Floats:
    """Over one feature, two classes are best shown by the sigmoid or the line itself."""
    if context.picture.strip and len(context.scene.data.classes) == 2:
        return curve(context, context.grid(model).prediction.levels[1], model)
    return outline(context, model)


class BoundaryLayer(Layer):
    z = BOUNDARY

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._line: Memo[Floats] = Memo()

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        model, colours = context.run_state.frame.model, context.theme.colours
        if context.picture.strip:
            self._paint_cut(painter, context)
        if context.picture.strip and len(context.scene.data.classes) > 2:
            for outputs, colour in zip(
                context.grid().prediction.levels, colours.classes, strict=False
            ):
                stroke(painter, context, curve(context, outputs), colour, 2)
        elif model.jumps and context.fine:  # a long line, over which the pointer often moves
            self.paint_cached(
                painter,
                context,
                (model, context.scene.rule.threshold),
                lambda own: stroke(
                    own, context, _line_of(model, context), colours.ink, BOUNDARY_WIDTH
                ),
            )
        else:
            line = self._line.get((context,), lambda: _line_of(model, context))
            stroke(painter, context, line, colours.ink, BOUNDARY_WIDTH)

    def _paint_cut(self, painter: QPainter, context: PaintContext) -> None:
        theme, rect = context.theme, context.viewport.rect
        painter.setPen(theme.pen(theme.colours.ink, 1.6, Qt.PenStyle.DashLine))
        draw_segments(painter, boundary(context))
        if len(context.scene.data.classes) == 2:
            y = round(context.viewport.pixel(0, context.scene.rule.threshold).y())
            painter.setPen(theme.pen(theme.colours.faint, 1, Qt.PenStyle.DotLine))
            painter.drawLine(int(rect.left()), y, int(rect.right()), y)


class TrailLayer(Layer):
    z = TRAIL
    on_wall = False

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        run_state, theme = context.run_state, context.theme
        shown = self.app.document.option(TRAIL_SHOWN) and not run_state.provisional
        trail = run_state.run.trail(run_state.frame) if shown else []

        def paint(painter: QPainter) -> Floats:
            rough = replace(context, fine=False)  # which is good enough for such faint lines
            lines = [_line_of(frame.model, rough) for frame in reversed(trail)]
            for age, line in enumerate(lines):
                painter.setPen(theme.pen(faded(theme.colours.ink, 0.3 * 0.7**age), 1.5))
                draw_segments(painter, line)
            return np.concatenate(lines)

        if trail:
            self.paint_cached(
                painter, context, (*trail, context.scene.rule, context.scene.data.output), paint
            )

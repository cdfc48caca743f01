"""The decision rule on the canvas: the hatched band of no decision, and a moved threshold."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.base.sentence import number
from engine.scoring.decision import EVEN
from engine.training.scene import Scene
from gui.canvas.contours import boundary
from gui.canvas.layers.boundary import BOUNDARY_WIDTH
from gui.canvas.layers.layer import FIELD, Layer
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.paint_context import PaintContext
from gui.style.painting import draw_segments
from gui.style.theme import faded
from gui.topics.judging.hatching import draw_hatched, hatch

_SPACING = 11


class NoDecisionLayer(Layer):
    z = FIELD + 10

    @staticmethod
    def suits(scene: Scene) -> bool:
        return bool(scene.data.classes) and scene.rule.abstains

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        painter.setPen(context.theme.pen(faded(context.theme.colours.muted, 0.6)))
        self.paint_hatching(painter, context, context.theme.px(_SPACING))

    def paint_hatching(self, painter: QPainter, context: PaintContext, spacing: float) -> None:
        grid, theme = context.grid(), context.theme
        slack = context.scene.rule.slack(grid.prediction)
        samples = 200 if context.fine else 64
        field = np.ascontiguousarray(slack.reshape(grid.shape)[::-1])
        draw_segments(painter, hatch(field, context.viewport.rect, spacing, samples))
        painter.setPen(theme.pen(theme.colours.muted, 1.2))
        draw_segments(painter, boundary(context, margins=np.stack([slack, -slack])))

    def legend(self) -> list[LegendEntry]:
        theme = self.app.theme

        def swatch(painter: QPainter, box: QRectF) -> None:
            draw_hatched(painter, box.center(), theme.px(12), theme)

        return [LegendEntry("no decision", swatch)]


class ThresholdLayer(Layer):
    """The boundary and the field follow the threshold anyway; this says that it has moved."""

    @staticmethod
    def suits(scene: Scene) -> bool:
        return len(scene.data.classes) == 2 and scene.rule.threshold != EVEN

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        pass

    def legend(self) -> list[LegendEntry]:
        theme, threshold = self.app.theme, self.app.document.scene.rule.threshold
        text = number(threshold) if threshold < 0.9999 else f"1 − {number(1 - threshold, 2)}"
        text = text.removesuffix(" − 0")
        if self.app.document.scene.family.signed:
            text += f" (z = {number(self.app.document.scene.rule.least_score, 3)})"
        return [line_entry(f"threshold {text}", theme, theme.colours.ink, BOUNDARY_WIDTH)]

"""The Bayes boundary, over the examples whose process is known."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from engine.base.sentence import percent
from engine.scoring import BayesRule, DecisionRule
from engine.studies.floor import bayes_rule
from engine.training.scene import Scene
from gui.canvas.layers.layer import Layer
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.paint_context import PaintContext
from gui.style.painting import draw_segments
from gui.topics.studies.model_lines import draw_dashed, lines_of

_WIDTH, _STYLE = 2.4, Qt.PenStyle.DashDotLine


class BayesLayer(Layer):
    shows_model = False  # it depends only on the data, so it stays while the model is hidden
    _rule: BayesRule | None = None  # as last painted

    @staticmethod
    def suits(scene: Scene) -> bool:
        return bayes_rule(scene) is not None

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        if (rule := bayes_rule(context.scene)) is None:
            return

        def paint(painter: QPainter) -> None:
            segments = lines_of(context, rule, DecisionRule())
            draw_dashed(painter, context, segments, context.theme.colours.test, _WIDTH, _STYLE)

        earlier, self._rule = self._rule, rule
        if rule is not earlier and self.app.document.in_gesture and not context.fine:
            # The process is being dragged. Dashes and a cached pixmap would halve the frame rate.
            painter.setPen(context.theme.pen(context.theme.colours.test, _WIDTH))
            draw_segments(painter, lines_of(context, rule, DecisionRule()))
        else:
            self.paint_cached(painter, context, (rule, context.fine), paint)

    def legend(self) -> list[LegendEntry]:
        rule, theme = bayes_rule(self.app.document.scene), self.app.theme
        if rule is None:
            return []
        text = f"Bayes: {percent(rule.error)} error"
        return [line_entry(text, theme, theme.colours.test, _WIDTH, _STYLE)]

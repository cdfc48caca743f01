"""The Bayes boundary, over the examples whose process is known."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from engine.scene import Scene
from engine.scoring import DecisionRule
from engine.sentence import percent
from engine.studies.floor import bayes_rule
from gui.canvas.layers.layer import Layer
from gui.canvas.legend import Entry, line_entry
from gui.canvas.sight import Sight
from gui.topics.studies.model_lines import draw_dashed, lines_of

_WIDTH, _STYLE = 2.4, Qt.PenStyle.DashDotLine


class BayesLayer(Layer):
    shows_model = False  # it depends only on the data, so it stays while the model is hidden

    @staticmethod
    def suits(scene: Scene) -> bool:
        return bayes_rule(scene) is not None

    def paint(self, painter: QPainter, sight: Sight) -> None:
        if (rule := bayes_rule(sight.scene)) is None:
            return

        def paint(painter: QPainter) -> None:
            segments = lines_of(sight, rule, DecisionRule())
            draw_dashed(painter, sight, segments, sight.theme.colours.test, _WIDTH, _STYLE)

        self.paint_cached(painter, sight, (rule, sight.fine), paint)

    def legend(self) -> list[Entry]:
        rule, theme = bayes_rule(self.lab.document.scene), self.lab.theme
        if rule is None:
            return []
        text = f"Bayes: {percent(rule.error)} error"
        return [line_entry(text, theme, theme.colours.test, _WIDTH, _STYLE)]

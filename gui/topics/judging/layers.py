"""The decision rule on the canvas: the hatched band of no decision, and a moved threshold."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.learning import Prediction
from engine.scene import Scene
from engine.scoring.decision import EVEN
from engine.sentence import number
from engine.trees import Tree
from gui.canvas.contours import boundary
from gui.canvas.layers.boundary import BOUNDARY_WIDTH
from gui.canvas.layers.layer import FIELD, Layer
from gui.canvas.legend import Entry, line_entry
from gui.canvas.sight import Sight
from gui.look.painting import draw_segments
from gui.look.theme import faded
from gui.topics.judging.hatching import diagonals, draw_hatched, hatch, within

_SPACING = 11


class NoDecisionLayer(Layer):
    z = FIELD + 10

    @staticmethod
    def suits(scene: Scene) -> bool:
        return bool(scene.data.classes) and scene.rule.abstains

    def paint(self, painter: QPainter, sight: Sight) -> None:
        model, theme = sight.moment.frame.model, sight.theme
        painter.setPen(theme.pen(faded(theme.colours.muted, 0.6)))
        if isinstance(model, Tree):
            _hatch_leaves(painter, model, sight)
        else:
            _hatch_band(painter, sight)

    def legend(self) -> list[Entry]:
        theme = self.lab.theme

        def swatch(painter: QPainter, box: QRectF) -> None:
            draw_hatched(painter, box.center(), theme.px(12), theme)

        return [Entry("no decision", swatch)]


class ThresholdLayer(Layer):
    """The boundary and the field follow the threshold anyway; this says that it has moved."""

    @staticmethod
    def suits(scene: Scene) -> bool:
        return len(scene.data.classes) == 2 and scene.rule.threshold != EVEN

    def paint(self, painter: QPainter, sight: Sight) -> None:
        pass

    def legend(self) -> list[Entry]:
        theme, threshold = self.lab.theme, self.lab.document.scene.rule.threshold
        text = number(threshold) if threshold < 0.9999 else f"1 − {number(1 - threshold, 2)}"
        text = text.removesuffix(" − 0")
        return [line_entry(f"threshold {text}", theme, theme.colours.ink, BOUNDARY_WIDTH)]


def _hatch_band(painter: QPainter, sight: Sight) -> None:
    grid, theme = sight.grid(), sight.theme
    slack = sight.scene.rule.slack(grid.prediction)
    samples = 200 if sight.fine else 64
    field = np.ascontiguousarray(slack.reshape(grid.shape)[::-1])
    draw_segments(painter, hatch(field, sight.viewport.rect, theme.px(_SPACING), samples))
    painter.setPen(theme.pen(theme.colours.muted, 1.2))
    draw_segments(painter, boundary(sight, margins=np.stack([slack, -slack])))


def _hatch_leaves(painter: QPainter, tree: Tree, sight: Sight) -> None:
    leaves = [node for node in tree.nodes if node.is_leaf]
    ratios = np.array([leaf.value for leaf in leaves]).T
    undecided = sight.scene.rule.undecided(Prediction(ratios, ratios, ratios.argmax(axis=0), True))
    lines = diagonals(sight.viewport.rect, sight.theme.px(_SPACING))
    for index in np.flatnonzero(undecided):
        region = sight.viewport.region(leaves[index].low, leaves[index].high)
        if not region.isEmpty():
            draw_segments(painter, within(lines, region))

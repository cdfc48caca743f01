"""A tree's regions on the canvas, as exact rectangles in place of a grid."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from engine.learning import Prediction
from engine.scene import Scene
from engine.trees import Node, Tree
from gui.canvas.layers.boundary import BoundaryLayer
from gui.canvas.layers.field import FieldLayer, field_colours
from gui.canvas.sight import Sight
from gui.look.painting import draw_segments
from gui.topics.judging.hatching import diagonals, within
from gui.topics.judging.layers import NoDecisionLayer

FEW_LEAVES = 64  # drawing so many is quicker than keeping a picture of them
_FAINTEST_LEAF = 0.25  # a leaf near a tie must still show its class


class LeavesLayer(FieldLayer):
    def paint(self, painter: QPainter, sight: Sight) -> None:
        tree = _tree(sight)
        paint = partial(_paint_leaves, sight=sight)
        if tree.leaves <= FEW_LEAVES:
            paint(painter)
        else:
            self.paint_cached(painter, sight, (tree, sight.scene), paint)


class UndecidedLeavesLayer(NoDecisionLayer):
    def paint_hatching(self, painter: QPainter, sight: Sight, spacing: float) -> None:
        leaves, prediction = _leaves(_tree(sight))
        lines = diagonals(sight.viewport.rect, spacing)
        for index in np.flatnonzero(sight.scene.rule.undecided(prediction)):
            region = sight.viewport.region(leaves[index].low, leaves[index].high)
            if not region.isEmpty():
                draw_segments(painter, within(lines, region))


class StepCurveLayer(BoundaryLayer):
    """Over two features the cuts are the boundary, so the curve is drawn only over one."""

    @staticmethod
    def suits(scene: Scene) -> bool:
        return len(scene.data.axes) == 1


def _tree(sight: Sight) -> Tree:
    assert isinstance(sight.moment.frame.model, Tree)
    return sight.moment.frame.model


def _leaves(tree: Tree) -> tuple[list[Node], Prediction]:
    leaves = [node for node in tree.nodes if node.is_leaf]
    values = np.array([leaf.value for leaf in leaves]).T
    return leaves, Prediction(values, values, values.argmax(axis=0), not tree.regression)


def _paint_leaves(painter: QPainter, sight: Sight) -> None:
    leaves, prediction = _leaves(_tree(sight))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    boxes = sight.viewport.regions([leaf.low for leaf in leaves], [leaf.high for leaf in leaves])
    colours = field_colours(prediction, sight, _FAINTEST_LEAF).tolist()
    for (left, top, right, bottom), colour in zip(boxes.tolist(), colours, strict=True):
        if left < right and top < bottom:
            painter.fillRect(QRectF(left, top, right - left, bottom - top), QColor(colour))

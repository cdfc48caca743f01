"""A tree's regions on the canvas, as exact rectangles in place of a grid."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from engine.models.learning import Prediction
from engine.models.tree import Node, Tree
from engine.training.scene import Scene
from gui.canvas.layers.boundary import BoundaryLayer
from gui.canvas.layers.field import FieldLayer, field_colours
from gui.canvas.paint_context import PaintContext
from gui.style.painting import draw_segments
from gui.topics.judging.hatching import diagonals, within
from gui.topics.judging.layers import NoDecisionLayer

FEW_LEAVES = 64  # drawing so many is quicker than keeping a picture of them
_FAINTEST_LEAF = 0.25  # a leaf near a tie must still show its class


class LeavesLayer(FieldLayer):
    def paint(self, painter: QPainter, context: PaintContext) -> None:
        tree = _tree(context)
        paint = partial(_paint_leaves, context=context)
        if tree.leaves <= FEW_LEAVES:
            paint(painter)
        else:
            self.paint_cached(painter, context, (tree, context.scene), paint)


class UndecidedLeavesLayer(NoDecisionLayer):
    def paint_hatching(self, painter: QPainter, context: PaintContext, spacing: float) -> None:
        leaves, prediction = _leaves(_tree(context))
        lines = diagonals(context.viewport.rect, spacing)
        for index in np.flatnonzero(context.scene.rule.undecided(prediction)):
            for region in context.viewport.region(leaves[index].low, leaves[index].high):
                draw_segments(painter, within(lines, region))


class StepCurveLayer(BoundaryLayer):
    """Over two features the cuts are the boundary, so the curve is drawn only over one."""

    @staticmethod
    def suits(scene: Scene) -> bool:
        return len(scene.data.axes) == 1


def _tree(context: PaintContext) -> Tree:
    assert isinstance(context.run_state.frame.model, Tree)
    return context.run_state.frame.model


def _leaves(tree: Tree) -> tuple[list[Node], Prediction]:
    leaves = [node for node in tree.nodes if node.is_leaf]
    values = np.array([leaf.value for leaf in leaves]).T
    return leaves, Prediction(values, values, values.argmax(axis=0), not tree.regression)


def _paint_leaves(painter: QPainter, context: PaintContext) -> None:
    leaves, prediction = _leaves(_tree(context))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    boxes, owners = context.viewport.regions(
        [leaf.low for leaf in leaves], [leaf.high for leaf in leaves]
    )
    colours = field_colours(prediction, context, _FAINTEST_LEAF)[owners].tolist()
    for (left, top, right, bottom), colour in zip(boxes.tolist(), colours, strict=True):
        painter.fillRect(QRectF(left, top, right - left, bottom - top), QColor(colour))

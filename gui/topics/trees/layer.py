"""Shows on the canvas the node that is pointed at or chosen, and the cut that is being tried."""

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from engine.sentence import decimals
from engine.trees import Node
from gui.canvas.layers.cuts import cut_line
from gui.canvas.layers.layer import LABELS, Layer
from gui.canvas.sight import Sight
from gui.lab import Lab
from gui.look.painting import draw_tag, tag_size
from gui.look.theme import faded
from gui.topics.trees.inspector import InspectedSplit, TreeInspector
from gui.topics.trees.node_texts import frame_of, has_tree


class NodeLayer(Layer):
    z = LABELS + 20
    suits = staticmethod(has_tree)

    def __init__(self, lab: Lab, parent: QObject) -> None:
        super().__init__(lab, parent)
        self._inspector = TreeInspector.of(lab)
        self._inspector.changed.connect(self.changed)

    def paint(self, painter: QPainter, sight: Sight) -> None:
        tree, links = frame_of(sight.moment).model, self.lab.links
        if (inspected := self._inspector.on_canvas(sight.moment)) is not None:
            self._outline(painter, sight, inspected.node)
            self._paint_trial(painter, sight, inspected)
        elif links.node is not None and links.node in tree:
            self._outline(painter, sight, tree.node(links.node))
        if links.probe is not None and links.probe.place is not None:
            self._outline(painter, sight, tree.path(links.probe.place)[-1][0])
        if links.pointed.node is not None and links.pointed.node in tree:
            self._outline(painter, sight, tree.node(links.pointed.node), lit=True)

    def _outline(self, painter: QPainter, sight: Sight, node: Node, lit: bool = False) -> None:
        theme, box = sight.theme, sight.viewport.region(node.low, node.high)
        if box.isEmpty():
            return
        inset = min(theme.px(1.5), box.width() / 2, box.height() / 2)
        painter.setPen(theme.pen(theme.colours.focus, 3 if lit else 2))
        painter.setBrush(faded(theme.colours.focus, 0.07) if lit else Qt.BrushStyle.NoBrush)
        painter.drawRect(box.adjusted(inset, inset, -inset, -inset))

    def _paint_trial(self, painter: QPainter, sight: Sight, inspected: InspectedSplit) -> None:
        node, trial, theme = inspected.node, inspected.trial, sight.theme
        if trial is None:
            return
        line = cut_line(node, trial.feature, trial.threshold, sight.viewport)
        if line is None:
            return
        painter.setPen(theme.pen(theme.colours.card, 4.5))
        painter.drawLine(line)
        painter.setPen(theme.pen(theme.colours.focus, 3, Qt.PenStyle.DashLine))
        painter.drawLine(line)
        if (trial.feature, trial.threshold) == (node.feature, node.threshold):
            return  # the cut has a label of its own
        text, rect, gap = f"J = {decimals(trial.cost)}", sight.viewport.rect, theme.px(6)
        size = tag_size(text, theme)
        end = line.p2() + QPointF(gap if trial.feature == 0 else -gap - size.width(), -gap)
        x = min(max(end.x(), rect.left()), rect.right() - size.width())
        y = max(end.y() - size.height(), rect.top())
        draw_tag(painter, QRectF(QPointF(x, y), size), text, theme, loud=True)

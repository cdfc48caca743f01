"""Shows on the canvas the node that is pointed at or chosen, and the cut that is being tried."""

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from engine.base.sentence import decimals
from engine.models.tree import Node
from gui.canvas.layers.layer import LABELS, Layer
from gui.canvas.paint_context import PaintContext
from gui.models.tree.cuts import cut_lines
from gui.models.tree.inspector import InspectedSplit, TreeInspector
from gui.models.tree.node_texts import frame_of, has_tree
from gui.state.app_state import AppState
from gui.style.painting import draw_tag, tag_size
from gui.style.theme import faded


class NodeLayer(Layer):
    z = LABELS + 20
    on_wall = False
    suits = staticmethod(has_tree)

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._inspector = TreeInspector.of(app)
        self._inspector.changed.connect(self.changed)

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        tree, selection = frame_of(context.run_state).model, self.app.selection
        if (inspected := self._inspector.on_canvas(context.run_state)) is not None:
            self._outline(painter, context, inspected.node)
            self._paint_trial(painter, context, inspected)
        elif selection.node is not None and selection.node in tree:
            self._outline(painter, context, tree.node(selection.node))
        if selection.probe is not None and selection.probe.place is not None:
            self._outline(painter, context, tree.path(selection.probe.place)[-1][0])
        if selection.pointed.node is not None and selection.pointed.node in tree:
            self._outline(painter, context, tree.node(selection.pointed.node), lit=True)

    def _outline(
        self, painter: QPainter, context: PaintContext, node: Node, lit: bool = False
    ) -> None:
        theme = context.theme
        painter.setPen(theme.pen(theme.colours.focus, 3 if lit else 2))
        painter.setBrush(faded(theme.colours.focus, 0.07) if lit else Qt.BrushStyle.NoBrush)
        for box in context.viewport.region(node.low, node.high):
            inset = min(theme.px(1.5), box.width() / 2, box.height() / 2)
            painter.drawRect(box.adjusted(inset, inset, -inset, -inset))

    def _paint_trial(
        self, painter: QPainter, context: PaintContext, inspected: InspectedSplit
    ) -> None:
        node, trial, theme = inspected.node, inspected.trial, context.theme
        if trial is None:
            return
        lines = cut_lines(node, trial.feature, trial.threshold, context.viewport)
        if not lines:
            return
        painter.setPen(theme.pen(theme.colours.card, 4.5))
        painter.drawLines(lines)
        painter.setPen(theme.pen(theme.colours.focus, 3, Qt.PenStyle.DashLine))
        painter.drawLines(lines)
        if (trial.feature, trial.threshold) == (node.feature, node.threshold):
            return  # the cut has a label of its own
        text, rect, gap = f"J = {decimals(trial.cost)}", context.viewport.rect, theme.px(6)
        size = tag_size(text, theme)
        end = lines[-1].p2() + QPointF(gap if lines[-1].dx() == 0 else -gap - size.width(), -gap)
        x = min(max(end.x(), rect.left()), rect.right() - size.width())
        y = max(end.y() - size.height(), rect.top())
        draw_tag(painter, QRectF(QPointF(x, y), size), text, theme, loud=True)

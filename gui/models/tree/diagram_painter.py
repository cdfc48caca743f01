"""Paints a laid-out tree: edges, nodes, yes and no, and the reasons for stopping."""

from collections.abc import Mapping, Set
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from engine.models.tree import Node
from engine.models.tree.wording import answers
from gui.models.tree.layout import NodeBox, NodeForm
from gui.models.tree.node_painter import NodePainter
from gui.style.painting import CENTRE, draw_segments, draw_text

_MOST_CURVES = 120  # beyond this many, edges are straight, which is much faster
_WORD_HEIGHT = 13
_Word = tuple[str, float, float]  # with its middle and its top


@dataclass(frozen=True, eq=False)
class DiagramPainter:
    """`boxes` are in the widget's pixels, by id.

    path   the nodes on the way to the one pointed at
    edges  the colours of the borders that stand out
    """

    node_painter: NodePainter
    spots: Mapping[int, NodeBox]
    boxes: Mapping[int, QRectF]
    folded: Set[int]
    path: Set[int]
    edges: Mapping[int, str]

    def paint(self, painter: QPainter, view: QRectF) -> None:
        seen = [self.spots[id] for id, box in self.boxes.items() if view.intersects(box)]
        self._paint_edges(painter, view)
        for spot in seen:
            node, box = spot.node, self.boxes[spot.node.id]
            if node.id in self.folded:
                self.paint_handle(painter, node.id)
            self.node_painter.paint(painter, node, box, spot.form, self.edges.get(node.id))
        self._paint_words(painter, view, seen)

    def handle(self, id: int) -> QRectF:
        """Where a click folds or unfolds a fork."""
        box, side = self.boxes[id], self.node_painter.theme.px(12)
        return QRectF(box.center().x() - side / 2, box.bottom() - side / 12, side, side)

    def paint_handle(self, painter: QPainter, id: int) -> None:
        theme, box = self.node_painter.theme, self.handle(id)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.colours.muted))
        painter.drawEllipse(box)
        painter.setPen(theme.pen(theme.colours.card, 1.5))
        arm = box.width() / 4
        for reach in (QPointF(arm, 0), QPointF(0, arm))[: 1 + (id in self.folded)]:
            painter.drawLine(box.center() - reach, box.center() + reach)

    def _ends(self, child: Node) -> tuple[float, float, float, float]:
        assert child.parent is not None
        above, below = self.boxes[child.parent], self.boxes[child.id]
        start = above.bottom() if self.spots[child.parent].form else above.center().y()
        end = below.top() if self.spots[child.id].form else below.center().y()
        return above.center().x(), start, below.center().x(), end

    def _paint_edges(self, painter: QPainter, view: QRectF) -> None:
        theme = self.node_painter.theme
        children = [spot.node for spot in self.spots.values() if spot.node.parent is not None]
        ends = np.array([self._ends(child) for child in children]).reshape(-1, 4)
        xs = np.sort(ends[:, ::2], axis=1)
        seen = (ends[:, 3] > 0) & (ends[:, 1] < view.bottom())
        seen &= (xs[:, 1] > 0) & (xs[:, 0] < view.right())
        lit = np.array([child.id in self.path for child in children], dtype=np.bool_)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        curved = seen.sum() <= _MOST_CURVES
        for which, pen in (
            (seen & ~lit, theme.pen(theme.colours.faint, 1.2 if curved else 1)),
            (seen & lit, theme.pen(theme.colours.focus, 2.4)),
        ):
            painter.setPen(pen)
            if not curved:
                draw_segments(painter, ends[which])
                continue
            for x0, y0, x1, y1 in ends[which].tolist():
                curve = QPainterPath(QPointF(x0, y0))
                curve.cubicTo(x0, y0 + (y1 - y0) * 0.7, x1, y0 + (y1 - y0) * 0.3, x1, y1)
                painter.drawPath(curve)

    def _has_worded_pair(self, node: Node) -> bool:
        return all(self.spots[child].form >= NodeForm.BAR for child in node.children)

    def _answers(self, seen: list[NodeBox]) -> list[_Word]:
        theme, words = self.node_painter.theme, []
        height = theme.px(_WORD_HEIGHT)
        for spot in seen:
            if spot.form and spot.node.id not in self.folded and self._has_worded_pair(spot.node):
                sides = zip(spot.node.children, (-1, 1), self._said(spot.node), strict=False)
                for child, side, answer in sides:
                    _, top, x, bottom = self._ends(self.spots[child].node)
                    if bottom - top >= height + theme.px(3):
                        y = bottom - height - theme.px(3)
                        words.append((answer, x + side * theme.px(14), y))
        if 0 in self.boxes and len(self.boxes) > 1:
            below = min(self.boxes[child].top() for child in self.spots[0].node.children)
            if not any(text == "yes" and y < below for text, _, y in words):
                # The root has its row to itself, so its answers fit beside it.
                root, aside = self.boxes[0], theme.px(16)
                y = root.bottom() - height
                left, right = self._said(self.spots[0].node)
                words += [(left, root.left() - aside, y), (right, root.right() + aside, y)]
        return words

    def _said(self, node: Node) -> tuple[str, str]:
        return answers(self.node_painter.texts.scene.data.features[node.feature or 0])

    def _reasons(self, seen: list[NodeBox]) -> list[_Word]:
        leaves = [spot.node for spot in seen if spot.form >= NodeForm.CARD]
        boxes = [(node.stop, self.boxes[node.id]) for node in leaves]
        gap = self.node_painter.theme.px(2)
        return [(stop, box.center().x(), box.bottom() + gap) for stop, box in boxes if stop]

    def _paint_words(self, painter: QPainter, view: QRectF, seen: list[NodeBox]) -> None:
        """The answers "yes" and "no", then why each leaf stopped, wherever they touch nothing.

        Answers come first, because a reason in an answer's place would be read as the answer.
        """
        theme = self.node_painter.theme
        font, metrics = theme.font("small"), theme.metrics("small")
        words = self._answers(seen) + self._reasons(seen)
        taken = [self.boxes[spot.node.id] for spot in seen] if words else []
        for text, x, y in words:
            width = metrics.horizontalAdvance(text)
            box = QRectF(x - width / 2, y, width, theme.px(_WORD_HEIGHT))
            if view.contains(box) and not any(box.intersects(other) for other in taken):
                taken.append(box.adjusted(-theme.px(4), 0, theme.px(4), 0))
                draw_text(painter, box, text, font, theme.colours.muted, CENTRE)

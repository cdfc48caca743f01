"""A tree's cuts, the newest drawn in as it is made, and the labels of the first few."""

from time import perf_counter

import numpy as np
from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, QTimer
from PySide6.QtGui import QPainter

from engine.scene import Scene
from engine.trees import Node, TreeFrame, question
from gui.canvas.layers.boundary import BOUNDARY_WIDTH
from gui.canvas.layers.layer import BOUNDARY, LABELS, Layer
from gui.canvas.sight import Sight
from gui.canvas.viewport import Viewport
from gui.lab import Lab
from gui.look.painting import draw_tag, tag_size
from gui.memo import Memo

_DRAWING_TIME = 0.35  # seconds
_LABELLED_DEPTH = 1
_MOST_NODES = 100  # whose cuts the labels keep clear of


def cut_line(node: Node, feature: int, threshold: float, viewport: Viewport) -> QLineF | None:
    """The visible part of a cut through a node's rectangle."""
    box = viewport.region(node.low, node.high)
    at = viewport.pixel(threshold, threshold)
    if box.isEmpty():
        return None
    if feature == 0:
        inside = box.left() <= at.x() <= box.right()
        return QLineF(at.x(), box.top(), at.x(), box.bottom()) if inside else None
    inside = box.top() <= at.y() <= box.bottom()
    return QLineF(box.left(), at.y(), box.right(), at.y()) if inside else None


def _own_line(node: Node, viewport: Viewport) -> QLineF | None:
    if node.feature is None or node.threshold is None:
        return None
    return cut_line(node, node.feature, node.threshold, viewport)


def _frame(sight: Sight) -> TreeFrame:
    assert isinstance(sight.moment.frame, TreeFrame)
    return sight.moment.frame


class CutsLayer(Layer):
    z = BOUNDARY - 1

    def __init__(self, lab: Lab, parent: QObject) -> None:
        super().__init__(lab, parent)
        self._seen = lab.document.moment
        self._began = 0.0
        self._timer = QTimer(self, interval=16)
        self._timer.timeout.connect(self._tick)
        lab.document.changed.connect(self._notice_step)

    @staticmethod
    def suits(scene: Scene) -> bool:
        return scene.kind.family == "tree"

    def settle(self) -> None:
        self._timer.stop()

    def paint(self, painter: QPainter, sight: Sight) -> None:
        frame = _frame(sight)
        drawing = frame.node if self._timer.isActive() else None

        def paint(painter: QPainter) -> None:
            for node in frame.model.nodes:
                if node.id != drawing:
                    self._paint_cut(painter, sight, node, 1.0)

        self.paint_cached(painter, sight, (frame, drawing, sight.picture.plane), paint)
        if drawing is not None:
            share = min((perf_counter() - self._began) / _DRAWING_TIME, 1)
            self._paint_cut(painter, sight, frame.model.node(drawing), 1 - (1 - share) ** 2)

    def _paint_cut(self, painter: QPainter, sight: Sight, node: Node, share: float) -> None:
        line = _own_line(node, sight.viewport)
        if line is None:
            return
        colours = sight.theme.colours
        # Over one feature the tree's own line is its staircase, so the cuts recede.
        colour = colours.ink if sight.picture.plane else colours.faint
        width = max(BOUNDARY_WIDTH - 0.3 * node.depth, 1) if sight.picture.plane else 1
        painter.setPen(sight.theme.pen(colours.focus if node.by_hand else colour, width))
        painter.drawLine(line.p1(), line.pointAt(share))

    def _notice_step(self) -> None:
        seen, now = self._seen, self.lab.document.moment
        self._seen = now
        if now.frame is seen.frame:
            return
        stepped = now.run is seen.run and now.frame.step == seen.frame.step + 1
        if stepped and isinstance(now.frame, TreeFrame) and not now.frame.pruned:
            self._began = perf_counter()
            self._timer.start()
        else:
            self._timer.stop()

    def _tick(self) -> None:
        if perf_counter() - self._began >= _DRAWING_TIME:
            self._timer.stop()
        self.changed.emit()


class CutLabelsLayer(Layer):
    """Each label sits on its cut's "yes" side if it can, and is left out if it hides anything."""

    z = LABELS

    def __init__(self, lab: Lab, parent: QObject) -> None:
        super().__init__(lab, parent)
        self._labels: Memo[list[tuple[QRectF, str, bool]]] = Memo()

    suits = staticmethod(CutsLayer.suits)

    def paint(self, painter: QPainter, sight: Sight) -> None:
        key = (sight.moment.frame, sight.placed, sight.theme)
        for box, text, newest in self._labels.get(key, lambda: _place_labels(sight)):
            draw_tag(painter, box, text, sight.theme, loud=newest)


def _place_labels(sight: Sight) -> list[tuple[QRectF, str, bool]]:
    frame = _frame(sight)
    nodes = [n for n in frame.model.nodes if n.depth <= _LABELLED_DEPTH or n.id == frame.node]
    labels: list[tuple[QRectF, str, bool]] = []
    lines = (_own_line(node, sight.viewport) for node in frame.model.nodes[:_MOST_NODES])
    cuts = [QRectF(line.p1(), line.p2()).adjusted(-1, -1, 1, 1) for line in lines if line]

    def hidden(box: QRectF) -> int:
        return sight.points_under(box) + sum(map(box.intersects, cuts))

    for node in sorted(nodes, key=lambda node: (node.id != frame.node, node.depth)):
        line = _own_line(node, sight.viewport)
        if line is None:
            continue
        text = question(node, sight.scene.data.features)
        free = [
            box
            for box in _places(line, node.feature == 0, text, sight)
            if sight.viewport.rect.contains(box) and not any(box.intersects(b) for b, *_ in labels)
        ]
        best = min(free, key=hidden, default=None)
        if best is not None and not hidden(best):
            labels.append((best, text, node.id == frame.node))
    return labels


def _places(line: QLineF, upright: bool, text: str, sight: Sight) -> list[QRectF]:
    """Boxes along a cut, the "yes" side first."""
    size, gap = tag_size(text, sight.theme), sight.theme.px(7)
    length, depth = (size.height(), size.width()) if upright else (size.width(), size.height())
    alongs = np.linspace(gap, max(line.length() - length - gap, gap), 8)
    if upright:
        corners = [QPointF(side, along) for side in (-gap - depth, gap) for along in alongs]
    else:
        corners = [QPointF(along, side) for side in (gap, -gap - depth) for along in alongs]
    return [QRectF(line.p1() + corner, size) for corner in corners]

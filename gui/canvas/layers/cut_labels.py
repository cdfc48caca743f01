"""The labels of a tree's first few cuts, and of its newest."""

import numpy as np
from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QPainter

from engine.arrays import Floats
from engine.trees import question
from gui.canvas.layers.cuts import CutsLayer, cuts_of, frame_of
from gui.canvas.layers.layer import LABELS, Layer
from gui.canvas.sight import Sight, overlaps
from gui.lab import Lab
from gui.look.painting import draw_tag, tag_size
from gui.memo import Memo

_LABELLED_DEPTH = 1
_MOST_CUTS = 200  # that the labels keep clear of
_ALONG = np.tile(np.linspace(0, 1, 8), 2)
_YES_SIDE = np.repeat([True, False], 8)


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
    frame = frame_of(sight)
    cuts, (left, top, width, height) = cuts_of(frame.model, sight.viewport), sight.viewport.box
    wanted = [
        (node, line)
        for node, line in zip(cuts.nodes, cuts.lines, strict=True)
        if node.depth <= _LABELLED_DEPTH or node.id == frame.node
    ]
    taken = np.vstack([cuts.lines[:_MOST_CUTS] + np.array([-1, -1, 1, 1]), sight.placed.boxes])
    labels = []
    for node, line in sorted(wanted, key=lambda each: (each[0].id != frame.node, each[0].depth)):
        text = question(node, sight.scene.data.features)
        boxes = _places(line, node.feature == 0, text, sight)
        inside = (boxes[:, :2] >= (left, top)) & (boxes[:, 2:] <= (left + width, top + height))
        free = boxes[inside.all(axis=1) & ~overlaps(boxes, taken).any(axis=1)]
        if len(free):
            x, y, right, bottom = free[0].tolist()
            labels.append((QRectF(x, y, right - x, bottom - y), text, node.id == frame.node))
            taken = np.vstack([taken, free[0]])
    return labels


def _places(line: Floats, upright: bool, text: str, sight: Sight) -> Floats:
    """(n, 4) boxes along a cut, the "yes" side first."""
    size, gap = tag_size(text, sight.theme), sight.theme.px(7)
    (x, y, end_x, end_y), width, height = line.tolist(), size.width(), size.height()
    if upright:
        left = x + np.where(_YES_SIDE, -gap - width, gap)
        top = y + gap + _ALONG * max(end_y - y - height - 2 * gap, 0)
    else:
        left = x + gap + _ALONG * max(end_x - x - width - 2 * gap, 0)
        top = y + np.where(_YES_SIDE, gap, -gap - height)
    return np.array([left, top, left + width, top + height]).T

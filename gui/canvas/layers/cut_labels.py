"""The labels of a tree's first few cuts, and of its newest."""

import numpy as np
from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QPainter

from engine.arrays import Floats
from engine.trees import feature_labels, question
from gui.canvas.layers.cuts import CutsLayer, cuts_of, frame_of
from gui.canvas.layers.layer import LABELS, Layer
from gui.canvas.sight import Sight, overlaps
from gui.lab import Lab
from gui.look.fitting import tag_text
from gui.look.painting import draw_tag, tag_size
from gui.look.theme import Theme
from gui.memo import Memo

_LABELLED_DEPTH = 1
_MOST_CUTS = 200  # that the labels keep clear of
_PLACES = 8  # tried on each side of a cut


class CutLabelsLayer(Layer):
    """A label is true where it stands: "x ≤ 2" on the "yes" side, or else "x > 2" on the other.

    It is left out if it would hide a point, a cut or another label on both sides.
    """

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
    labels, features = [], sight.scene.data.features
    for node, line in sorted(wanted, key=lambda each: (each[0].id != frame.node, each[0].depth)):
        test = question(node, features)
        for yes, text in ((True, test), (False, " > ".join(test.rsplit(" ≤ ", 1)))):
            text = tag_text(text, feature_labels(features), sight.theme)
            boxes = _boxes_along(line, node.feature == 0, yes, text, sight.theme)
            inside = (boxes[:, :2] >= (left, top)) & (boxes[:, 2:] <= (left + width, top + height))
            free = boxes[inside.all(axis=1) & ~overlaps(boxes, taken).any(axis=1)]
            if len(free):
                x, y, right, bottom = free[0].tolist()
                labels.append((QRectF(x, y, right - x, bottom - y), text, node.id == frame.node))
                taken = np.vstack([taken, free[0]])
                break
    return labels


def _boxes_along(line: Floats, upright: bool, yes: bool, text: str, theme: Theme) -> Floats:
    """(n, 4) places for a label beside a cut. The "yes" side is to the left, or below."""
    size, gap = tag_size(text, theme), theme.px(7)
    (x, y, end_x, end_y), width, height = line.tolist(), size.width(), size.height()
    if upright:
        top = np.linspace(y + gap, max(end_y - height - gap, y + gap), _PLACES)
        left = np.full(_PLACES, x - gap - width if yes else x + gap)
    else:
        left = np.linspace(x + gap, max(end_x - width - gap, x + gap), _PLACES)
        top = np.full(_PLACES, y + gap if yes else y - gap - height)
    return np.array([left, top, left + width, top + height]).T

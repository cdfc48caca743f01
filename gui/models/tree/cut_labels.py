"""The labels of a tree's first few cuts, and of its newest."""

import numpy as np
from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QPainter

from engine.base.arrays import Floats
from engine.base.sentence import feature_labels
from engine.models.tree import question
from gui.canvas.layers.layer import LABELS, Layer
from gui.canvas.paint_context import PaintContext, overlaps
from gui.models.tree.cuts import CutsLayer, cuts_of
from gui.models.tree.node_texts import frame_of
from gui.state.app_state import AppState
from gui.style.fitting import tag_text
from gui.style.painting import draw_tag, tag_size
from gui.style.theme import Theme
from gui.widgets.memo import Memo

_LABELLED_DEPTH = 1
_MOST_CUTS = 200  # that the labels keep clear of
_PLACES = 8  # tried on each side of a cut


class CutLabelsLayer(Layer):
    """A label is true where it stands: "x ≤ 2" on the "yes" side, or else "x > 2" on the other.

    It is left out if it would hide a point, a cut or another label on both sides.
    """

    z = LABELS
    on_wall = False

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._labels: Memo[list[tuple[QRectF, str, bool]]] = Memo()

    suits = staticmethod(CutsLayer.suits)

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        key = (context.run_state.frame, context.placed, context.theme)
        for box, text, newest in self._labels.get(key, lambda: _place_labels(context)):
            draw_tag(painter, box, text, context.theme, loud=newest)


def _place_labels(context: PaintContext) -> list[tuple[QRectF, str, bool]]:
    frame = frame_of(context.run_state)
    cuts, (left, top, width, height) = cuts_of(frame.model, context.viewport), context.viewport.box
    wanted = [
        (node, line)
        for node, line in zip(cuts.nodes, cuts.lines, strict=True)
        if node.depth <= _LABELLED_DEPTH or node.id == frame.node
        if not context.picture.types[int(line[0] != line[2])].levels  # bands have their names
    ]
    taken = np.vstack([cuts.lines[:_MOST_CUTS] + np.array([-1, -1, 1, 1]), context.placed.boxes])
    labels, features = [], context.scene.data.features
    for node, line in sorted(wanted, key=lambda each: (each[0].id != frame.node, each[0].depth)):
        test = question(node, features)
        for yes, text in ((True, test), (False, " > ".join(test.rsplit(" ≤ ", 1)))):
            text = tag_text(text, feature_labels(features), context.theme)
            boxes = _boxes_along(line, line[0] == line[2], yes, text, context.theme)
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

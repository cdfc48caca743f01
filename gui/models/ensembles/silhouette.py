"""A member's branches in small, for data whose leaves are not rectangles on the canvas."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from engine.models.ensembles.boosting import Boosted
from engine.models.ensembles.ensemble import Ensemble
from gui.style.markers import draw_marker
from gui.style.painting import draw_segments
from gui.style.theme import Theme

_LEVELS = 4


def paint_silhouette(
    painter: QPainter, box: QRectF, model: Ensemble, index: int, theme: Theme
) -> None:
    """The top levels. A leaf that picks a class has its marker."""
    tree, inset = model.tree(index), theme.px(6)
    box = box.adjusted(inset, inset, -inset, -inset)
    levels = max(min(tree.depth, _LEVELS), 1)
    waiting = [(int(tree.roots[0]), box.center().x(), box.top(), 0)]
    lines, leaves = [], []
    for node, x, y, depth in waiting:
        if (left := int(tree.left[node])) == node:
            leaves.append((QPointF(x, y), int(tree.value[node].argmax())))
        elif depth < levels:
            for child, side in (left, -1), (left + 1, 1):
                to = x + side * box.width() / 2 ** (depth + 2), y + box.height() / levels
                lines.append((x, y, *to))
                waiting.append((child, *to, depth + 1))
    painter.setPen(theme.pen(theme.colours.muted))
    draw_segments(painter, np.array(lines))
    for at, label in leaves if model.classes and not isinstance(model, Boosted) else ():
        draw_marker(painter, at, theme.px(2.5), label, theme)

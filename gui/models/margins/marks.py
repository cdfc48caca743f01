"""What the layers of the perceptron and the SVM share: rings and tags for points."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from engine.base.arrays import Floats, Ints
from engine.data.points import Set
from gui.canvas.legend import LegendEntry
from gui.canvas.paint_context import PaintContext
from gui.style.painting import draw_tag, tag_size
from gui.style.theme import Theme

_SIDES = ((1, -1), (-1, -1), (1, 1), (-1, 1))


def training_points(context: PaintContext, rows: Ints | list[int]) -> Ints:
    """The data's indexes of the frame's training points; none while an edit has replaced those."""
    if context.scene is not context.run_state.run.scene:
        return np.arange(0)
    return context.scene.data.members(Set.TRAINING)[rows]


def draw_rings(painter: QPainter, pixels: Floats, radius: float, pen: QPen) -> None:
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for x, y in pixels.tolist():
        painter.drawEllipse(QPointF(x, y), radius, radius)


def ring_entry(text: str, theme: Theme, pen: QPen) -> LegendEntry:
    def swatch(painter: QPainter, box: QRectF) -> None:
        draw_rings(painter, np.array([box.center().toTuple()]), theme.px(6), pen)

    return LegendEntry(text, swatch)


def tag_point(
    painter: QPainter, context: PaintContext, point: int, text: str, taken: list[QRectF]
) -> None:
    """At the corner that covers the fewest points and none of the `taken` boxes, which it joins."""
    theme, at = context.theme, QPointF(*context.placed.pixels[point])
    size, gap = tag_size(text, theme), context.placed.radius * 1.8
    boxes = [QRectF(QPointF(), size) for _ in _SIDES]
    for box, (across, down) in zip(boxes, _SIDES, strict=True):
        box.moveCenter(
            at + QPointF(across * (gap + size.width() / 2), down * (gap + size.height() / 2))
        )
    free = [
        b for b in boxes if context.viewport.rect.contains(b) and not any(map(b.intersects, taken))
    ]
    if free:
        taken.append(min(free, key=context.points_under))
        draw_tag(painter, taken[-1], text, theme)

"""Marks that several layers and pictures draw alike."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from gui.canvas.paint_context import PaintContext
from gui.style.painting import draw_tag, tag_size


def draw_corner_tag(painter: QPainter, context: PaintContext, text: str) -> None:
    """Says what the picture shows in place of the whole model."""
    theme = context.theme
    corner = context.viewport.rect.topLeft() + QPointF(theme.px(8), theme.px(8))
    draw_tag(painter, QRectF(corner, tag_size(text, theme)), text, theme, loud=True)


def draw_pointed_ring(painter: QPainter, context: PaintContext, point: int) -> None:
    """Around the point that is pointed at, in this view or another."""
    theme, reach = context.theme, context.placed.radius * 1.5 + context.theme.px(3)
    painter.setPen(theme.pen(theme.colours.focus, 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(QPointF(*context.placed.pixels[point]), reach, reach)

"""Labels for several curves in one picture, each in the clearest place near its own curve."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPen

from engine.base.arrays import Floats, Mask
from gui.canvas.paint_context import PaintContext
from gui.style.painting import draw_tag, tag_size

_MOST_POINTS = 300  # that a label tries not to cover
_LABEL_DISTANCE = 30  # the preferred distance from the curve
_OVERLAP_COST = 150  # of covering something, as an equivalent distance


@dataclass(frozen=True, eq=False)
class LabelledCurve:
    """`pixels` are (n, 2), from left to right. The label's border has the dashes of `pen`."""

    text: str
    pixels: Floats
    pen: QPen


def draw_labels(painter: QPainter, context: PaintContext, curves: Sequence[LabelledCurve]) -> None:
    theme, rect, visible = context.theme, context.viewport.rect, context.placed.visible
    points = context.placed.pixels[visible[:: len(visible) // _MOST_POINTS + 1]]
    obstacles = np.vstack([points, *(curve.pixels[::3] for curve in curves)])
    placed: list[tuple[LabelledCurve, QRectF]] = []
    for index, curve in enumerate(curves):
        across = rect.right() - rect.width() * (0.05 + 0.8 * index / len(curves))
        foot = QPointF(across, float(np.interp(across, *curve.pixels.T)))
        taken = [box for _, box in placed]
        if box := _place(context, tag_size(curve.text, theme), foot, obstacles, taken):
            placed.append((curve, box))
            painter.setPen(theme.pen(curve.pen.color(), 1.2))
            painter.setBrush(curve.pen.color())
            painter.drawLine(foot, QPointF(across, box.center().y()))
            painter.drawEllipse(foot, theme.px(2), theme.px(2))
    for curve, box in placed:
        draw_tag(painter, box, curve.text, theme)
        border = QPen(curve.pen)
        border.setWidthF(border.widthF() * 0.7)
        painter.setPen(border)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box, theme.px(6), theme.px(6))


def _place(
    context: PaintContext, size: QSizeF, foot: QPointF, obstacles: Floats, taken: Sequence[QRectF]
) -> QRectF | None:
    """Above or below the foot, and never on another label. None if there is no such place."""
    theme, rect = context.theme, context.viewport.rect
    gap, (width, height) = theme.px(5), (size.width(), size.height())
    left = max(min(foot.x() - width / 2, rect.right() - width - gap), rect.left() + gap)
    middles = np.arange(rect.top() + gap + height / 2, rect.bottom() - height / 2 - gap, gap / 2)

    def near(heights: Floats, reach: float) -> Mask:
        return np.asarray((np.abs(middles[:, np.newaxis] - heights) < reach).any(axis=1))

    under = obstacles[np.abs(obstacles[:, 0] - left - width / 2) < width / 2 + gap, 1]
    beside = [box for box in taken if box.left() - gap < left + width and left < box.right() + gap]
    costs = np.abs(np.abs(middles - foot.y()) - theme.px(_LABEL_DISTANCE))
    costs += theme.px(_OVERLAP_COST) * near(under, height / 2 + 2 * gap)
    costs[near(np.array([box.center().y() for box in beside]), height + gap)] = np.inf
    if not np.isfinite(costs).any() or width > rect.width() - gap:
        return None
    return QRectF(left, middles[costs.argmin()] - height / 2, width, height)

"""A row of classes' markers, each with a number."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from gui.style.markers import draw_marker
from gui.style.painting import draw_text
from gui.style.theme import Theme

MARK_WIDTH = 13  # the room for a marker before a text

Tally = list[tuple[int, str]]  # classes, each with a number


def tally_width(tally: Tally, theme: Theme) -> float:
    metrics = theme.metrics("small")
    widths = (theme.px(MARK_WIDTH + 5) + metrics.horizontalAdvance(text) for _, text in tally)
    return sum(widths) - theme.px(5)


def draw_tally(painter: QPainter, box: QRectF, tally: Tally, theme: Theme) -> None:
    """Numbers after their classes' markers, from the box's left."""
    box = QRectF(box)
    for label, text in tally:
        at = QPointF(box.left() + theme.px(5), box.center().y())
        draw_marker(painter, at, 4 * theme.scale, label, theme)
        box.setLeft(box.left() + theme.px(MARK_WIDTH))
        used = draw_text(painter, box, text, theme.font("small"), theme.colours.ink)
        box.setLeft(box.left() + used + theme.px(5))

"""Reading the words at a place in any widget."""

from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter, QTextItem
from PySide6.QtWidgets import QWidget

from gui.style.paint_device import for_each_painted_text


def words_at(widget: QWidget, place: QPoint) -> tuple[str, int] | None:
    """The run of text under a place, and the index of the character there."""
    found = []

    def record(painter: QPainter, origin: QPointF, item: QTextItem) -> None:
        text, metrics = item.text(), QFontMetricsF(item.font())
        at = painter.combinedTransform().inverted()[0].map(QPointF(place)) - origin
        if QRectF(0, -metrics.ascent(), item.width(), metrics.height()).contains(at):
            passed = (metrics.horizontalAdvance(text[: n + 1]) < at.x() for n in range(len(text)))
            found.append((text, sum(passed)))

    for_each_painted_text(widget, record)
    return found[-1] if found else None

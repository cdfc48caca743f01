"""Measures how much larger a page must be to show all its content."""

import math

from PySide6.QtWidgets import QAbstractScrollArea, QGraphicsView, QLabel, QWidget

from gui.style.paint_device import for_each_painted_text
from gui.widgets.sentence_label import SentenceLabel


def hidden_height(page: QWidget) -> int:
    """The pixels that are scrolled out of sight. Charts are scroll areas that never scroll."""
    hidden = 0.0
    for area in page.findChildren(QAbstractScrollArea):
        if area.isVisible() and not isinstance(area, QGraphicsView):
            bar = area.verticalScrollBar()  # it counts pixels or rows
            hidden += area.viewport().height() * bar.maximum() / max(bar.pageStep(), 1)
    return math.ceil(hidden)


def has_cut_text(page: QWidget) -> bool:
    """Whether a label is narrower than its text, or a sentence is shortened with an ellipsis."""
    labels = [each for each in page.findChildren(QLabel) if each.isVisible()]
    if any(each.width() < each.sizeHint().width() and not each.wordWrap() for each in labels):
        return True
    painted: list[str] = []
    for sentence in page.findChildren(SentenceLabel):
        if sentence.isVisible():
            for_each_painted_text(sentence, lambda painter, at, item: painted.append(item.text()))
    return any("…" in text for text in painted)

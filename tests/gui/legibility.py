"""Finds text that is clipped, shortened, overlapping, too small or too faint in a window.

Every widget is painted into an engine that only notes down the text, so painted views are checked
as thoroughly as labels.
"""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRectF, QSize
from PySide6.QtGui import (
    QColor,
    QFontInfo,
    QFontMetricsF,
    QImage,
)
from PySide6.QtWidgets import QFrame, QGraphicsView, QScrollArea, QWidget

from gui.style.paint_device import for_each_painted_text
from gui.style.theme import contrast
from gui.widgets.table import TextTable

_SLACK = 1.5  # pixels; Qt rounds the boxes of glyphs outward
_WORDLESS = (QWidget, QFrame)


@dataclass
class Text:
    words: str
    box: QRectF  # of the ink, in the window
    pixels: float
    colour: QColor
    widget: QWidget
    clip: QRectF
    line: object

    def __str__(self):
        return f"“{self.words}” in {type(self.widget).__name__}"


class _Notes:
    def __init__(self):
        self.found = []
        self._end, self._line = None, None

    def on_text(self, painter, at, item):
        font = item.font()
        # Qt hands over a line in pieces, one for each font. They touch, and should.
        if self._end is None or (at - self._end).manhattanLength() > _SLACK:
            self._line = object()
        self._end = at + QPointF(item.width(), 0)
        if item.text().strip():
            transform = painter.combinedTransform()
            ink = QFontMetricsF(font).tightBoundingRect(item.text().strip()).translated(at)
            indent = item.text()[: len(item.text()) - len(item.text().lstrip())]
            ink.translate(QFontMetricsF(font).horizontalAdvance(indent), 0)
            clip = transform.mapRect(painter.clipBoundingRect()) if painter.hasClipping() else None
            size = QFontInfo(font).pixelSize() * abs(transform.determinant()) ** 0.5
            self.found.append(
                (item.text(), transform.mapRect(ink), size, painter.pen().color(), clip, self._line)
            )


def texts(window, part=None):
    """All the text that the visible widgets of a window, or of a part of it, paint."""
    found = []
    for widget in (part or window).findChildren(QWidget):
        if type(widget) in _WORDLESS and not _is_viewport(widget):
            continue
        if not widget.isVisible() or widget.window() is not window or widget.size() == QSize(0, 0):
            continue
        notes = _Notes()
        for_each_painted_text(widget, notes.on_text)
        if not notes.found:
            continue
        corner, room = QPointF(widget.mapTo(window, QPoint())), _room(widget, window)
        for words, box, pixels, colour, clip, line in notes.found:
            clip = room if clip is None else room & clip.translated(corner)
            found.append(Text(words, box.translated(corner), pixels, colour, widget, clip, line))
    return found


def _is_viewport(widget):
    """Of a chart, or of a panel's table or its headings."""
    view = widget.parent()
    return isinstance(view, (QGraphicsView, TextTable)) or isinstance(view.parent(), TextTable)


def _in_window(widget, window):
    return QRectF(widget.rect()).translated(QPointF(widget.mapTo(window, QPoint())))


def _room(widget, window):
    """The part of a widget that its ancestors show, or would show after scrolling down."""
    room, scrolls = _in_window(widget, window), False
    while (widget := widget.parentWidget()) is not None:
        scrolls = scrolls or isinstance(widget.parentWidget(), QScrollArea)
        outer = _in_window(widget, window)
        if scrolls:
            outer.setTop(room.top())
            outer.setBottom(room.bottom())
        room &= outer
        if widget is window:
            break
    return room


def _visible_part(widget, window):
    corner = QPointF(widget.mapTo(window, QPoint()))
    return QRectF(widget.visibleRegion().boundingRect()).translated(corner)


def _in_sight(text, window):
    centre = text.widget.mapFrom(window, text.box.center().toPoint())
    return text.widget.visibleRegion().contains(centre)


def _colours_of(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()


def _background(text, picture, corner):
    """The commonest colour around a text that is not its own."""
    box = text.box.translated(-corner).adjusted(-1, -2, 1, 2).toRect()
    patch = picture[max(box.top(), 0) : box.bottom() + 1, max(box.left(), 0) : box.right() + 1]
    colours, counts = np.unique(patch[patch != text.colour.rgb()], return_counts=True)
    return QColor(int(colours[counts.argmax()])) if len(counts) else text.colour


def faults(window, smallest=0.0, may_shorten=False, part=None):
    """What is wrong with a window's text, in words. Users' long names `may_shorten` to …."""
    found, picture, everything = [], _colours_of(part or window), texts(window, part)
    corner = QPointF(part.mapTo(window, QPoint())) if part else QPointF()
    for text in everything:
        if not text.clip.adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK).contains(text.box):
            found.append(f"{text} is clipped")
        whole = getattr(text.widget, "text", None)
        meant = callable(whole) and text.words.strip() in whole()
        if "…" in text.words and not (may_shorten or meant):
            found.append(f"{text} is shortened")
        if text.pixels < smallest - 0.5:
            found.append(f"{text} is {text.pixels:.0f} px, under {smallest:.0f}")
    seen = [text for text in everything if _in_sight(text, window)]
    for text in seen:
        ratio = contrast(text.colour, _background(text, picture, corner))
        if text.widget.isEnabled() and ratio < 4.5:
            found.append(f"{text} has a contrast of {ratio:.1f}")
    # Of a row that is half scrolled out of sight, only the other half is painted.
    parts = {widget: _visible_part(widget, window) for widget in {text.widget for text in seen}}
    boxes = np.reshape([(text.box & parts[text.widget]).getCoords() for text in seen], (-1, 1, 4))
    others = boxes.swapaxes(0, 1)
    shared = np.minimum(boxes, others)[..., 2:] - np.maximum(boxes, others)[..., :2]
    for one, other in np.argwhere(np.triu(shared.min(axis=-1) > _SLACK, 1)):
        if seen[one].line is not seen[other].line:
            found.append(f"{seen[one]} overlaps {seen[other]}")
    return found

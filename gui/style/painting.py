"""Drawing helpers for every view: text that never overflows, and many lines at once."""

import re
import textwrap
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from typing import Any

import numpy as np
import shiboken6
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPaintEngine,
    QPainter,
    QPixmap,
    QPolygonF,
    QStaticText,
    QTextLayout,
    QTransform,
)

from engine.base.arrays import Floats
from engine.base.sentence import Sentence, Strong, one_line
from gui.style.theme import Size, Theme, metrics_of

LEFT = Qt.AlignmentFlag.AlignLeft
CENTRE = Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight
WIDEST_TAG = 260
_AT_THE_END = Qt.TextElideMode.ElideRight
_RASTER = QPaintEngine.Type.Raster
_SHARE_TO_THE_LEFT = {LEFT: 0, CENTRE: 0.5, RIGHT: 1}
_TAG_START = re.compile("<|&(?=lt;)")
_TOOLTIP = textwrap.TextWrapper(72, break_long_words=False, break_on_hyphens=False)

# Text that needs no second font, whose other height would move a QStaticText's baseline.
_SIMPLE = re.compile("[ -~−–×≤²³₁₂]+")


def is_vector(painter: QPainter) -> bool:
    """Whether the painter writes SVG or PDF, where nothing should come from a cached pixmap."""
    return painter.paintEngine().type() is not _RASTER


@lru_cache(maxsize=4096)
def text_width(font: QFont, text: str) -> float:
    return metrics_of(font).horizontalAdvance(one_line(text))


def draw_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    font: QFont,
    colour: str | QColor,
    align: Qt.AlignmentFlag = LEFT,
    elide: Qt.TextElideMode = Qt.TextElideMode.ElideMiddle,
) -> float:
    """One line of plain text, shortened with … to fit the box. Returns its width.

    What has to be shortened is a user's name, and names often differ only at their ends.
    """
    if not text:
        return 0.0
    metrics, width, text = metrics_of(font), text_width(font, text), one_line(text)
    if width > box.width() + 0.5:
        text = metrics.elidedText(text, elide, box.width())
        width = metrics.horizontalAdvance(text)
    left = box.left() + (box.width() - width) * _SHARE_TO_THE_LEFT[align]
    painter.setFont(font)
    painter.setPen(QColor(colour))
    baseline = round(box.center().y() + metrics.capHeight() / 2)
    if _SIMPLE.fullmatch(text) and not is_vector(painter):
        painter.drawStaticText(QPointF(left, baseline - metrics.ascent()), _shaped(font, text))
    else:
        painter.drawText(QPointF(left, baseline), text)
    return width


@lru_cache(maxsize=1024)
def _shaped(font: QFont, text: str) -> QStaticText:
    """Laying text out takes twice as long as drawing it."""
    shaped = QStaticText(text)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.prepare(QTransform(), font)
    return shaped


def wrap(sentence: Sentence, width: float, theme: Theme, size: Size = "body") -> list[Sentence]:
    """A sentence broken into lines no wider than `width`, where its words allow."""
    fonts = {strong: theme.font(size, strong) for strong in (False, True)}
    if sum(text_width(fonts[isinstance(part, Strong)], part) for part in sentence) <= width:
        return [sentence]
    # Qt counts positions in UTF-16 units, of two bytes each.
    encoded = [part.encode("utf-16-le", "surrogatepass") for part in sentence]
    spans = list(pairwise(accumulate((len(each) // 2 for each in encoded), initial=0)))
    layout = QTextLayout("".join(sentence), fonts[False])
    layout.setFormats(
        [
            _in_font(fonts[True], *span)
            for part, span in zip(sentence, spans, strict=True)
            if isinstance(part, Strong)
        ]
    )
    lines, whole = [], b"".join(encoded)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        first, last = line.textStart(), line.textStart() + line.textLength()
        pieces = (whole[2 * max(start, first) : 2 * min(end, last)] for start, end in spans)
        lines.append(
            tuple(
                type(part)(piece.decode("utf-16-le", "surrogatepass"))
                for part, piece in zip(sentence, pieces, strict=True)
                if piece
            )
        )
    layout.endLayout()
    return lines


def _in_font(font: QFont, start: int, end: int) -> QTextLayout.FormatRange:
    span = QTextLayout.FormatRange()
    span.start, span.length = start, end - start
    span.format.setFont(font)
    return span


def line_height(theme: Theme, size: Size = "body") -> float:
    return round(theme.type_size(size) * 1.32)


def draw_sentence(
    painter: QPainter,
    box: QRectF,
    sentence: Sentence,
    theme: Theme,
    size: Size = "body",
    colour: str | None = None,
) -> None:
    """A wrapped sentence in the middle of a box's height; what has no room ends in …."""
    step = line_height(theme, size)
    lines = wrap(sentence, box.width(), theme, size)
    room = max(1, int((box.height() + 1) // step))
    if len(lines) > room:
        rest = groupby((part for line in lines[room - 1 :] for part in line), type)
        lines = [*lines[: room - 1], tuple(kind("".join(parts)) for kind, parts in rest)]
    top = box.center().y() - step * len(lines) / 2
    for row, line in enumerate(lines):
        left = box.left()
        for index, part in enumerate(line):
            font = theme.font(size, isinstance(part, Strong))
            text = part.rstrip() if index == len(line) - 1 else part
            place = QRectF(left, top + row * step, box.right() - left, step)
            draw_text(painter, place, text, font, colour or theme.colours.ink, LEFT, _AT_THE_END)
            left += text_width(font, text)
            if left >= box.right():
                break


def tag_size(text: str, theme: Theme) -> QSizeF:
    width = min(text_width(theme.font("small", True), text), theme.px(WIDEST_TAG))
    return QSizeF(width + theme.px(16), theme.px(23))


def draw_tag(painter: QPainter, box: QRectF, text: str, theme: Theme, loud: bool = False) -> None:
    """A short text on a rounded rectangle of `tag_size`, legible over any picture."""
    ink, plate = theme.colours.ink, theme.colours.card
    if loud:
        ink, plate = plate, ink
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(plate))
    painter.drawRoundedRect(box, theme.px(6), theme.px(6))
    inner = box.adjusted(theme.px(7), 0, -theme.px(7), 0)
    draw_text(painter, inner, text, theme.font("small", True), ink, CENTRE)


def draw_segments(painter: QPainter, segments: Floats) -> None:
    """(n, 4) lines x₁, y₁, x₂, y₂ with the painter's pen, without a Python loop."""
    if len(segments):
        rows = np.ascontiguousarray(segments, dtype=np.float64)
        painter.drawLines(_as_array_of(QLineF, rows), len(rows))


def segments_along(pixels: Floats) -> Floats:
    """(n − 1, 4) from (n, 2). Qt draws them several times faster than one wide line."""
    return np.hstack([pixels[:-1], pixels[1:]])


def polygon_of(pixels: Floats) -> QPolygonF:
    return QPolygonF([QPointF(*each) for each in pixels.tolist()])


def draw_fragments(painter: QPainter, fragments: Floats, pixmap: QPixmap) -> None:
    """(n, 10) parts of a pixmap, each row the fields of a `QPainter.PixmapFragment`."""
    if len(fragments):
        rows = np.ascontiguousarray(fragments, dtype=np.float64)
        painter.drawPixmapFragments(_as_array_of(QPainter.PixmapFragment, rows), len(rows), pixmap)


def _as_array_of(kind: type, rows: Floats) -> Any:
    """A C++ pointer to the rows, as structs of doubles. The caller must keep `rows` alive."""
    return shiboken6.wrapInstance(rows.ctypes.data, kind)


def tooltip(text: str) -> str:
    """Text for a tooltip. It stays plain, since a screen reader gets it as the description.

    Qt wraps only HTML, and would take a user's names for HTML but for the unseen word joiner.
    """
    lines = _TAG_START.sub("\\g<0>\N{WORD JOINER}", text).splitlines()
    return "\n".join(line if len(line) <= _TOOLTIP.width else _TOOLTIP.fill(line) for line in lines)


def caption(text: str) -> str:
    """Text for a button or a menu, which would otherwise read & as a mnemonic."""
    return one_line(text).replace("&", "&&")

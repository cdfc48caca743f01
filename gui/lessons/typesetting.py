"""Prose laid out by QTextLayout, with formulas painted into gaps that it leaves."""

import unicodedata
from dataclasses import dataclass
from typing import cast

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextLine,
    QTextOption,
)

from engine.lessons.markup import Paragraph, Prose, Span
from gui.lessons.formula import Formula, typeset
from gui.style.theme import Size, Theme

_FORMULA_SIZE = 1.17  # the formulas' typeface has smaller letters than the text's
UNWRAPPED = 100_000  # the width for one line, which then starts at the left in any script
_GAP = "\N{NO-BREAK SPACE}"  # widened by letter spacing to the width of a formula


@dataclass(frozen=True)
class Piece:
    """The part of a span on one line. `scale` is below one for a formula wider than the line."""

    span: Span
    box: QRectF
    baseline: float
    formula: Formula | None
    scale: float


@dataclass(frozen=True)
class _PlacedSpan:
    """`start` and `end` count UTF-16 units, as Qt does."""

    span: Span
    start: int
    end: int
    formula: Formula | None
    scale: float


class ProseLayout:
    def __init__(self, prose: Prose, width: float, theme: Theme, size: Size, colour: str) -> None:
        self._theme, self._size, self._colour = theme, size, colour
        self._pixels = theme.font(size).pixelSize()
        self._layouts: list[QTextLayout] = []
        self._bullets: list[QPointF] = []
        self.pieces: list[Piece] = []
        self.height = 0.0
        for index, paragraph in enumerate(prose):
            if index:
                self.height += self._pixels * (0.3 if paragraph.kind == "item" else 0.6)
            self._add_paragraph(paragraph, max(width, 4 * self._pixels))

    def paint(self, painter: QPainter, marked: Span | None = None) -> None:
        """`marked` is the link that has the keyboard focus."""
        theme = self._theme
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(theme.font(self._size))
        painter.setPen(QColor(self._colour))
        for place in self._bullets:
            painter.drawText(place, "•")
        for layout in self._layouts:
            layout.draw(painter, QPointF())
        for piece in self.pieces:
            if piece.formula is not None:
                left = piece.box.center().x() - piece.formula.width * piece.scale / 2
                piece.formula.paint(painter, left, piece.baseline, piece.scale)
            elif piece.span.term:
                focused, y = piece.span is marked, piece.baseline + theme.px(3) + 0.5
                style = Qt.PenStyle.SolidLine if focused else Qt.PenStyle.DotLine
                painter.setPen(theme.pen(theme.colours.focus, 2 if focused else 1, style))
                painter.drawLine(QPointF(piece.box.left(), y), QPointF(piece.box.right(), y))

    def _add_paragraph(self, paragraph: Paragraph, width: float) -> None:
        indent = self._pixels if paragraph.kind == "item" else 0
        layout, spans = self._shape(paragraph, width - indent)
        from_the_right = width < UNWRAPPED and _reads_from_the_right(layout.text())
        bullet = width - self._theme.metrics(self._size).horizontalAdvance("•")
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width - indent)
            spare = width - line.naturalTextWidth()
            left = spare - indent if from_the_right else indent
            baseline = self._add_line(
                line, spans, spare / 2 if paragraph.kind == "display" else left
            )
            if indent and line.lineNumber() == 0:
                self._bullets.append(QPointF(bullet if from_the_right else 0, baseline))
        layout.endLayout()
        self._layouts.append(layout)

    def _shape(self, paragraph: Paragraph, width: float) -> tuple[QTextLayout, list[_PlacedSpan]]:
        theme, display = self._theme, paragraph.kind == "display"
        text, start, spans, ranges = "", 0, [], []
        for span in paragraph.spans:
            font, style = QFont(theme.font(self._size, span.strong)), QTextCharFormat()
            size, scale = self._pixels * _FORMULA_SIZE, 1.0
            formula = typeset(span.text, size, self._colour, display) if span.formula else None
            if formula is not None:
                scale = min(1.0, width / max(formula.width, 1))
                gap = min(formula.width + self._pixels / 8, width)
                spacing = gap - QFontMetricsF(font).horizontalAdvance(_GAP)
                font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing)
            style.setFont(font)
            style.setForeground(QColor(theme.colours.focus if span.term else self._colour))
            if span.fault or (span.formula and formula is None):
                style.setForeground(QColor(theme.colours.wrong))
                style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
                style.setUnderlineColor(QColor(theme.colours.wrong))
            part, styled = _GAP if formula else span.text, QTextLayout.FormatRange()
            length = len(part.encode("utf-16-le", "replace")) // 2
            styled.start, styled.length, styled.format = start, length, style
            ranges.append(styled)
            spans.append(_PlacedSpan(span, start, start + length, formula, scale))
            text, start = text + part, start + length
        layout, option = QTextLayout(text, theme.font(self._size)), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setFormats(ranges)
        layout.setCacheEnabled(True)
        return layout, spans

    def _add_line(self, line: QTextLine, spans: list[_PlacedSpan], left: float) -> float:
        """Place a line low enough for its formulas. Returns its baseline."""
        start, end, pixels = line.textStart(), line.textStart() + line.textLength(), self._pixels
        spans = [each for each in spans if each.start < end and each.end > start]
        formulas = [(each.formula, each.scale) for each in spans if each.formula]
        above = max([pixels * 1.04, *(f.ascent * scale for f, scale in formulas)])
        below = max([pixels * 0.34, *((f.height - f.ascent) * scale for f, scale in formulas)])
        baseline = round(self.height + above)
        self.height = round(baseline + below)
        line.setPosition(QPointF(left, baseline - line.ascent()))
        for each in spans:
            ends = max(each.start, start), min(each.end, end)
            a, b = (cast(tuple[float, int], line.cursorToX(at))[0] for at in ends)
            right = min(max(a, b), left + line.naturalTextWidth())
            box = QRectF(min(a, b), baseline - pixels, right - min(a, b), pixels * 1.3)
            self.pieces.append(Piece(each.span, box, baseline, each.formula, each.scale))
        return baseline


def _reads_from_the_right(text: str) -> bool:
    """Its first letter decides, as it does for Qt."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"

"""Breaking prose into lines, and painting them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from engine.lessons.markup import Paragraph, Prose, Span
from gui.look.theme import Size, Theme
from gui.teaching.formula import Formula, typeset

_FORMULA_SIZE = 1.17  # the formulas' typeface has smaller letters than the text's


@dataclass(frozen=True)
class Piece:
    """A word or a formula. `scale` is below one for a formula that is wider than the line."""

    span: Span
    text: str
    width: float
    formula: Formula | None = None
    left: float = 0.0
    baseline: float = 0.0
    scale: float = 1.0


class Page:
    def __init__(self, prose: Prose, width: float, theme: Theme, size: Size, colour: str) -> None:
        self._theme, self._size, self._colour = theme, size, colour
        self._pixels = theme.font(size).pixelSize()
        self._metrics = {strong: theme.metrics(size, strong) for strong in (False, True)}
        self.pieces: list[Piece] = []
        self.height = 0.0
        for index, paragraph in enumerate(prose):
            self.height += self._pixels * (0.3 if paragraph.kind == "item" else 0.6) * (index > 0)
            self._set(paragraph, max(width, 4 * self._pixels))

    def box(self, piece: Piece) -> QRectF:
        width = self._advance(piece.text.rstrip(), piece.span)
        return QRectF(piece.left, piece.baseline - self._pixels, width, self._pixels * 1.3)

    def paint(self, painter: QPainter, marked: Span | None = None) -> None:
        theme = self._theme
        for piece in self.pieces:
            if piece.formula is not None:
                piece.formula.paint(painter, piece.left, piece.baseline, piece.scale)
                continue
            colour = theme.colours.focus if piece.span.term else self._colour
            painter.setFont(theme.font(self._size, piece.span.strong))
            painter.setPen(QColor(colour))
            indent = self._advance(" ", piece.span) * piece.text.startswith(" ")
            painter.drawText(QPointF(piece.left + indent, piece.baseline), piece.text.strip())
            if piece.span.term:
                loud, y = piece.span is marked, piece.baseline + theme.px(3) + 0.5
                style = Qt.PenStyle.SolidLine if loud else Qt.PenStyle.DotLine
                painter.setPen(theme.pen(colour, 2 if loud else 1, style))
                painter.drawLine(QPointF(piece.left, y), QPointF(self.box(piece).right(), y))

    def _advance(self, text: str, span: Span) -> float:
        return self._metrics[span.strong].horizontalAdvance(text)

    def _words(self, paragraph: Paragraph, width: float) -> Iterator[list[Piece]]:
        """Runs of pieces with no space between them."""
        word: list[Piece] = []
        display, size = paragraph.kind == "display", self._pixels * _FORMULA_SIZE
        for span in paragraph.spans:
            if span.formula and (formula := typeset(span.text, size, self._colour, display)):
                scale = min(1.0, width / formula.width)
                word.append(Piece(span, span.text, formula.width * scale, formula, scale=scale))
                continue
            longest = max(2, int(width / self._pixels))
            for text in re.findall(r"[^ ]+ *| +", span.text):
                while self._advance(text, span) > width and len(text) > longest:
                    head, text = text[:longest], text[longest:]
                    yield [*word, Piece(span, head, self._advance(head, span))]
                    word = []
                word.append(Piece(span, text, self._advance(text, span)))
                if text.endswith(" "):
                    yield word
                    word = []
        if word:
            yield word

    def _set(self, paragraph: Paragraph, width: float) -> None:
        left = indent = float(self._pixels) if paragraph.kind == "item" else 0.0
        line = [Piece(Span("•"), "•", indent)] if indent else []
        for word in self._words(paragraph, width - indent):
            needed = sum(piece.width for piece in word)
            space = self._advance(" ", word[-1].span) * word[-1].text.endswith(" ")
            if left > indent and left + needed - space + len(word) * self._pixels / 16 > width:
                self._end_line(line)
                line, left = [], indent
            if paragraph.kind == "display" and word[0].formula:
                left = (width - needed) / 2
            for piece in word:
                if line and line[-1].span is piece.span:
                    last = line.pop()
                    line.append(
                        replace(last, text=last.text + piece.text, width=last.width + piece.width)
                    )
                else:
                    # Letters of different spans are not kerned, and may reach past their widths.
                    left += self._pixels / 16 * bool(line and not line[-1].text.endswith(" "))
                    line.append(replace(piece, left=left))
                left += piece.width
        self._end_line(line)

    def _end_line(self, line: list[Piece]) -> None:
        formulas = [(piece.formula, piece.scale) for piece in line if piece.formula]
        above = max([self._pixels * 1.04, *(f.ascent * scale for f, scale in formulas)])
        below = max([self._pixels * 0.34, *((f.height - f.ascent) * s for f, s in formulas)])
        baseline = round(self.height + above)
        self.pieces += [replace(piece, baseline=baseline) for piece in line]
        self.height = round(baseline + below)

"""The model's equation. It has dozens of parts, all new at each step, so Qt lays it out at once."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QTextLayout, QTextOption
from PySide6.QtWidgets import QToolTip

from engine.base.sentence import Sentence, Strong, plain
from gui.style.painting import line_height, tooltip
from gui.style.theme import Theme
from gui.widgets.memo import Memo
from gui.widgets.sentence_label import SentenceLabel


class EquationLabel(SentenceLabel):
    """`whole` gives the tooltip. It is called only when one is shown."""

    def __init__(self, theme: Theme, whole: Callable[[], str]) -> None:
        super().__init__(theme, size="small")
        self._whole = whole
        self._laid_out: Memo[QTextLayout] = Memo()
        self._step = line_height(theme, "small")
        self._baseline = (self._step + theme.metrics("small").capHeight()) / 2
        self._strong = QTextLayout.FormatRange()
        self._strong.format.setFontWeight(theme.font("small", True).weight())

    def lines_for(self, sentence: Sentence, width: int) -> int:
        return self._layout(sentence, width).lineCount()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tooltip(self._whole()), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        layout = self._layout(self.sentence, self.width())
        spare = self.height() - layout.lineCount() * self._step
        if spare < 0 or layout.boundingRect().width() > self.width():
            super().paintEvent(event)  # the base class elides the text
            return
        with QPainter(self) as painter:
            painter.setPen(QColor(self._theme.colours.ink))
            layout.draw(painter, QPointF(0, spare // 2))

    def _layout(self, sentence: Sentence, width: int) -> QTextLayout:
        return self._laid_out.get((sentence, width), lambda: self._lay_out(sentence, width))

    def _lay_out(self, sentence: Sentence, width: int) -> QTextLayout:
        layout = QTextLayout(plain(sentence), self._theme.font("small"))
        option, spans, start = QTextOption(), [], 0
        option.setUseDesignMetrics(True)
        for part in sentence:
            if isinstance(part, Strong):
                span = QTextLayout.FormatRange(self._strong)
                span.start, span.length = start, len(part)
                spans.append(span)
            start += len(part)
        layout.setTextOption(option)
        layout.setFormats(spans)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width - 2)
            baseline = round(line.lineNumber() * self._step + self._baseline)
            line.setPosition(QPointF(0, baseline - line.ascent()))
        layout.endLayout()
        return layout

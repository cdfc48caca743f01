"""A chart's legend: a short line and a text for each curve, in one row."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.style.painting import draw_text, line_height
from gui.style.theme import Theme
from gui.widgets.accessible import Role, expose

_DASH, _GAP = 13, 9


class ChartLegend(QWidget):
    """Entries are (colour, text). The text takes the colour, which must be fit for text."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.entries: Sequence[tuple[str, str]] = ()
        self._brief: Sequence[str] = ()
        self._width_hint = 0
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        expose(self, Role.StaticText)

    def in_words(self) -> str:
        return self.accessibleName()

    def show_entries(self, entries: Sequence[tuple[str, str]], brief: Sequence[str] = ()) -> None:
        """The `brief` texts are shown instead, if the others do not fit."""
        if entries == self.entries:
            return
        self.entries, self._brief = entries, brief
        widths = self._widths([text for _, text in entries])
        needed = round(sum(widths) + self._theme.px(_GAP) * max(len(entries) - 1, 0))
        # The size hint ignores small decreases, or the header would shift as the digits change.
        if not 0 <= self._width_hint - needed <= self._theme.px(14):
            self._width_hint = needed
            self.updateGeometry()
        self.setAccessibleName(", ".join(text for _, text in entries))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(self._width_hint + 1, round(line_height(self._theme, "small")))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, texts = self._theme, [text for _, text in self.entries]
        room = self.width() - theme.px(_GAP) * (len(texts) - 1)
        if self._brief and sum(self._widths(texts)) > room:
            texts = list(self._brief)
        widths = self._widths(texts)
        shrink = min(1, room / max(sum(widths), 1))
        left, y = room - sum(widths) * shrink - 1, self.height() / 2
        with QPainter(self) as painter:
            for (colour, _), text, width in zip(self.entries, texts, widths, strict=True):
                painter.setPen(theme.pen(colour, 2))
                painter.drawLine(QPointF(left, y), QPointF(left + theme.px(_DASH - 4), y))
                box = QRectF(left, 0, width * shrink, self.height())
                box.adjust(theme.px(_DASH), 0, 0, 0)
                draw_text(painter, box, text, theme.font("small", True), colour)
                left += width * shrink + theme.px(_GAP)

    def _widths(self, texts: Sequence[str]) -> list[float]:
        metrics = self._theme.metrics("small", True)
        return [self._theme.px(_DASH) + metrics.horizontalAdvance(text) for text in texts]

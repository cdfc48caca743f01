"""The legend above the picture."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gui.style.fitting import fitting
from gui.style.painting import RIGHT, draw_text, line_height
from gui.style.theme import Theme

SWATCH = 18
_GAP = 12


@dataclass(frozen=True)
class LegendEntry:
    """`swatch` paints the symbol in a box, which is `wide` times the usual width."""

    text: str
    swatch: Callable[[QPainter, QRectF], None]
    wide: float = 1.0
    longest: float = math.inf  # pixels, beyond which the text is shortened
    live: bool = False  # the symbol changes with the picture, though the text does not


def line_entry(
    text: str,
    theme: Theme,
    colour: str | QColor,
    width: float = 2.0,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
) -> LegendEntry:
    def swatch(painter: QPainter, box: QRectF) -> None:
        painter.setPen(theme.pen(colour, width, style))
        y = box.center().y()
        painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y))

    return LegendEntry(text, swatch)


class Legend:
    """Entries in right-aligned rows. Under them goes the first of the `captions` that fits."""

    def __init__(
        self,
        entries: Sequence[LegendEntry],
        width: float,
        theme: Theme,
        captions: Sequence[str] = (),
    ) -> None:
        self._theme, self._width = theme, width
        self.caption = fitting(captions, width, theme, strong=True) if captions else ""
        self.wording = [(entry.text, entry.wide) for entry in entries], self.caption
        self.live = any(entry.live for entry in entries)
        self._row_height = line_height(theme, "small") + theme.px(2)
        self._rows: list[list[tuple[LegendEntry, float]]] = []
        used = 0.0
        for entry in entries:
            text = theme.metrics("small").horizontalAdvance(entry.text)
            needed = min(theme.px(SWATCH * entry.wide + 4) + text + 1, entry.longest, width)
            if not self._rows or used + needed > width:
                self._rows.append([])
                used = 0.0
            self._rows[-1].append((entry, needed))
            used += needed + theme.px(_GAP)

    @property
    def height(self) -> int:
        rows = max(len(self._rows), 1) + bool(self.caption)
        return round(rows * self._row_height) + self._theme.px(3)

    def paint(self, painter: QPainter) -> None:
        theme = self._theme
        if self.caption:
            box = QRectF(0, len(self._rows) * self._row_height, self._width, self._row_height)
            draw_text(
                painter, box, self.caption, theme.font("small", True), theme.colours.ink, RIGHT
            )
        for index, row in enumerate(self._rows):
            left = self._width - sum(needed for _, needed in row) - theme.px(_GAP) * (len(row) - 1)
            for entry, needed in row:
                box = QRectF(left, index * self._row_height, needed, self._row_height)
                swatch = theme.px(SWATCH * entry.wide)
                entry.swatch(painter, QRectF(box.left(), box.top(), swatch, box.height()))
                label = box.adjusted(swatch + theme.px(4), 0, 0, 0)
                draw_text(painter, label, entry.text, theme.font("small"), theme.colours.muted)
                left += needed + theme.px(_GAP)

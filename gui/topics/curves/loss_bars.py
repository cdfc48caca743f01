"""The loss of a model that has no steps: a bar for each set, in place of a curve."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.style.painting import RIGHT, draw_text, line_height, text_width
from gui.style.theme import Theme
from gui.widgets.accessible import Role, expose


class LossBar(NamedTuple):
    name: str
    colour: str
    share: float  # of the full length; NaN for no value
    text: str


class LossBars(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme, self.caption = theme, ""
        self.bars: Sequence[LossBar] = ()
        expose(self, Role.StaticText)

    def in_words(self) -> str:
        return self.accessibleName()

    def show_bars(self, bars: Sequence[LossBar], caption: str) -> None:
        self.bars, self.caption = bars, caption
        self.setAccessibleName(", ".join([caption, *(f"{bar.name} {bar.text}" for bar in bars)]))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, px, line = self._theme, self._theme.px, line_height(self._theme, "small")
        plain, strong = theme.font("small"), theme.font("small", True)
        pitch = min((self.height() - line) / max(len(self.bars), 1), px(34))
        top = (self.height() - line - pitch * len(self.bars)) / 2
        left = text_width(plain, "validation") + px(10)
        right = max(text_width(strong, text) for text in ("100.0%", *(b.text for b in self.bars)))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, bar in enumerate(self.bars):
                box = QRectF(0, top + index * pitch, self.width() - 1, pitch)
                draw_text(painter, box, bar.name, plain, theme.colours.muted)
                draw_text(painter, box, bar.text, strong, bar.colour, RIGHT)
                track = box.adjusted(left, pitch / 4, -right - px(8), -pitch / 4)
                painter.setPen(Qt.PenStyle.NoPen)
                for colour, share in ((theme.colours.well, 1.0), (bar.colour, bar.share)):
                    if share > 0:
                        painter.setBrush(QColor(colour))
                        filled = track.adjusted(0, 0, (min(share, 1) - 1) * track.width(), 0)
                        painter.drawRoundedRect(filled, px(3), px(3))
            below = QRectF(0, top + pitch * len(self.bars), self.width() - 1, line)
            draw_text(painter, below, self.caption, plain, theme.colours.muted, RIGHT)

"""Shows a `Sentence`: plain text with strong parts, wrapped."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.base.sentence import Sentence, plain
from gui.style.painting import draw_sentence, line_height, tooltip
from gui.style.theme import Size, Theme


class SentenceLabel(QWidget):
    """It keeps room for a fixed number of lines, so that nothing shifts as the sentence changes."""

    def __init__(
        self, theme: Theme, lines: int = 1, size: Size = "body", muted: bool = False
    ) -> None:
        super().__init__()
        self._theme, self._size = theme, size
        self._colour = theme.colours.muted if muted else theme.colours.ink
        self.sentence: Sentence = ()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.keep_room_for(lines)

    def keep_room_for(self, lines: int) -> None:
        self.setFixedHeight(round(lines * line_height(self._theme, self._size)))

    def text(self) -> str:
        return plain(self.sentence)

    def show_sentence(self, sentence: Sentence) -> None:
        if sentence != self.sentence:
            self.sentence = sentence
            self.setAccessibleName(self.text())
            self.setToolTip(tooltip(self.text()))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(self._theme.px(120), self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            box = QRectF(self.rect())
            draw_sentence(painter, box, self.sentence, self._theme, self._size, self._colour)

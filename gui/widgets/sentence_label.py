"""Shows a `Sentence`: plain text with strong parts, wrapped."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.base.sentence import Sentence, plain
from gui.style.painting import draw_sentence, line_height, tooltip, wrap
from gui.style.theme import Size, Theme
from gui.widgets.accessible import Role, expose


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
        expose(self, Role.StaticText)

    def in_words(self) -> str:
        return self.text()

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


class WrappedSentences(QWidget):
    """Small sentences, each on new lines. It is as tall as they need at its width."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.sentences: Sequence[Sentence] = ()
        self._lines: list[Sentence] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        expose(self, Role.StaticText)

    def in_words(self) -> str:
        return self.text()

    def text(self) -> str:
        return "\n".join(map(plain, self.sentences))

    def show_sentences(self, sentences: Sequence[Sentence]) -> None:
        self.sentences, theme = sentences, self._theme
        lines = [
            line for each in sentences for line in wrap(each, self.width() - 2, theme, "small")
        ]
        if lines != self._lines:
            self._lines = lines
            self.setAccessibleName(self.text())
            self.update()
        self.setFixedHeight(math.ceil(len(lines) * line_height(theme, "small")))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_sentences(self.sentences)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, height = self._theme, line_height(self._theme, "small")
        with QPainter(self) as painter:
            for index, line in enumerate(self._lines):
                box = QRectF(0, index * height, self.width(), height)
                draw_sentence(painter, box, line, theme, "small", theme.colours.ink)

"""The caption under a study's chart."""

from PySide6.QtGui import QResizeEvent

from engine.base.sentence import Sentence
from gui.style.fitting import fitting_sentence
from gui.style.painting import wrap
from gui.style.theme import Theme
from gui.widgets.sentence_label import SentenceLabel


class Caption(SentenceLabel):
    """Shows the first of several wordings that fits in `lines`, or else all of the last.

    With `fixed_height` it keeps room for all its lines, so that nothing shifts under the pointer.
    """

    def __init__(
        self, theme: Theme, lines: int = 1, muted: bool = True, fixed_height: bool = False
    ) -> None:
        super().__init__(theme, 1, "small", muted)
        self.lines, self._fixed_height = lines, fixed_height
        self._wordings: tuple[Sentence, ...] = ((),)

    def show_wordings(self, *wordings: Sentence) -> None:
        if wordings != self._wordings:
            self._wordings = wordings
            self._choose()

    def set_max_lines(self, lines: int) -> None:
        if lines != self.lines:
            self.lines = lines
            self._choose()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._choose()

    def _choose(self) -> None:
        width = self.width() - 2
        wording = fitting_sentence(self._wordings, width, self._theme, self.lines)
        needed = len(wrap(wording, width, self._theme, "small"))
        self.keep_room_for(max(needed, self.lines) if self._fixed_height else needed)
        self.show_sentence(wording)

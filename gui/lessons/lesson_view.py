"""A slide in its layout, with only the panels and controls that it names."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent

from gui.lessons.lesson_bar import LessonBar
from gui.lessons.open_lesson import OpenLesson
from gui.lessons.questions import NumberField, OptionButtons
from gui.lessons.slide_card import SlideCard
from gui.lessons.slide_view import SlideView
from gui.workspace.view_commands import ViewCommands

_SHORT_NOTES = 300  # characters; these get a narrow column, and the picture the rest
_KEY_EVENTS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)


class LessonView(SlideView):
    def __init__(self, opened: OpenLesson, commands: ViewCommands) -> None:
        self.bar, self.card = LessonBar(opened, commands), SlideCard(opened)
        super().__init__(opened, commands, self.bar, self.card)
        self.bar.notes.clicked.connect(self._toggle_notes)

    def event(self, event: QEvent) -> bool:
        """Outside presentation mode, an option's letter overrides shortcuts such as B."""
        if event.type() in _KEY_EVENTS and isinstance(event, QKeyEvent):
            answer = self.card.answer
            asking = self.opened.waiting and not self.app.theme.presenting
            if asking and isinstance(answer, OptionButtons) and (option := answer.lettered(event)):
                if event.type() == QEvent.Type.KeyPress:
                    option.click()
                event.accept()
                return True
        return super().event(event)

    def _card_width(self, usual: int) -> int:
        slide, theme = self.opened.slide, self.app.theme
        if slide.text or slide.builds or slide.has_answer or len(slide.notes) >= _SHORT_NOTES:
            return usual
        return min(usual, theme.px(215 if theme.presenting else 240))

    def _show_card(self) -> None:
        """A picture alone keeps its card only for a question, an explanation or notes."""
        slide, presenting = self.opened.slide, self.app.theme.presenting
        needed = bool(slide.asks or slide.explanation or self.opened.notes)
        worded = bool(slide.text_after(len(slide.builds)))
        if slide.layout == "picture-text":
            needed = needed or worded or slide.has_answer or not presenting
        elif slide.layout != "picture":
            needed = needed or worded or self._beside_card.isHidden()
        self.card.setVisible(needed)
        self.card.take_back_steps() if needed else self._right.addWidget(self.card.steps)
        plain = slide.layout != "picture-text" and not slide.asks
        self.card.steps.setHidden(presenting and (plain or not needed))
        self.bar.show_slide(titled=self.card.isHidden())

    def _toggle_notes(self) -> None:
        self.opened.toggle_notes()
        self._show_card()
        self.share_width()

    def _focus(self) -> None:
        """Focus the answer, as digits typed anywhere else would pick a class."""
        answer = self.card.answer
        if isinstance(answer, NumberField) and answer.isVisible() and not self.app.theme.presenting:
            answer.field.setFocus()
        elif isinstance(answer, OptionButtons) and self.opened.waiting:
            answer.setFocus()  # no option is highlighted, and Tab reaches the first
        elif self.opened.waiting or not self.card.next.hasFocus():
            (self.canvas if self.picture.isVisible() else self).setFocus()

"""The widgets for answering a question: options to choose from, or a field for a number."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy, QWidget

from engine.base.measures import Subject
from engine.base.notation import Notation
from engine.lessons.answers import NOT_A_NUMBER, judge_number
from engine.lessons.markup import Prose, read
from gui.lessons.open_lesson import OpenLesson
from gui.lessons.prose_label import ProseLabel
from gui.style.painting import tooltip
from gui.style.theme import Theme
from gui.widgets.basics import button, column, label, prepare, row

_WRONG = "✗ Wrong"


class OptionButton(QPushButton):
    """A letter, which becomes a tick or a cross, and words that wrap."""

    def __init__(self, theme: Theme, letter: str, notation: Notation) -> None:
        super().__init__()
        self._theme, self.letter = theme, letter
        self.mark, self.words = label(letter, "title"), ProseLabel(theme, notation=notation)
        self.mark.setFixedWidth(theme.px(16))
        self._row = row(self.mark, self.words, spacing=theme.px(5))
        self._row.setContentsMargins(theme.px(9), theme.px(5), theme.px(8), theme.px(5))
        self._row.setStretch(1, 1)
        self.setLayout(self._row)
        self.words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_option(self, prose: Prose, right: bool | None) -> None:
        """`right` is None until it is known."""
        self.words.show_prose(prose)
        self.words.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(self.words.in_words() or self.letter)
        self.setAccessibleDescription("" if right is None else "Right" if right else "Wrong")
        mark = self.letter if right is None else "✓" if right else "✗"
        if mark != self.mark.text():
            colour = self._theme.colours.test if right else self._theme.colours.wrong
            self.mark.setText(mark)
            self.mark.setStyleSheet(f"color: {colour};")
            self.setStyleSheet(f"QPushButton:!focus {{ border-color: {colour}; }}")

    def sizeHint(self) -> QSize:
        return self._row.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._row.minimumSize()


class OptionButtons(QWidget):
    def __init__(self, opened: OpenLesson) -> None:
        super().__init__()
        assert opened.slide.choice is not None
        self._opened, self._options = opened, opened.slide.choice.options
        theme = opened.app.theme
        self.buttons = [
            OptionButton(theme, letter, opened.notation)
            for letter in "ABCDEF"[: len(self._options)]
        ]
        for index, each in enumerate(self.buttons):
            prepare(each, f"Give this answer ({each.letter}).", "", partial(self._choose, index))
        self.setLayout(column(*self.buttons, spacing=theme.px(5)))

    def refresh(self, facts: Subject) -> None:
        """Once it is answered, only the right options stay visible."""
        opened = self._opened
        for index, (each, option) in enumerate(zip(self.buttons, self._options, strict=True)):
            known = opened.answered or index in opened.tried
            each.show_option(read(option.text, facts), option.right if known else None)
            each.setVisible(option.right or not opened.answered)

    def lettered(self, key: QKeyEvent) -> OptionButton | None:
        """The option whose letter this is."""
        index = key.key() - Qt.Key.Key_A
        plain = not key.modifiers() & ~Qt.KeyboardModifier.ShiftModifier
        return self.buttons[index] if plain and 0 <= index < len(self.buttons) else None

    def _choose(self, index: int) -> None:
        if not self._opened.answered:
            self._opened.choose(index)


class NumberField(QWidget):
    """A number that was checked and is not right is marked, until it is edited."""

    def __init__(self, opened: OpenLesson) -> None:
        super().__init__()
        self._opened = opened
        self.field = QLineEdit(opened.typed)
        self.field.setAccessibleName("Your answer")
        self.field.setPlaceholderText("Your answer")
        self.field.setToolTip(tooltip("A number, a percentage, or arithmetic such as 15/17."))
        self.field.returnPressed.connect(self._submit)
        self.check = button("Check", "Check your answer (Enter).", "primary", self._submit)
        self.mark = label("", "title")
        self.setLayout(row(self.field, self.mark, self.check, spacing=opened.app.theme.px(6)))
        self.field.textChanged.connect(self._show_mark)

    def refresh(self, facts: Subject) -> None:
        self.setVisible(not self._opened.answered)
        self._show_mark()

    def _show_mark(self) -> None:
        opened, text = self._opened, ""
        colours, question = opened.app.theme.colours, opened.slide.number
        if question and opened.typed and opened.typed == self.field.text():
            verdict = judge_number(question, opened.typed, opened.prepared.asking)
            if not verdict.right and verdict.hint != NOT_A_NUMBER:
                text = "≈ Almost" if verdict.close else _WRONG
        if text != self.mark.text():
            self.mark.setText(text)
            self.mark.setStyleSheet(f"color: {colours.wrong if text == _WRONG else colours.ink};")
            self.field.setStyleSheet(f"border-color: {colours.wrong};" if text == _WRONG else "")
            self.field.setAccessibleDescription(text)
        self.mark.setVisible(bool(text))

    def _submit(self) -> None:
        if not self._opened.answered:
            self._opened.submit(self.field.text())

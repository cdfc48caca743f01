"""Asks who is doing a homework."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from engine.base.errors import InputError
from engine.base.sentence import counted
from engine.lessons.titles import plain_title
from engine.practice import hand_in
from engine.practice.hand_in import LONGEST_NAME, HandIn
from engine.practice.homework import Homework, kinds_and_counts
from gui.state.preferences import prefer, stored_text
from gui.style.theme import Theme
from gui.widgets.basics import button, column, label, row
from gui.widgets.dialogs import choose_file, style_dialog

FILTER = f"Hand-ins (*{hand_in.SUFFIX})"
_ID, _NAME = "practice/student-id", "practice/student-name"

Begin = Callable[[str, str, HandIn | None], object]


class StudentDialog(QDialog):
    """`begin` takes an id, a name and any earlier hand-in. It may raise InputError."""

    def __init__(
        self, parent: QWidget, theme: Theme, homework: Homework, folder: Path, begin: Begin
    ) -> None:
        super().__init__(parent)
        self._theme, self._homework, self._folder, self._begin = theme, homework, folder, begin
        style_dialog(self, "Homework", theme)
        count = sum(n for _, n in kinds_and_counts(homework.lesson)) + len(homework.asking_slides)
        about = (
            f"{counted(count, 'question')}. Your numbers come from your id, so type it as your "
            "teacher knows it. You can stop at any time: the same id brings your answers back."
        )
        self.student, self.name = QLineEdit(stored_text(_ID)), QLineEdit(stored_text(_NAME))
        fields: list[QWidget] = []
        for field, text in ((self.student, "Your student id"), (self.name, "Your name")):
            field.setAccessibleName(text)
            field.setMaxLength(LONGEST_NAME)
            fields += [label(text, "title"), field]
        self.error = label("", "error", wrap=True)
        start = button("Start", "Open the questions.", "primary", self._start)
        start.setDefault(True)
        help = "Go on from a hand-in that you saved, perhaps on another computer."
        buttons = row(
            button("Continue from a hand-in…", help, "quiet", self._choose),
            None,
            button("Cancel", "Go back to the window.", on_click=self.reject),
            start,
        )
        title = label(plain_title(homework.lesson.title), "brand", wrap=True)
        parts = (title, label(about, wrap=True), *fields, self.error)
        self.setLayout(column(*parts, buttons, margin=theme.px(16), spacing=theme.px(8)))
        self.setMinimumWidth(theme.px(480))
        self.open()
        self.student.setFocus()

    def _start(self, earlier: HandIn | None = None) -> None:
        student, name = self.student.text().strip(), self.name.text().strip()
        try:
            self._begin(student, name, earlier)
        except InputError as error:
            self.error.setText(str(error))
        else:
            prefer(_ID, student)
            prefer(_NAME, name)
            self.accept()

    def _choose(self) -> None:
        choose_file(self, self._theme, self._folder, [FILTER], self._continue_from)

    def _continue_from(self, path: Path) -> None:
        try:
            earlier = hand_in.load(path)
            if earlier.homework != self._homework.identity:
                raise InputError("It belongs to another homework, or to another version of this.")
        except InputError as error:
            self.error.setText(f"“{path.name}” cannot be used. {error}")
        else:
            self.student.setText(earlier.student)
            self.name.setText(earlier.name)
            self._start(earlier)

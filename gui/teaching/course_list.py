"""The list of the built-in lessons, with how far the learner has come in each."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QPushButton, QScrollArea, QSizePolicy, QWidget

from engine.errors import InputError
from engine.lessons import lesson_file
from engine.lessons.format import Lesson
from engine.lessons.titles import plain_title
from engine.sentence import counted
from gui.controls.basics import ShortLabel, button, column, frame, label, prepare, row
from gui.look.theme import Theme
from gui.teaching.progress import Progress
from gui.teaching.prose_label import TitleLabel
from gui.teaching.sheet import Sheet

if TYPE_CHECKING:
    from gui.window import Window


class LessonRow(QPushButton):
    def __init__(self, theme: Theme, number: str, lesson: Lesson, progress: Progress) -> None:
        super().__init__()
        self.setAccessibleName(plain_title(lesson.title))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        done, count = len(progress.done), progress.slides
        text = f"{done} of {count} done" if done else counted(count, "slide")
        self.status = label("✓ Done" if progress.complete else text, "note")
        if progress.complete:
            self.status.setStyleSheet(f"color: {theme.colours.test}; font-weight: 600;")
        mark = label(number, "brand")
        mark.setFixedWidth(theme.px(28))
        title, about = TitleLabel(theme), ShortLabel(lesson.about, role="note")
        title.show_title(lesson.title, "body")
        self._row = row(mark, column(title, about, spacing=0), self.status, margin=theme.px(7))
        self._row.setStretch(1, 1)
        self.setLayout(self._row)

    def sizeHint(self) -> QSize:
        return self._row.sizeHint()


class CourseList(Sheet):
    def __init__(self, window: "Window") -> None:
        super().__init__(window, "Lessons", (680, 660))
        self.rows: list[LessonRow] = []
        self._progress: list[Progress] = []
        self._scroller = QScrollArea()

    def come_forward(self) -> None:
        super().come_forward()
        ahead = [r for r, p in zip(self.rows, self._progress, strict=True) if not p.complete]
        for first in ahead[:1]:
            first.setFocus()
            self._scroller.ensureWidgetVisible(first)

    def build(self) -> QWidget:
        theme, teacher = self.lab.theme, self.main.teacher
        self.rows, self._progress = [], []
        faults = []
        for path in lesson_file.built_in():
            try:
                lesson = lesson_file.load(path)
            except InputError as error:
                faults.append(label(f"{path.name}: {error}", "error", wrap=True))
                continue
            self._progress.append(Progress(path.stem, len(lesson.slides)))
            number = path.stem.partition("-")[0].lstrip("0")
            self.rows.append(LessonRow(theme, number, lesson, self._progress[-1]))
            prepare(self.rows[-1], lesson.about, "row", partial(self._open, path))
        self._scroller = scroller = QScrollArea()
        scroller.setWidgetResizable(True)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(frame("", column(*self.rows, *faults, None, spacing=0)))
        done = sum(each.complete for each in self._progress)
        count = label(f"{done} of {len(self.rows)} done", "note")
        promise = (
            "Your own work waits while you are in a lesson. "
            "Right-click any term in the window to see what it means."
        )
        forget = button("Forget my progress", "Mark every lesson as new.", "quiet", self._forget)
        forget.setEnabled(any(each.done for each in self._progress))
        others = row(
            button("Open a file…", "Open a lesson or a deck.", on_click=self._open_file),
            button("My deck…", "Slides of your own.", "", lambda: teacher.deck.come_forward()),
            button("Glossary", "What the terms mean.", "", lambda: teacher.definitions.browse()),
            None,
            forget,
        )
        heading = row(label("A course in supervised learning", "brand"), None, count)
        parts = (heading, label(promise, "note", wrap=True), scroller, others)
        return frame("", column(*parts, margin=theme.px(14), spacing=theme.px(8)))

    def _open(self, path: Path) -> None:
        self.hide()
        self.main.teacher.open_file(path)

    def _open_file(self) -> None:
        self.hide()
        self.main.teacher.school.ask_what_to_open()

    def _forget(self) -> None:
        sitting = self.main.teacher.school.sitting
        for each in (
            *self._progress,
            *([sitting.progress] if sitting and sitting.built_in else []),
        ):
            each.forget()
        self.rebuild()

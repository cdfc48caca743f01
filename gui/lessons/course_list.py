"""The list of the built-in lessons, part by part, with how far the learner has come in each."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QPushButton, QScrollArea, QSizePolicy, QWidget

from engine.base.errors import InputError
from engine.base.sentence import counted, percent
from engine.lessons import lesson_file
from engine.lessons.course import CoursePart, lesson_number, part_of
from engine.lessons.format import Lesson
from engine.lessons.titles import plain_title
from engine.practice.catalogue import KINDS
from engine.practice.progress import PracticeRecord
from engine.practice.question import QuestionKind
from gui.lessons.practice_record import RecordStore
from gui.lessons.progress import LessonProgress
from gui.lessons.prose_label import TitleLabel
from gui.lessons.tool_dialog import ToolDialog
from gui.state.app_state import AppState
from gui.style.theme import Theme
from gui.widgets.basics import ShortLabel, button, column, frame, label, prepare, row, scroll_area


class LessonRow(QPushButton):
    def __init__(self, theme: Theme, number: str, lesson: Lesson, progress: LessonProgress) -> None:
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

    def mark_as_next(self, theme: Theme, started: bool) -> None:
        self.status.setText("Continue here" if started else "Start here")
        self.status.setStyleSheet(f"color: {theme.colours.focus}; font-weight: 600;")

    def sizeHint(self) -> QSize:
        return self._row.sizeHint()


def _part_heading(theme: Theme, part: CoursePart) -> QWidget:
    words = row(label(part.title, "title"), None, label(part.about, "note"), margin=theme.px(7))
    return frame("well", words)


class CourseList(ToolDialog):
    lesson_chosen = Signal(object)  # its Path
    file_requested = Signal()
    deck_requested = Signal()
    sample_requested = Signal()
    glossary_requested = Signal()
    practice_requested = Signal()
    practice_chosen = Signal(str, object)  # a lesson's title, and its kinds of question
    progress_forgotten = Signal()

    def __init__(self, app: AppState, parent: QWidget) -> None:
        super().__init__(app, parent, "Lessons", (810, 660))
        self.rows: list[LessonRow] = []
        self._progress: list[LessonProgress] = []
        self._scroller, self._records = QScrollArea(), RecordStore(app)
        self._next: LessonRow | None = None

    def bring_to_front(self) -> None:
        super().bring_to_front()
        if self._next is not None:
            self._next.setFocus()
            self._scroller.ensureWidgetVisible(self._next)

    def build(self) -> QWidget:
        theme, record = self.app.theme, self._records.load()
        self.rows, self._progress, self._next = [], [], None
        listed: list[QWidget] = []
        part, required = None, []
        for path in lesson_file.built_in():
            try:
                lesson = lesson_file.load(path)
            except InputError as error:
                listed.append(label(f"{path.name}: {error}", "error", wrap=True))
                continue
            if part_of(path) != part:
                part = part_of(path)
                listed.append(_part_heading(theme, part))
            number, progress = lesson_number(path), LessonProgress.of_built_in(path.stem, lesson)
            each = LessonRow(theme, str(number), lesson, progress)
            prepare(each, lesson.about, "row", partial(self._open, path))
            self._progress.append(progress)
            self.rows.append(each)
            listed.append(frame("", row(each, self._practice(path, lesson, record))))
            if number:  # the primer is optional
                required.append(progress)
                if self._next is None and not progress.complete:
                    self._next = each
                    each.mark_as_next(theme, started=any(p.done for p in required))
        self._scroller = scroller = scroll_area(
            frame("", column(*listed, None, spacing=0)), sideways=True
        )
        done = sum(each.complete for each in required)
        count = label(f"{done} of {len(required)} done", "note")
        intro = (
            "Your own work waits while you are in a lesson. "
            "Right-click any term in the window to see what it means."
        )
        forget = button("Forget my progress", "Mark every lesson as new.", "quiet", self._forget)
        forget.setEnabled(any(each.done for each in self._progress))
        others = row(
            button("Open a file…", "Open a lesson or a deck.", on_click=self._open_file),
            button("My deck…", "Slides of your own.", "", self._edit_deck),
            button("Sample deck", "A lecture made in the editor.", "", self._open_sample),
            button("Glossary", "What the terms mean.", "", self.glossary_requested.emit),
            None,
            forget,
        )
        help = "Questions with new numbers each time, your skills, and a mock exam."
        practice = button("Practice…", help, "primary", self._practise)
        heading = row(label("A course in supervised learning", "brand"), None, count, practice)
        parts = (heading, label(intro, "note", wrap=True), scroller, others)
        return frame("", column(*parts, margin=theme.px(14), spacing=theme.px(8)))

    def _practice(self, path: Path, lesson: Lesson, record: PracticeRecord) -> QWidget:
        """What is known of a lesson comes from its questions, and not from its slides."""
        kinds = [kind for kind in KINDS.values() if kind.lesson == path.stem.partition("-")[2]]
        title, made = plain_title(lesson.title), QWidget()
        if kinds:
            known, tried = record.share_known(kinds), any(record.of(k).tried for k in kinds)
            text = "✓ Known" if known == 1 else f"{percent(known, 0)} known"
            help = "Questions on this lesson. You know it when you get them right without help."
            start = partial(self._practise_lesson, title, kinds)
            made = button(text if tried else "Practise", help, "quiet", start)
            made.setAccessibleName(f"Practise {title}")
        made.setFixedWidth(self.app.theme.px(92))
        return made

    def _practise_lesson(self, title: str, kinds: list[QuestionKind]) -> None:
        self.hide()
        self.practice_chosen.emit(title, kinds)

    def _open(self, path: Path) -> None:
        self.hide()
        self.lesson_chosen.emit(path)

    def _open_file(self) -> None:
        self.hide()
        self.file_requested.emit()

    def _edit_deck(self) -> None:
        self.hide()
        self.deck_requested.emit()

    def _open_sample(self) -> None:
        self.hide()
        self.sample_requested.emit()

    def _practise(self) -> None:
        self.hide()
        self.practice_requested.emit()

    def _forget(self) -> None:
        for each in self._progress:
            each.forget()
        self.progress_forgotten.emit()
        self.rebuild()

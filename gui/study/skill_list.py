"""The skills with their mastery, from which practice and mock exams start."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QPushButton, QScrollArea, QSizePolicy, QWidget

from engine.base.sentence import counted, percent
from engine.lessons.course import lesson_number
from engine.practice.catalogue import KINDS, SKILLS, kinds_of
from engine.practice.exam import EXAM_LENGTH
from engine.practice.progress import PracticeRecord
from engine.practice.question import QuestionKind, Skill
from gui.lessons.practice_record import RecordStore
from gui.lessons.tool_dialog import ToolDialog
from gui.state.app_state import AppState
from gui.study.exam import unfinished_exam
from gui.style.theme import Theme
from gui.widgets.basics import ShortLabel, button, column, frame, label, prepare, row, scroll_area
from gui.widgets.dialogs import ask, progress_bar

_INTRO = (
    "Every question has new numbers. You know a kind of question when you get it right twice in a "
    "row without help. Your mistakes come back a little later."
)


def scrolling(*rows: QWidget) -> QScrollArea:
    return scroll_area(frame("", column(*rows, None, spacing=0)), sideways=True)


class SkillRow(QPushButton):
    def __init__(self, theme: Theme, skill: Skill, record: PracticeRecord) -> None:
        super().__init__()
        self.setAccessibleName(skill.title)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        kinds, mastery, colours = kinds_of(skill), record.mastery(skill), theme.colours
        lessons = sorted({lesson_number(kind.lesson_path) for kind in kinds if kind.lesson_path})
        notes = [counted(len(kinds), "kind") + " of question"]
        if lessons:
            notes.append(f"lesson{'s' if lessons[1:] else ''} {', '.join(map(str, lessons))}")
        if missed := sum(record.of(kind).missed for kind in kinds):
            notes.append(f"{missed} to try again")
        text = percent(mastery, 0) if record.tried(skill) else "New"
        self.status = label("✓ Known" if mastery == 1 else text, "note")
        self.status.setFixedWidth(theme.px(64))
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        if mastery == 1:
            self.status.setStyleSheet(f"color: {colours.test}; font-weight: 600;")
        bar = progress_bar(100)
        bar.setValue(round(100 * mastery))
        bar.setFixedSize(theme.px(110), theme.px(8))
        radius = f"border-radius: {theme.px(4)}px"
        bar.setStyleSheet(
            f"QProgressBar {{ background: {colours.line}; border: none; {radius} }}"
            f"QProgressBar::chunk {{ background: {colours.test}; {radius} }}"
        )
        about = ShortLabel(" · ".join(notes), role="note")
        words = column(ShortLabel(skill.title, role="title"), about, spacing=0)
        self._row = row(words, bar, self.status, margin=theme.px(7))
        self._row.setStretch(0, 1)
        self.setLayout(self._row)

    def sizeHint(self) -> QSize:
        return self._row.sizeHint()


class SkillList(ToolDialog):
    practice_chosen = Signal(str, object)  # a title, and the kinds
    exam_chosen = Signal(bool)  # whether to continue the unfinished one

    def __init__(self, app: AppState, parent: QWidget, records: RecordStore) -> None:
        super().__init__(app, parent, "Practice", (680, 660))
        self._records = records

    def build(self) -> QWidget:
        theme, record = self.app.theme, self._records.load()
        rows = []
        for skill in SKILLS.values():
            rows.append(SkillRow(theme, skill, record))
            titles = "; ".join(kind.title for kind in kinds_of(skill))
            start = partial(self._practise, skill.title, kinds_of(skill))
            prepare(rows[-1], f"{titles}.", "row", start)
        known = sum(record.mastery(skill) == 1 for skill in SKILLS.values())
        count = label(f"{known} of {counted(len(SKILLS), 'skill')} known", "note")
        everything = partial(self._practise, "All skills", [*KINDS.values()])
        again = partial(self._practise, "My mistakes", record.mistakes)
        mistakes = button("My mistakes", "What you last got wrong, with new numbers.", "", again)
        mistakes.setEnabled(bool(record.mistakes))
        help = f"{EXAM_LENGTH} questions, with no feedback until the end."
        exams = [button("Mock exam", help, on_click=partial(self._examine, False))]
        if unfinished_exam():
            exams[0].setText("New exam")
            help = "Your answers so far are kept."
            exams.append(button("Continue the exam", help, "", partial(self._examine, True)))
        forget = button("Forget…", "Mark every skill as new.", "quiet", self._ask_to_forget)
        forget.setEnabled(record.answered > 0)
        mixed = button("All skills", "What you know least comes first.", "primary", everything)
        parts = (
            row(label("Practice", "brand"), None, count),
            label(_INTRO, "note", wrap=True),
            scrolling(*rows),
            row(mixed, mistakes, *exams, None, forget),
        )
        return frame("", column(*parts, margin=theme.px(14), spacing=theme.px(8)))

    def _practise(self, title: str, kinds: list[QuestionKind]) -> None:
        self.hide()
        self.practice_chosen.emit(title, kinds)

    def _examine(self, unfinished: bool) -> None:
        self.hide()
        self.exam_chosen.emit(unfinished)

    def _ask_to_forget(self) -> None:
        answers = [("Forget", "Start again.", self._forget), ("Cancel", "Keep it.", None)]
        ask(self, self.app.theme, "Forget your progress in every skill?", answers)

    def _forget(self) -> None:
        self._records.update(lambda record: PracticeRecord())
        self.rebuild()

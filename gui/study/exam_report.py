"""The end of a mock exam: the score, and what to revisit."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.base.sentence import counted, percent
from engine.lessons.course import lesson_number
from engine.practice.exam import ExamResult, SkillToRevisit
from gui.lessons.tool_dialog import ToolDialog
from gui.state.app_state import AppState
from gui.study.skill_list import scrolling
from gui.widgets.basics import ShortLabel, button, column, frame, label, row


class ExamReport(ToolDialog):
    practice_chosen = Signal(str, object)  # a title, and the kinds
    lesson_chosen = Signal(object)  # its Path

    def __init__(self, app: AppState, parent: QWidget, result: ExamResult) -> None:
        super().__init__(app, parent, "Mock exam", (640, 220 + 46 * len(result.revisit)))
        self._result = result

    def build(self) -> QWidget:
        result, px = self._result, self.app.theme.px
        share = percent(result.score / result.out_of, 0)
        self.score = label(f"{result.score} of {result.out_of} marks ({share})", "brand")
        advice = (
            "What to revisit, the weakest first" if result.revisit else "Every answer is right."
        )
        help = "Each question with your answer and its worked solution."
        parts = (
            self.score,
            label(advice, "note"),
            scrolling(*map(self._skill, result.revisit)),
            row(None, button("See the solutions", help, "primary", self.hide)),
        )
        return frame("", column(*parts, margin=px(14), spacing=px(8)))

    def _skill(self, weak: SkillToRevisit) -> QWidget:
        titles = "; ".join(kind.title for kind in weak.kinds)
        note = ShortLabel(
            f"{weak.lost} of {counted(weak.out_of, 'mark')} lost: {titles}", role="note"
        )
        practise = partial(self.practice_chosen.emit, weak.skill.title, list(weak.kinds))
        buttons = [button("Practise", "The same kinds, with new numbers.", on_click=practise)]
        if path := weak.kinds[0].lesson_path:
            text = f"Lesson {lesson_number(path)}"
            read = partial(self.lesson_chosen.emit, path)
            buttons.insert(0, button(text, "The lesson that teaches it.", "quiet", read))
        words = column(ShortLabel(weak.skill.title, role="title"), note, spacing=0)
        line = row(words, *buttons, margin=self.app.theme.px(5))
        line.setStretch(0, 1)
        return frame("", line)

"""One part of a question: its prompt, its answer, the verdict and the worked solution."""

from dataclasses import replace

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QWidget

from engine.base.measures import Subject
from engine.base.notation import AS_WRITTEN
from engine.lessons.markup import read
from engine.practice.parts import letter
from gui.lessons.prose_label import ProseLabel
from gui.study.attempt import SlideAttempt
from gui.study.inputs import INPUTS
from gui.study.session import StudySession
from gui.widgets.basics import column, frame, label
from gui.widgets.summary import lines_of


class PartView(QWidget):
    term_chosen = Signal(str, QPoint)

    def __init__(self, session: StudySession, index: int, facts: Subject) -> None:
        super().__init__()
        self._session, self._attempt, self.index = session, session.attempt, index
        theme, self._facts = session.app.theme, facts
        if isinstance(session.attempt, SlideAttempt):  # a teacher's formulas stay as typed
            theme = replace(theme, notation=AS_WRITTEN)
        self._part = part = session.attempt.parts[index]
        self.prompt, self.remark, self.solution = (
            ProseLabel(theme, "lead", notation=theme.notation) for _ in range(3)
        )
        for each in (self.prompt, self.remark, self.solution):
            each.term_chosen.connect(self.term_chosen)
        self.input = INPUTS[type(part)](theme, part, facts)
        self.input.edited.connect(self._answer)
        self._instruction = label(f"{part.instruction} {self.input.help}".strip(), "note", True)
        self.verdict, self._heading = label("", "title", wrap=True), label("", "note")
        px = theme.px
        self.reply = frame("well", column(self.verdict, self.remark, margin=px(9), spacing=px(3)))
        self.worked = frame("well", column(self._heading, self.solution, margin=px(9)))
        parts = (self.prompt, self._instruction, self.input, self.reply, self.worked)
        self.setLayout(column(frame("rule"), *parts, spacing=px(6)))
        lead = f"**({letter(index).lower()})** " if len(session.attempt.parts) > 1 else ""
        self._lead = lead.replace("*", "")
        self.prompt.show_prose(read(lead + part.prompt, facts))

    def refresh(self) -> None:
        attempt, index, part = self._attempt, self.index, self._part
        mark = attempt.marks[index]
        shown = attempt.steps[index]
        locked = self._session.locked(index)
        self.input.show_answer(attempt.answers[index], locked)
        self._instruction.setVisible(bool(self._instruction.text()) and not locked)
        verdict, remark = self._reply()
        colours = self._session.app.theme.colours
        colour = colours.test if mark and mark.right else colours.wrong if mark else colours.ink
        if verdict != self.verdict.text():
            self.verdict.setText(verdict)
            self.verdict.setStyleSheet(f"color: {colour};")
        self.remark.show_prose(read(remark, self._facts))
        self.reply.setVisible(bool(verdict))
        steps = list(part.steps[:shown])
        if shown == len(part.steps):
            steps.append(f"**Answer:** {part.answer_text}")
        self._heading.setText(f"Worked solution, step {shown} of {len(part.steps)}")
        if shown == len(part.steps):
            self._heading.setText("Worked solution")
        self.solution.show_prose(read("\n\n".join(steps), self._facts))
        self.worked.setVisible(shown > 0)

    def news(self) -> list[str]:
        """The verdict with its remark, and the steps of the solution so far."""
        parts = (each for each in (self.reply, self.worked) if not each.isHidden())
        return [self._lead + line for each in parts for line in lines_of(each)]

    def _reply(self) -> tuple[str, str]:
        """The general hint is the solution's first step, so it is not shown beside that."""
        attempt, index = self._attempt, self.index
        mark, worked = attempt.marks[index], attempt.steps[index] > 0
        hint = self._part.hint if index in attempt.hinted and not worked else ""
        if mark is None:
            return "Hint" if hint else "", hint
        if mark.carried:
            return "✓ Right method", "It follows from your earlier answer, which is wrong."
        if mark.right:
            return "✓ Right", ""
        if not mark.answered and attempt.answers[index] is None:
            return "No answer" if worked else "Give an answer first", hint
        general = mark.hint == self._part.hint
        remark = "" if general and worked else mark.hint
        verdict = "✗ Wrong" if mark.answered else "This cannot be read"
        return verdict, remark if general else f"{remark}\n\n{hint}"

    def _answer(self, answer: object) -> None:
        assert answer is None or isinstance(answer, str | int | tuple)
        self._session.answer(self.index, answer)

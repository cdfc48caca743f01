"""What practice, a mock exam and a homework share: questions, answers and the picture."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from engine.practice.parts import Answer
from gui.state.app_state import AppState
from gui.study.attempt import Attempt
from gui.study.picture import QuestionPicture


class StudySession(QObject):
    """It outlives the StudyView, which is rebuilt for each theme, and ends with its picture."""

    question_changed = Signal()
    changed = Signal()  # an answer, a mark, a hint or a step
    finish_requested = Signal()

    noun = ""  # as in “Leave the exam”
    helps = False  # whether it has Check, Hint and Show me
    finish_text = ""  # the button that ends a fixed list of questions

    def __init__(
        self, app: AppState, title: str, attempts: Sequence[Attempt], index: int = 0
    ) -> None:
        super().__init__()
        self.app, self.title, self.attempts, self.index = app, title, list(attempts), index
        self.picture = QuestionPicture(app, title, self.attempt)
        self.setParent(self.picture)

    @property
    def attempt(self) -> Attempt:
        return self.attempts[self.index]

    @property
    def solved(self) -> bool:
        """Whether the picture may show the solution."""
        return False

    @property
    def status(self) -> str:
        """A few words for the bar."""
        asking = [each for each in self.attempts if each.parts or not each.complete or each.started]
        return f"{sum(each.complete for each in asking)} of {len(asking)} answered"

    @property
    def at_end(self) -> bool:
        return self.index == len(self.attempts) - 1

    def locked(self, part: int) -> bool:
        return False

    def tick(self, attempt: Attempt) -> str:
        """What follows its title in the list of questions."""
        if not attempt.started:
            return ""
        return "answered" if attempt.complete else "begun"

    def answer(self, part: int, given: Answer) -> None:
        attempt = self.attempt
        if not self.locked(part) and given != attempt.answers[part]:
            attempt.answers[part], attempt.marks[part] = given, None
            self.keep()
            self.changed.emit()

    def go_to(self, index: int) -> None:
        self.picture.report_task()
        self.index = index
        self.picture.show_attempt(self.attempt, self.solved)
        self.question_changed.emit()

    def forward(self) -> None:
        self.finish_requested.emit() if self.at_end else self.go_to(self.index + 1)

    def back(self) -> None:
        if self.index:
            self.go_to(self.index - 1)

    def keep(self) -> None:
        """Store the present question's answers for a later start."""

    def check(self) -> None:
        """Mark the answers so far, if the session `helps`."""

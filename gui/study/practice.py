"""Endless practice: each answer is checked, and help is at hand."""

import secrets
from collections.abc import Sequence

from engine.base.sentence import percent
from engine.practice.question import QuestionKind
from gui.lessons.practice_record import RecordStore
from gui.state.app_state import AppState
from gui.study.attempt import KindAttempt
from gui.study.session import StudySession


def fresh_seed() -> str:
    return secrets.token_hex(8)


class PracticeSession(StudySession):
    """A question is recorded once: at the first mistake or help, or when all of it is right."""

    noun, helps = "practice", True

    def __init__(
        self, app: AppState, records: RecordStore, title: str, kinds: Sequence[QuestionKind]
    ) -> None:
        self._records, self._kinds = records, kinds
        self._skipped: list[QuestionKind] = []
        self._asked = self._draw()
        super().__init__(app, title, [self._asked])

    @property
    def solved(self) -> bool:
        return not self.attempt.open_parts

    @property
    def status(self) -> str:
        skill = self._asked.kind.skill
        named = "" if skill.title in self.title else f"{skill.title}: "
        return f"{named}{percent(self._mastery, 0)} known"

    @property
    def unworked_part(self) -> int | None:
        """The part whose solution Show me continues: one that is begun, open, or else any."""
        attempt = self.attempt
        left = [i for i, part in enumerate(attempt.parts) if attempt.steps[i] < len(part.steps)]
        begun = [i for i in left if attempt.steps[i]]
        return next(iter(begun or attempt.open_parts or left), None)

    def locked(self, part: int) -> bool:
        return part not in self.attempt.open_parts

    def check(self) -> None:
        """Text that is no number is not a mistake. With no answers, the first part asks for one."""
        attempt = self.attempt
        marks, asked = attempt.question.mark(attempt.answers), attempt.open_parts
        for index in [i for i in asked if attempt.answers[i] is not None] or asked[:1]:
            attempt.marks[index] = marks[index]
        if any(mark and mark.answered and not mark.right for mark in attempt.marks):
            self._record(unaided=False)
        elif self.solved:
            self._record(unaided=True)
        self._show_change()

    def hint(self) -> None:
        for index in self.attempt.open_parts[:1]:
            self.attempt.hinted.add(index)
            self._record(unaided=False)
            self._show_change()

    def show_step(self) -> None:
        if (part := self.unworked_part) is not None:
            self.attempt.steps[part] += 1
            self._record(unaided=False)
            self._show_change()

    def forward(self) -> None:
        self._skipped = [] if self._recorded else [*self._skipped, self._asked.kind]
        self._asked = self._draw()
        self.attempts = [self._asked]
        self.go_to(0)

    def _draw(self) -> KindAttempt:
        """Skipping leads to another kind, until all have been skipped."""
        record = self._records.load()
        if len(self._skipped) == len(self._kinds):
            self._skipped = []
        kind = record.next_kind([each for each in self._kinds if each not in self._skipped])
        self._recorded, self._mastery = False, record.mastery(kind.skill)
        return KindAttempt(kind, record.fresh_question(kind, fresh_seed()))

    def _record(self, unaided: bool) -> None:
        if not self._recorded:
            self._recorded, asked = True, self._asked
            self._records.update(lambda record: record.after(asked.kind, asked.question, unaided))
            self._mastery = self._records.load().mastery(asked.kind.skill)

    def _show_change(self) -> None:
        if self.solved and not self.picture.index:
            self.picture.show_attempt(self.attempt, solved=True)
        self.changed.emit()

"""A mock exam: no feedback until it is finished. Its answers are kept until then."""

import msgspec

from engine.practice.exam import ExamResult, mock_exam
from engine.practice.parts import Answer
from gui.lessons.practice_record import RecordStore
from gui.state.app_state import AppState
from gui.state.preferences import prefer, stored_text
from gui.study import practice
from gui.study.attempt import Attempt, KindAttempt
from gui.study.resume import EXAM_KEY
from gui.study.session import StudySession


class ExamDraft(msgspec.Struct):
    """`answers` is keyed by the questions' fingerprints, as a later version may ask others."""

    seed: str
    answers: dict[str, tuple[Answer, ...]] = {}


def unfinished_exam() -> ExamDraft | None:
    try:
        return msgspec.json.decode(stored_text(EXAM_KEY), type=ExamDraft)
    except msgspec.MsgspecError:
        return None


class ExamSession(StudySession):
    noun, finish_text = "exam", "Finish the exam"

    def __init__(self, app: AppState, records: RecordStore, draft: ExamDraft | None) -> None:
        self._records, self._draft = records, draft or ExamDraft(practice.fresh_seed())
        self._questions = mock_exam(self._draft.seed)
        self.result: ExamResult | None = None
        attempts = [KindAttempt(each.kind, each.question) for each in self._questions]
        for each in attempts:
            each.restore(self._draft.answers.get(each.question.fingerprint, ()))
        first = next((index for index, each in enumerate(attempts) if not each.complete), 0)
        super().__init__(app, "Mock exam", attempts, first)
        self.keep()

    @property
    def solved(self) -> bool:
        return self.result is not None

    @property
    def status(self) -> str:
        result = self.result
        return f"{result.score} of {result.out_of} marks" if result else super().status

    def locked(self, part: int) -> bool:
        return self.solved

    def tick(self, attempt: Attempt) -> str:
        if self.result is None:
            return super().tick(attempt)
        right = sum(bool(mark and mark.right) for mark in attempt.marks)
        return f"{right} of {len(attempt.parts)}"

    def keep(self) -> None:
        self._draft.answers[self.attempt.question.fingerprint] = tuple(self.attempt.answers)
        prefer(EXAM_KEY, msgspec.json.encode(self._draft).decode())

    def finish(self) -> ExamResult:
        """Mark it, record it, and show every solution from the first question on."""
        if self.result is None:
            self.result = ExamResult.of(self._questions, [each.answers for each in self.attempts])
            self._records.update(self.result.recorded)
            prefer(EXAM_KEY, "")
            for attempt, marks in zip(self.attempts, self.result.marks, strict=True):
                attempt.marks, attempt.steps = [*marks], [len(p.steps) for p in attempt.parts]
            self.finish_text = "Results"
            self.go_to(0)
        return self.result

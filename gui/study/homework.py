"""Doing a homework. The answers are kept as a hand-in in the user's folder, at every change."""

from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QTimer

from engine.base.errors import InputError, NewerFileError
from engine.lessons.titles import plain_title
from engine.practice import hand_in
from engine.practice.hand_in import HandIn, TaskAnswer, student_key
from engine.practice.homework import Homework, slide_name
from engine.practice.parts import Answer
from gui.state.app_state import AppState
from gui.state.preferences import damaged_name, user_folder
from gui.study.attempt import Attempt, KindAttempt, SlideAttempt
from gui.study.session import StudySession

_AFTER_TYPING_MS = 300


class HomeworkSession(StudySession):
    """It goes on from `earlier`, or else from the draft. Raises InputError for an unusable id."""

    noun, finish_text = "homework", "Save the hand-in…"

    def __init__(
        self, app: AppState, homework: Homework, student: str, name: str, earlier: HandIn | None
    ) -> None:
        self.homework, self.student, self.name = homework, student, name
        digest = sha256(student_key(student).encode()).hexdigest()[:16]
        self._draft = user_folder() / "homework" / f"{homework.identity}-{digest}{hand_in.SUFFIX}"
        self.report = self.fault = ""
        attempts: list[Attempt] = [
            SlideAttempt(slide_name(index), each) for index, each in enumerate(homework.slides)
        ]
        attempts += [KindAttempt(q.kind, q.question, q.name) for q in homework.questions(student)]
        answers = self._drafted() | (earlier.answers if earlier else {})
        for each in attempts:
            each.restore(answers.get(each.name, ()))
        self._unwritten = {each for each in attempts if earlier and each.started}
        first = next((i for i, each in enumerate(attempts) if answers and not each.complete), 0)
        super().__init__(app, plain_title(homework.lesson.title), attempts, first)
        self._writing = QTimer(self, interval=_AFTER_TYPING_MS, singleShot=True)
        self._writing.timeout.connect(self.write_draft)
        self.picture.task_changed.connect(self._keep_task)
        self.picture.ended.connect(self.write_draft)

    @property
    def status(self) -> str:
        return f"{self.student}: {super().status}"

    def keep(self) -> None:
        self._unwritten.add(self.attempt)
        self._writing.start()

    def start_over(self) -> None:
        """Set the present task up again."""
        self.picture.report_task()
        self._keep_task(None)
        self.go_to(self.index)

    def save(self, path: Path) -> None:
        self.picture.report_task()
        answers = {each.name: each.stored() for each in self.attempts if each.started}
        hand_in.save(self.homework.hand_in(self.student, self.name, answers), path)

    def write_draft(self) -> None:
        """Only the changed questions are written, as another window may have answered others."""
        self._writing.stop()
        if not self._unwritten:
            return
        try:
            answers = self._drafted() | {each.name: each.stored() for each in self._unwritten}
            self._draft.parent.mkdir(parents=True, exist_ok=True)
            hand_in.save(self.homework.hand_in(self.student, self.name, answers), self._draft)
        except (InputError, OSError) as error:
            self.fault = f"Your answers are not being kept, so save the hand-in. {error}"
            self.app.notify(self.fault)
        else:
            self.fault, self._unwritten = "", set()

    def _drafted(self) -> dict[str, tuple[Answer | TaskAnswer, ...]]:
        if not self._draft.is_file():
            return {}
        try:
            return hand_in.load(self._draft).answers
        except NewerFileError as error:
            raise InputError(f"Your earlier answers cannot be read. {error}") from None
        except InputError:
            try:
                kept = self._draft.rename(damaged_name(self._draft))
            except OSError as error:
                raise InputError(f"“{self._draft}” cannot be read: {error.strerror}.") from None
            self.report = f"Your earlier answers could not be read. The file is kept as “{kept}”."
            return {}

    def _keep_task(self, scene: TaskAnswer | None) -> None:
        if isinstance(self.attempt, SlideAttempt):
            self.attempt.scene = scene
            self.keep()
            self.changed.emit()

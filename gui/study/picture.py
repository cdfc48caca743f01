"""The picture of the present question: an open lesson that judges and reveals nothing itself."""

from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import Signal

from engine.base.errors import InputError
from engine.base.work import complete
from engine.lessons.changes import apply
from engine.lessons.format import FORMAT, VERSION, Change, Lesson
from engine.practice.hand_in import TaskAnswer
from engine.practice.homework import task_answer
from gui.canvas.paint_context import MODEL_HIDDEN, SNAP
from gui.lessons.open_lesson import OpenLesson
from gui.lessons.progress import LessonProgress
from gui.state.app_state import AppState
from gui.study.attempt import Attempt, SlideAttempt


class QuestionPicture(OpenLesson):
    task_changed = Signal(object)  # the TaskAnswer that the canvas now holds

    browsable = False

    def __init__(self, app: AppState, title: str, first: Attempt) -> None:
        lesson = Lesson(FORMAT, VERSION, title)
        super().__init__(app, lesson, first.slides, LessonProgress(None, 0), built_in=False)
        self._attempt, self._turning = first, True
        self._reported = first.slides[0].opening
        app.document.view_changed.connect(self._keep_hidden)

    @property
    def waiting(self) -> bool:
        return False

    def show_attempt(self, attempt: Attempt, solved: bool) -> None:
        self._attempt, self.slides = attempt, attempt.slides
        self.go_to(int(solved))

    def go_to(
        self, index: int, answered: bool = False, built: int = 0, revealed: bool = False
    ) -> None:
        """Slide 0 is the question, after all its builds, and slide 1 the solution."""
        attempt, self._turning = self._attempt, True
        super().go_to(index, index > 0, len(self.slides[index].slide.builds))
        if attempt.drawn_part is not None:
            self.app.document.set_option(SNAP.name, True)
        if isinstance(attempt, SlideAttempt) and attempt.scene:
            self._show_task(attempt.scene)
        self._reported, self._turning = self._state(), False

    def refresh(self) -> None:
        self.report_task()
        super().refresh()

    def report_task(self) -> None:
        if self.slide.task and not (self._turning or self.app.document.in_gesture):
            state = self._state()
            if not state.has_facts_of(self._reported):
                self._reported = state
                self.task_changed.emit(task_answer(state))

    def end(self) -> None:
        self._turning = True
        super().end()

    def _show_task(self, answer: TaskAnswer) -> None:
        change = Change(snapshot=answer.scene, probe=answer.probe, node=answer.node)
        asked = self._prepared_state()
        with suppress(InputError):  # a damaged scene leaves the task as it was set
            state = complete(apply(change, None))
            self._show(replace(state, tool=asked.tool, in_hand=asked.in_hand), keep_pen=False)
            self.refresh()

    def _keep_hidden(self) -> None:
        """The keys that show the model would give the answer away."""
        document, name = self.app.document, MODEL_HIDDEN.name
        hides = not self._turning and self._hiding_options().get(name)
        if hides and name not in self.slide.controls and not document.option(MODEL_HIDDEN):
            document.set_option(name, True)
            self.app.notify("The model stays hidden until the solution.")

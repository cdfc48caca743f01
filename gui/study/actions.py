"""The commands for studying, and the first screen's offer. The rest is imported on first use."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from gui.lessons.actions import LessonActions
from gui.state.app_state import AppState, Remedy
from gui.state.preferences import stored_text
from gui.study.resume import EXAM_KEY, Bookmark, bookmark, has_studied, set_bookmark
from gui.widgets.actions import action
from gui.workspace.view_commands import ViewCommands
from gui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from engine.lessons.format import Lesson
    from engine.lessons.preparation import PreparedSlide
    from engine.practice.question import QuestionKind
    from gui.study.launcher import StudyLauncher

_WELCOME = "Click to add a point. Watch the boundary bend."


class StudyActions(QObject):
    def __init__(self, app: AppState, window: QWidget, lessons: LessonActions) -> None:
        super().__init__(window)
        self._app, self._window, self._lessons = app, window, lessons
        make = partial(action, window)
        practice = "Questions with new numbers each time, your skills, and a mock exam."
        marking = "Mark a folder of hand-ins, and save the marks."
        self.actions = [
            make("Practice…", self._show_skills, ("Ctrl+Shift+L",), practice),
            make("Mark homework…", self._mark, help=marking),
        ]
        lessons.practice_requested.connect(self._show_skills)
        lessons.practice_chosen.connect(self._practise)
        lessons.homework_opened.connect(self._open_homework)
        lessons.course_lesson_opened.connect(self._remember)
        lessons.course_lesson_finished.connect(self._forget)

    @cached_property
    def launcher(self) -> "StudyLauncher":
        from gui.study.launcher import StudyLauncher

        return StudyLauncher(self._app, self._window, self._lessons)

    def make_view(self, commands: ViewCommands) -> Workspace | None:
        """The window's content while there is a question to answer."""
        return self.launcher.make_view(commands) if "launcher" in vars(self) else None

    def may_close(self) -> bool:
        return "launcher" not in vars(self) or self.launcher.may_close()

    def welcome(self) -> None:
        """The first sentence. It offers the course to someone who has not begun it."""
        offer = Remedy("Or start lesson 1", self._open_first_lesson, stays=True)
        self._app.notify(_WELCOME, None if has_studied() else offer)

    def offer_to_resume(self) -> None:
        if (place := bookmark()) is None:
            return
        if place.path and Path(place.path).is_file():
            resume = partial(self._lessons.open_file, place.path)
        elif not place.path and stored_text(EXAM_KEY):
            resume = partial(self._continue_exam)
        else:
            return
        self._app.notify(f"You were in {place.title}.", Remedy("Resume", resume, stays=True))

    def _open_first_lesson(self) -> None:
        from engine.lessons.lesson_file import built_in

        numbered = (path for path in built_in() if path.name.startswith("01-"))
        self._lessons.open_file(next(numbered))

    def _continue_exam(self) -> None:
        self.launcher.examine(unfinished=True)

    def _remember(self, path: Path, title: str) -> None:
        set_bookmark(Bookmark(f"the lesson “{title}”", str(path)))

    def _forget(self) -> None:
        set_bookmark(None)

    def _show_skills(self) -> None:
        self.launcher.skills.bring_to_front()

    def _practise(self, title: str, kinds: list["QuestionKind"]) -> None:
        self.launcher.practise(title, kinds)

    def _open_homework(
        self, path: Path, lesson: "Lesson", slides: tuple["PreparedSlide", ...]
    ) -> None:
        self.launcher.open_homework(path, lesson, slides)

    def _mark(self) -> None:
        from gui.study.marking import MarkingDialog

        MarkingDialog(self._window, self._app.theme)

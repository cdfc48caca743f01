"""Starts and finishes practice, mock exams and homework."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from engine.base.errors import InputError
from engine.base.sentence import counted
from engine.lessons.format import Lesson
from engine.lessons.preparation import PreparedSlide
from engine.practice.hand_in import SUFFIX, HandIn
from engine.practice.homework import Homework
from engine.practice.question import QuestionKind
from gui.lessons.actions import LessonActions
from gui.lessons.practice_record import RecordStore
from gui.state.app_state import AppState
from gui.study.exam import ExamSession, unfinished_exam
from gui.study.exam_report import ExamReport
from gui.study.homework import HomeworkSession
from gui.study.practice import PracticeSession
from gui.study.resume import Bookmark, set_bookmark
from gui.study.session import StudySession
from gui.study.skill_list import SkillList
from gui.study.student_dialog import FILTER, StudentDialog
from gui.study.view import StudyView
from gui.widgets.dialogs import Answer, ask, choose_file
from gui.workspace.view_commands import ViewCommands


class StudyLauncher(QObject):
    def __init__(self, app: AppState, window: QWidget, lessons: LessonActions) -> None:
        super().__init__(window)
        self._app, self._window, self._lessons = app, window, lessons
        self.report: ExamReport | None = None
        self.records = RecordStore(app)
        self.skills = SkillList(app, window, self.records)
        self.skills.practice_chosen.connect(self.practise)
        self.skills.exam_chosen.connect(self.examine)
        self._folder, self._quit_anyway = Path(), False

    @property
    def session(self) -> StudySession | None:
        opened = self._lessons.loader.opened
        return opened.findChild(StudySession) if opened else None

    def practise(self, title: str, kinds: Sequence[QuestionKind]) -> None:
        self._show(PracticeSession(self._app, self.records, f"Practice: {title}", kinds))

    def examine(self, unfinished: bool) -> None:
        self._show(ExamSession(self._app, self.records, unfinished_exam() if unfinished else None))
        set_bookmark(Bookmark("the mock exam"))

    def open_homework(self, path: Path, lesson: Lesson, slides: tuple[PreparedSlide, ...]) -> None:
        try:
            homework = Homework.of(lesson, slides)
        except InputError as error:
            self._app.notify(f"“{path.name}” cannot be opened. {error}")
        else:
            begin = partial(self._begin_homework, path, homework)
            StudentDialog(self._window, self._app.theme, homework, path.parent, begin)

    def make_view(self, commands: ViewCommands) -> StudyView | None:
        if self.session is None:
            return None
        view = StudyView(self.session, commands)
        view.bar.skills_requested.connect(self.skills.bring_to_front)
        view.bar.glossary_requested.connect(self._lessons.glossary.browse)
        view.bar.leave_requested.connect(self._leave)
        view.card.term_chosen.connect(self._lessons.glossary.define)
        return view

    def may_close(self) -> bool:
        return self._quit_anyway or self._answers_are_kept(self._quit)

    def _answers_are_kept(self, anyway: Callable[[], object]) -> bool:
        """If a homework's draft cannot be written, asks whether to go on with `anyway`."""
        session = self.session
        if not isinstance(session, HomeworkSession):
            return True
        session.picture.report_task()
        session.write_draft()
        if session.fault:
            answers: list[Answer] = [
                ("Leave anyway", "Lose what is not in a hand-in.", anyway),
                ("Cancel", "Go back to the questions.", None),
            ]
            ask(self._window, self._app.theme, session.fault, answers)
        return not session.fault

    def _quit(self) -> None:
        self._quit_anyway = True
        self._window.close()

    def _leave(self) -> None:
        if self._answers_are_kept(self._lessons.loader.leave):
            self._lessons.loader.leave()

    def _begin_homework(
        self, path: Path, homework: Homework, student: str, name: str, earlier: HandIn | None
    ) -> None:
        if isinstance(self.session, HomeworkSession):
            self.session.write_draft()
        session = HomeworkSession(self._app, homework, student, name, earlier)
        self._show(session)
        self._folder = path.parent
        set_bookmark(Bookmark(f"the homework “{session.title}”", str(path)))
        self._app.notify(session.report)

    def _show(self, session: StudySession) -> None:
        session.picture.ended.connect(self._end)
        session.finish_requested.connect(self._ask_to_finish)
        self._lessons.loader.show(session.picture)

    def _end(self) -> None:
        if self.report is not None:
            self.report.hide()
            self.report.deleteLater()
            self.report = None

    def _ask_to_finish(self) -> None:
        session = self.session
        assert session is not None
        session.picture.report_task()
        blank = 0 if session.solved else sum(not each.complete for each in session.attempts)
        if not blank:
            self._finish()
            return
        verb = "Finish" if isinstance(session, ExamSession) else "Save"
        answers: list[Answer] = [
            (f"{verb} anyway", "A missing answer gets no mark.", self._finish),
            ("Go back", "Keep working.", None),
        ]
        text = f"You have not fully answered {counted(blank, 'question')}."
        ask(self._window, self._app.theme, text, answers)

    def _finish(self) -> None:
        session = self.session
        if isinstance(session, HomeworkSession):
            name = re.sub(r"[^\w-]+", " ", f"{session.title[:40]} {session.student[:40]}").strip()
            start, save = self._folder / (name + SUFFIX), partial(self._hand_in, session)
            choose_file(self._window, self._app.theme, start, [FILTER], save, saving=True)
        elif isinstance(session, ExamSession):
            if self.report is None:
                self.report = ExamReport(self._app, self._window, session.finish())
                self.report.practice_chosen.connect(self.practise)
                self.report.lesson_chosen.connect(self._lessons.open_file)
                set_bookmark(None)
            self.report.bring_to_front()

    def _hand_in(self, session: HomeworkSession, path: Path) -> None:
        try:
            session.save(path)
        except InputError as error:
            self._app.notify(f"The hand-in was not saved. {error}")
        else:
            self._folder = path.parent
            set_bookmark(None)
            self._app.notify(f"Saved as “{path.name}”. Send this file to your teacher.")

"""Handing out from the window: the PDF, which a second process draws, and a copy for students."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec
from PySide6.QtWidgets import QWidget

from engine.base.work import Work, complete
from engine.files.atomic import write_atomically
from engine.lessons import lesson_file
from engine.lessons.format import SUFFIX, Lesson
from engine.lessons.preparation import prepare_slides
from engine.lessons.titles import plain_title
from gui.export.destination import ExportPathChooser
from gui.export.request import HANDOUT, draw_in_worker
from gui.export.task import ExportTask
from gui.export.worker import report_progress
from gui.state.app_state import AppState
from gui.storage.io_queue import in_thread
from gui.workspace.view_commands import ViewCommands


class HandoutExport:
    """`new_task` makes a task with a text, which shows its progress and Cancel."""

    def __init__(
        self, window: QWidget, app: AppState, new_task: Callable[[str], ExportTask]
    ) -> None:
        self._paths, self._new_task = ExportPathChooser(window, app), new_task

    def ask_for_pdf(self, lesson: Lesson, answers: bool) -> None:
        write = partial(self.write_pdf, lesson, answers)
        what = "answers" if answers else "handout"
        self._paths.ask(what, (".pdf",), write, plain_title(lesson.title))

    def ask_for_copy(self, lesson: Lesson) -> None:
        write = partial(self.write_copy, lesson)
        self._paths.ask("for-students", (SUFFIX,), write, plain_title(lesson.title))

    def write_pdf(self, lesson: Lesson, answers: bool, path: Path) -> None:
        task = self._new_task(f"Drawing “{path.name}”…")

        def work() -> Work[str]:
            request = partial(msgspec.json.encode, (lesson.for_students(), answers))
            files = {HANDOUT: (yield from in_thread(request))}
            contents = yield from draw_in_worker(files, partial(task.progress.count, noun="page"))
            yield from in_thread(partial(write_atomically, path, contents))
            return f"Saved “{path.name}”."

        task.start(work())

    def write_copy(self, lesson: Lesson, path: Path) -> None:
        def work() -> Work[str]:
            yield from in_thread(partial(lesson_file.save, lesson.for_students(), path))
            return f"Saved “{path.name}”, without your private notes."

        self._new_task(f"Writing “{path.name}”…").start(work())


def draw_requested(request: bytes, commands: ViewCommands) -> bytes:
    """The second process's side of `write_pdf`."""
    from gui.lecture.handout import encode_handout

    lesson, answers = msgspec.json.decode(request, type=tuple[Lesson, bool])
    slides = complete(prepare_slides(lesson))
    return encode_handout(lesson, slides, answers, commands, report_progress)

"""Opening a lesson, and restoring the user's own work when it is left."""

import os
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from engine.base.work import Work, complete
from engine.lessons import lesson_file
from engine.lessons.format import SUFFIX, Lesson
from engine.lessons.markup import Paragraph
from engine.lessons.preparation import PreparedSlide, paragraphs_of, prepare_slides
from engine.lessons.titles import plain_title, title_spans
from gui.lessons.formula import outline, slow_formulas
from gui.lessons.formulas_ahead import FormulasAhead
from gui.lessons.name_check import check_names
from gui.lessons.open_lesson import OpenLesson
from gui.lessons.progress import LessonProgress
from gui.lessons.progress_job import ProgressJob
from gui.state.app_state import AppState
from gui.storage import recent
from gui.storage.io_queue import in_thread

FILTER = f"Lessons and decks (*{SUFFIX})"
_BLOCKING = 0.3  # seconds that preparing a lesson may block the GUI thread


class LessonLoader(QObject):
    beginning = Signal()  # a lesson is ready, and about to take over the document
    view_changed = Signal()
    course_lesson_opened = Signal(object, str)  # its Path and title
    homework_opened = Signal(object, object, object)  # its Path, Lesson and prepared slides

    def __init__(self, app: AppState, parent: QWidget) -> None:
        super().__init__(parent)
        self._app, self._parent = app, parent
        self.opened: OpenLesson | None = None
        self.preparing = ProgressJob(self, self._app, lambda: self._status)
        self.preparing.failed.connect(self._refuse)
        if application := QCoreApplication.instance():  # Python waits for the worker at exit
            application.aboutToQuit.connect(self.preparing.cancel)
        self._name = self._status = ""
        self._before_lesson = ("", 0, False)  # the tool, the class, and whether it was playing
        self._app.document.returned.connect(self._end)

    def ask_what_to_open(self) -> None:
        if name := QFileDialog.getOpenFileName(
            self._parent, "Open a lesson", str(recent.folder()), FILTER
        )[0]:
            self.open_file(Path(name))

    def open_file(self, path: Path) -> None:
        self._prepare(path.name, partial(lesson_file.load, path), partial(self._resume, path))

    def open(self, lesson: Lesson, index: int = 0) -> None:
        progress = LessonProgress(None, len(lesson.slides))
        begin = partial(self._begin, progress=progress, index=index)
        self._prepare(plain_title(lesson.title), lambda: lesson, begin)

    def show(self, opened: OpenLesson, index: int = 0) -> None:
        """In place of the user's own work, or of the lesson that is open."""
        self.beginning.emit()
        app = self._app
        if self.opened is None:
            self._before_lesson = app.selection.tool, app.selection.label, app.player.playing
        else:
            self.opened.end()
        self.opened = opened
        opened.off_script_changed.connect(self.view_changed)
        opened.go_to(index)
        self.view_changed.emit()

    def leave(self) -> None:
        playing = self._before_lesson[2]
        self._app.player.pause()
        self._app.document.bring_back()
        if playing:
            self._app.player.play()

    def forget_course_progress(self) -> None:
        if self.opened is not None and self.opened.built_in:
            self.opened.progress.forget()

    def _prepare(
        self,
        name: str,
        load: Callable[[], Lesson],
        begin: Callable[[Lesson, tuple[PreparedSlide, ...]], None],
    ) -> None:
        self._name, self._status = name, f"Reading “{name}”"
        work = in_thread(partial(complete, self._preparing(load)))
        self.preparing.start(work, lambda prepared: begin(*prepared), _BLOCKING)

    def _preparing(
        self, load: Callable[[], Lesson]
    ) -> Work[tuple[Lesson, tuple[PreparedSlide, ...]]]:
        """Runs on a worker thread."""
        lesson = load()

        def report(index: int, doing: str = "Preparing") -> None:
            self._status = f"{doing} slide {index + 1} of {len(lesson.slides)}"

        only_kinds = lesson.homework and not lesson.slides
        slides = () if only_kinds else (yield from prepare_slides(lesson, report))
        check_names(slides)
        for formula in slow_formulas([Paragraph(title_spans(lesson.title))]):
            outline(*formula)
        for index, prepared in enumerate(slides):
            report(index, "Typesetting")
            for formula in slow_formulas(paragraphs_of(prepared)):
                outline(*formula)
                yield
            yield
        return lesson, slides

    def _resume(self, path: Path, lesson: Lesson, slides: tuple[PreparedSlide, ...]) -> None:
        """Progress is stored by a built-in lesson's name, or by a file's path and title."""
        path = path.resolve()
        if lesson.homework is not None:
            self.homework_opened.emit(path, lesson, slides)
            return
        built_in = path in lesson_file.built_in()
        digest = sha256(os.fsencode(path) + lesson.title.encode()).hexdigest()
        if built_in:
            progress = LessonProgress.of_built_in(path.stem, lesson)
        else:
            progress = LessonProgress(f"file-{digest[:20]}", len(slides))
        self._begin(lesson, slides, progress, 0 if progress.complete else progress.last, built_in)
        if built_in:
            self.course_lesson_opened.emit(path, plain_title(lesson.title))

    def _begin(
        self,
        lesson: Lesson,
        slides: tuple[PreparedSlide, ...],
        progress: LessonProgress,
        index: int,
        built_in: bool = False,
    ) -> None:
        opened = OpenLesson(self._app, lesson, slides, progress, built_in)
        FormulasAhead(opened)
        self.show(opened, index)

    def _end(self) -> None:
        if self.opened is None:
            return
        self.opened.end()
        self.opened = None
        selection, (tool, label, _) = self._app.selection, self._before_lesson
        self._app.player.pause()
        selection.forget()
        self.view_changed.emit()
        selection.take_tool(tool)
        selection.take_class(label)

    def _refuse(self, cause: str) -> None:
        self._app.notify(f"“{self._name}” cannot be opened. {cause}")

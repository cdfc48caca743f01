"""Opening a lesson and leaving it, with the user's own work kept aside meanwhile."""

import os
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from engine.learning import Work
from engine.lessons import lesson_file
from engine.lessons.format import SUFFIX, Lesson
from engine.lessons.markup import Paragraph
from engine.lessons.staging import Staged, paragraphs_of, stage
from engine.lessons.titles import plain_title, title_spans
from gui.files.io_queue import in_thread
from gui.teaching.classroom import Classroom
from gui.teaching.formula import outline, slow_formulas
from gui.teaching.progress import Progress
from gui.teaching.progress_job import ProgressJob
from gui.teaching.sitting import Sitting
from gui.teaching.vetting import vet

if TYPE_CHECKING:
    from gui.window import Window

FILTER = f"Lessons and decks (*{SUFFIX})"
_BLOCKING = 0.3  # seconds before the window is given back while a lesson is prepared
_SLICE = 0.1  # seconds
T = TypeVar("T")


class School(QObject):
    room_changed = Signal()

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._lab = window, window.lab
        self.sitting: Sitting | None = None
        self.preparing = ProgressJob(self, self._lab, lambda: self._status)
        self.preparing.failed.connect(self._refuse)
        self._name = self._status = ""
        self._own_hand = ("", 0, False)  # the tool, the class, and whether it was playing
        self._lab.document.returned.connect(self._end)

    def ask_what_to_open(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window, "Open a lesson", "", FILTER)[0]:
            self.open_file(Path(name))

    def open_file(self, path: Path) -> None:
        self._prepare(path.name, partial(lesson_file.load, path), partial(self._resume, path))

    def open(self, lesson: Lesson, index: int = 0) -> None:
        progress = Progress(None, len(lesson.slides))
        begin = partial(self._begin, progress=progress, index=index)
        self._prepare(plain_title(lesson.title), lambda: lesson, begin)

    def leave(self) -> None:
        playing = self._own_hand[2]
        self._lab.player.pause()
        self._lab.document.bring_back()
        if playing:
            self._lab.player.play()

    def make_room(self) -> Classroom | None:
        return Classroom(self.sitting, self._window) if self.sitting else None

    def turn(self, direction: int) -> bool:
        if self.sitting is not None:
            self.sitting.turn(direction)
        return self.sitting is not None

    def _prepare(
        self,
        name: str,
        load: Callable[[], Lesson],
        begin: Callable[[Lesson, tuple[Staged, ...]], None],
    ) -> None:
        self._name, self._status = name, f"Reading “{name}”"
        work = _in_background(self._preparing(load))
        self.preparing.start(work, lambda prepared: begin(*prepared), _BLOCKING)

    def _preparing(self, load: Callable[[], Lesson]) -> Work[tuple[Lesson, tuple[Staged, ...]]]:
        """Runs on a worker thread."""
        lesson = load()

        def report(index: int, doing: str = "Preparing") -> None:
            self._status = f"{doing} slide {index + 1} of {len(lesson.slides)}"

        yield
        slides = yield from stage(lesson, report)
        vet(slides)
        for formula in slow_formulas([Paragraph(title_spans(lesson.title))]):
            outline(*formula)
        for index, staged in enumerate(slides):
            report(index, "Typesetting")
            for formula in slow_formulas(paragraphs_of(staged)):
                outline(*formula)
                yield
            yield
        return lesson, slides

    def _resume(self, path: Path, lesson: Lesson, slides: tuple[Staged, ...]) -> None:
        """Progress is stored by a built-in lesson's name, or by a file's path and title."""
        path = path.resolve()
        built_in = path in lesson_file.built_in()
        digest = sha256(os.fsencode(path) + lesson.title.encode()).hexdigest()
        progress = Progress(path.stem if built_in else f"file-{digest[:20]}", len(slides))
        self._begin(lesson, slides, progress, 0 if progress.complete else progress.last, built_in)

    def _begin(
        self,
        lesson: Lesson,
        slides: tuple[Staged, ...],
        progress: Progress,
        index: int,
        built_in: bool = False,
    ) -> None:
        lab = self._lab
        if self.sitting is None:
            self._own_hand = lab.links.tool, lab.links.label, lab.player.playing
        else:
            self.sitting.end()
        self.sitting = Sitting(lab, lesson, slides, progress, built_in)
        self.sitting.go_to(index)
        self.room_changed.emit()

    def _end(self) -> None:
        if self.sitting is None:
            return
        self.sitting.end()
        self.sitting = None
        links, (tool, label, _) = self._lab.links, self._own_hand
        self._lab.player.pause()
        links.forget()
        self.room_changed.emit()
        links.take_tool(tool)
        links.take_class(label)

    def _refuse(self, cause: str) -> None:
        self._lab.notify(f"“{self._name}” cannot be opened. {cause}")


def _in_background(work: Work[T]) -> Work[T]:
    """Advance `work` on a worker thread a slice at a time, so that cancelling soon stops it."""

    def advance() -> list[T]:
        deadline = perf_counter() + _SLICE
        try:
            while perf_counter() < deadline:
                next(work)
        except StopIteration as end:
            return [end.value]
        return []

    while not (results := (yield from in_thread(advance))):
        pass
    return results[0]

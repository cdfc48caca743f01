"""Opening a lesson and leaving it, with the user's own work kept aside meanwhile."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from engine.errors import InputError
from engine.learning import Work
from engine.lessons import lesson_file
from engine.lessons.format import SUFFIX, Lesson
from engine.lessons.staging import Staged, stage
from gui.jobs import Job
from gui.lab import Remedy
from gui.teaching.classroom import Classroom
from gui.teaching.progress import Progress
from gui.teaching.sitting import Sitting
from gui.teaching.vetting import vet

if TYPE_CHECKING:
    from gui.window import Window

FILTER = f"Lessons and decks (*{SUFFIX})"
_PATIENCE = 0.5  # seconds


class School(QObject):
    room_changed = Signal()

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._lab = window, window.lab
        self.sitting: Sitting | None = None
        self.preparing = Job(self)
        self.preparing.failed.connect(self._refuse)
        self._name = ""
        self._own_hand = ("", 0, False)  # the tool, the class, and whether it was playing
        self._lab.document.returned.connect(self._end)

    def ask_what_to_open(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window, "Open a lesson", "", FILTER)[0]:
            self.open_file(Path(name))

    def open_file(self, path: Path) -> None:
        self._name = path.name
        try:
            lesson = lesson_file.load(path)
        except InputError as error:
            self._refuse(str(error))
            return
        remembered = path.stem if path.resolve() in lesson_file.built_in() else None
        progress = Progress(remembered, len(lesson.slides))
        self._prepare(lesson, progress, 0 if progress.complete else progress.last)

    def open(self, lesson: Lesson, index: int = 0) -> None:
        self._name = lesson.title
        self._prepare(lesson, Progress(None, len(lesson.slides)), index)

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

    def _prepare(self, lesson: Lesson, progress: Progress, index: int) -> None:
        self.preparing.start(
            _vetted(lesson), partial(self._begin, lesson, progress, index), _PATIENCE
        )
        if self.preparing.busy:
            self._lab.notify("Preparing the slides…", Remedy("Cancel", self.preparing.cancel))

    def _begin(
        self, lesson: Lesson, progress: Progress, index: int, slides: tuple[Staged, ...]
    ) -> None:
        lab = self._lab
        if self.sitting is None:
            self._own_hand = lab.links.tool, lab.links.label, lab.player.playing
        else:
            self.sitting.end()
        self.sitting = Sitting(lab, lesson, slides, progress)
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


def _vetted(lesson: Lesson) -> Work[tuple[Staged, ...]]:
    slides = yield from stage(lesson)
    vet(slides)
    return slides

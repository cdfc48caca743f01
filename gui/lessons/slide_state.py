"""The open slide of a lesson as plain values, so that the export worker can show it too."""

from dataclasses import dataclass

import msgspec

from engine.lessons.format import Lesson
from engine.training.snapshot import Snapshot
from gui.lessons.lesson_loader import LessonLoader
from gui.lessons.open_lesson import OpenLesson


@dataclass(frozen=True)
class SlideState:
    lesson: Lesson
    index: int
    answered: bool
    earned: bool
    hint: str
    tried: list[int]
    typed: str
    notes_presented: bool
    built: int

    @classmethod
    def of(cls, opened: OpenLesson) -> "SlideState":
        answer = opened.answered, opened.earned, opened.hint, [*opened.tried], opened.typed
        return cls(opened.lesson, opened.index, *answer, opened.notes_presented, opened.built)


def restore_slide(loader: LessonLoader, encoded: bytes, snapshot: Snapshot) -> None:
    """Open the slide of a `SlideState` in JSON, with `snapshot` as its picture."""
    state = msgspec.json.decode(encoded, type=SlideState)
    loader.open(state.lesson, state.index)
    loader.preparing.wait()
    opened = loader.opened
    assert opened is not None
    opened.go_to(state.index, state.answered, state.built)
    opened.earned, opened.hint, opened.tried = state.earned, state.hint, state.tried
    opened.typed, opened.notes_presented = state.typed, state.notes_presented
    opened.app.player.pause()
    opened.app.document.visit(snapshot)
    opened.slide_changed.emit()

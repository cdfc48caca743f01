"""The open slide of a lesson as plain values, so that the export worker can show it too."""

from dataclasses import dataclass

import msgspec

from engine.lessons.format import Lesson
from engine.snapshot import Snapshot
from gui.teaching.school import School
from gui.teaching.sitting import Sitting


@dataclass(frozen=True)
class SlideState:
    lesson: Lesson
    index: int
    answered: bool
    earned: bool
    hint: str
    tried: list[int]
    typed: str
    notes_on_stage: bool

    @classmethod
    def of(cls, sitting: Sitting) -> "SlideState":
        answer = sitting.answered, sitting.earned, sitting.hint, [*sitting.tried], sitting.typed
        return cls(sitting.lesson, sitting.index, *answer, sitting.notes_on_stage)


def restore_slide(school: School, encoded: bytes, snapshot: Snapshot) -> None:
    """Open the slide of a `SlideState` in JSON, with `snapshot` as its picture."""
    state = msgspec.json.decode(encoded, type=SlideState)
    school.open(state.lesson, state.index)
    school.preparing.wait()
    sitting = school.sitting
    assert sitting is not None
    sitting.go_to(state.index, state.answered)
    sitting.earned, sitting.hint, sitting.tried = state.earned, state.hint, state.tried
    sitting.typed, sitting.notes_on_stage = state.typed, state.notes_on_stage
    sitting.lab.player.pause()
    sitting.lab.document.visit(snapshot)
    sitting.turned.emit()

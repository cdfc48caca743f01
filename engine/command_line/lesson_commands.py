"""The commands that take a lesson or a deck."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..base.errors import InputError
from ..base.sentence import counted
from ..base.work import complete
from ..files.atomic import write_atomically
from ..lessons import lesson_file
from ..lessons.checking import Finding, check_slides
from ..lessons.format import Lesson
from ..lessons.preparation import PreparedSlide, prepare_slides
from ..practice.homework import kinds_and_counts
from . import FAULTY, DrawHandout
from .flags import Flags
from .progress import set_status, showing_progress
from .terminal import show


def check(flags: Flags) -> int:
    """Print the findings, and give the exit status."""
    with showing_progress(), naming(flags["lesson"]):
        lesson, slides = _prepared(flags["lesson"])
        set_status("Checking")
        findings = complete(check_slides(slides))
    show((_as_json if "json" in flags else _as_text)(lesson, findings))
    return 0 if all(each.warning for each in findings) else FAULTY


def handout(flags: Flags, draw: DrawHandout) -> int:
    with showing_progress():
        with naming(flags["lesson"]):
            lesson, slides = _prepared(flags["lesson"])
            if not slides:
                raise InputError("It has no slides.")
            contents = draw(lesson, slides, "answers" in flags)
        write_atomically(flags["output"], contents)
    return 0


@contextmanager
def naming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"“{path.name}” cannot be opened. {error}") from error


def _prepared(path: Path) -> tuple[Lesson, tuple[PreparedSlide, ...]]:
    set_status("Reading")
    lesson = lesson_file.load(path).for_students()

    def report(index: int) -> None:
        set_status(f"Preparing slide {index + 1} of {len(lesson.slides)}")

    if kinds_and_counts(lesson) and not lesson.slides:
        return lesson, ()
    return lesson, complete(prepare_slides(lesson, report))


def _as_text(lesson: Lesson, findings: list[Finding]) -> str:
    lines = [f"Warning: {each}" if each.warning else str(each) for each in findings]
    faults = sum(not each.warning for each in findings)
    verdict = counted(faults, "fault") if faults else "every claim, solution and wrong turn holds"
    return "\n".join([*lines, f"{counted(len(lesson.slides), 'slide')}: {verdict}."])


def _as_json(lesson: Lesson, findings: list[Finding]) -> str:
    def listed(warning: bool) -> list[dict[str, object]]:
        return [
            {"slide": f.index + 1, "title": f.title, "field": f.field, "message": f.message}
            for f in findings
            if f.warning == warning
        ]

    faults, warnings = listed(False), listed(True)
    summary = {"title": lesson.title, "slides": len(lesson.slides), "ok": not faults}
    return json.dumps(summary | {"faults": faults, "warnings": warnings}, indent=2)

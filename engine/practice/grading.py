"""Marking a class's hand-ins."""

import csv
import io
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..base.errors import InputError
from ..base.sentence import one_line
from ..base.work import Work
from ..files.tables.protection import protect
from . import hand_in
from .hand_in import HandIn, student_key
from .homework import Homework, QuestionMarks

MOST_FILES = 10_000


@dataclass(frozen=True)
class StudentMarks:
    path: Path
    hand_in: HandIn
    questions: Sequence[QuestionMarks]

    @property
    def score(self) -> int:
        return sum(sum(each.right) for each in self.questions)

    @property
    def out_of(self) -> int:
        return sum(len(each.right) for each in self.questions)


@dataclass(frozen=True)
class UnmarkedFile:
    path: Path
    reason: str

    def __str__(self) -> str:
        return f"“{self.path}” was not marked. {self.reason}"


@dataclass(frozen=True)
class QuestionOutcome:
    """`missed` students lost a mark on it. `share` is that of its marks that the class earned."""

    name: str
    topic: str
    missed: int
    share: float


@dataclass(frozen=True)
class ClassMarks:
    """`students` are in the order of their ids."""

    students: Sequence[StudentMarks]
    unmarked: Sequence[UnmarkedFile]

    @property
    def outcomes(self) -> list[QuestionOutcome]:
        """Every question, the one that most students missed first."""
        found = []
        for same in zip(*(student.questions for student in self.students), strict=True):
            parts = [right for each in same for right in each.right]
            missed = sum(not all(each.right) for each in same)
            found.append(
                QuestionOutcome(same[0].name, same[0].topic, missed, sum(parts) / len(parts))
            )
        return sorted(found, key=lambda each: (-each.missed, each.share))

    def as_csv(self) -> bytes:
        """A row for each student. No id or name can be taken for a formula, or lose a zero."""
        text = io.StringIO()
        writer = csv.writer(text)
        asked = self.students[0].questions if self.students else ()
        writer.writerow(["id", "name", "mark", "out of", *(each.name for each in asked), "file"])
        for student in self.students:
            who = map(_as_text, (student.hand_in.student, student.hand_in.name))
            marks = (sum(each.right) for each in student.questions)
            writer.writerow(
                [*who, student.score, student.out_of, *marks, _as_text(student.path.name)]
            )
        return text.getvalue().encode("utf-8-sig", "replace")


def _as_text(name: str) -> str:
    return name and protect(one_line(name) or " ")


def hand_in_files(paths: Iterable[Path], besides: Collection[Path] = ()) -> list[Path]:
    """The files, and all those in and below the folders but for hidden ones and `besides`."""
    skipped = {path.resolve() for path in besides}
    found: list[Path] = []
    for path in paths:
        for each in _files_below(path) if path.is_dir() else [path]:
            if each.resolve() not in skipped:
                found.append(each)
            if len(found) > MOST_FILES:
                raise InputError(f"At most {MOST_FILES:,} hand-ins are marked at a time.")
    return sorted(found)


def _files_below(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if not hidden and not path.is_dir():
            yield path


def grade(homework: Homework, files: Iterable[Path]) -> Work[ClassMarks]:
    """Of several hand-ins with one id, the one that was saved last is marked."""
    by_student: dict[str, list[StudentMarks]] = {}
    unmarked = []
    for path in files:
        try:
            given = hand_in.load(path)
            marks = StudentMarks(path, given, (yield from homework.mark(given)))
            by_student.setdefault(student_key(given.student), []).append(marks)
        except InputError as error:
            unmarked.append(UnmarkedFile(path, str(error)))
        yield
    students = []
    for _, same in sorted(by_student.items()):
        latest, *others = sorted(same, key=lambda each: each.hand_in.saved, reverse=True)
        students.append(latest)
        unmarked += [UnmarkedFile(other.path, _duplicate(other, latest)) for other in others]
    return ClassMarks(students, sorted(unmarked, key=lambda each: each.path))


def _duplicate(other: StudentMarks, marked: StudentMarks) -> str:
    same = other.hand_in.answers == marked.hand_in.answers
    return (
        f"It is a duplicate: “{marked.path}” has the same id, {marked.hand_in.student}, and was "
        + ("marked. The answers are the same." if same else "marked instead. The answers differ.")
    )

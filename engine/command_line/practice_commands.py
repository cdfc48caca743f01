"""The commands that write questions and mark homework."""

import json

from ..base.errors import InputError
from ..base.sentence import counted, percent
from ..base.text_table import table
from ..base.work import complete
from ..files.atomic import write_atomically
from ..lessons import lesson_file
from ..practice import grading
from ..practice.catalogue import KINDS, kind_named
from ..practice.homework import Homework
from ..practice.plain import as_json
from ..practice.sheet import sheet
from . import DrawSheet
from .flags import Flags
from .lesson_commands import naming
from .progress import set_status, showing_progress
from .terminal import show, tell

MOST_PRINTED, MOST_IN_A_FILE = 20_000, 1000


def questions(flags: Flags, draw: DrawSheet | None) -> int:
    kinds = [kind_named(name) for name in dict.fromkeys(flags["kinds"] or KINDS)]
    if "list" in flags:
        width = max(len(kind.name) for kind in kinds)
        show("\n".join(f"{kind.name:{width}}  {kind.title}" for kind in kinds))
        return 0
    total, most = flags["count"] * len(kinds), MOST_PRINTED if "json" in flags else MOST_IN_A_FILE
    if total > most:
        raise InputError(f"That is {total:,} questions, and the limit is {most:,}. Lower --count.")
    with showing_progress():
        set_status("Making the questions")
        made = sheet(((kind, flags["count"]) for kind in kinds), flags["seed"])
        if "output" in flags:
            assert draw is not None
            suffix = flags["output"].suffix.lower()
            write_atomically(flags["output"], draw(made, suffix, flags["seed"], "answers" in flags))
            return 0
        text = json.dumps([as_json(each) for each in made], indent=2, allow_nan=False)
    show(text)
    return 0


def grade(flags: Flags) -> int:
    """Names each file that is not marked. It is bad input only if none is marked."""
    with showing_progress():
        set_status("Reading")
        with naming(flags["homework"]):
            homework = complete(Homework.prepare(lesson_file.load(flags["homework"])))
        files = grading.hand_in_files(flags["hand_ins"], (flags["homework"], flags["output"]))
        set_status(f"Marking {counted(len(files), 'file')}")
        marks = complete(grading.grade(homework, files))
    for each in marks.unmarked:
        tell(str(each))
    if not marks.students:
        raise InputError("There is no hand-in to mark, so no marks were written.")
    write_atomically(flags["output"], marks.as_csv())
    show(_summary(marks))
    return 0


def _summary(marks: grading.ClassMarks) -> str:
    students = len(marks.students)
    mean = sum(each.score for each in marks.students) / students
    line = f"{counted(students, 'hand-in')} marked, with a mean of {mean:.1f} out of "
    line += f"{marks.students[0].out_of}."
    if marks.unmarked:
        line += f" {counted(len(marks.unmarked), 'file')} not marked."
    rows = [
        (f"{each.name}: {each.topic}", f"{each.missed} of {students}", percent(each.share, 0))
        for each in marks.outcomes
    ]
    return "\n".join([line, "", *table([("Question", "Missed by", "Marks earned"), *rows])])

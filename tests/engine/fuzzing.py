"""Gives damaged input to our parsers: python -m tests.engine.fuzzing CASES [SEED [PARSER ...]]

Each input must end in a result or an InputError, with no warning and within the caps on time and
memory. A fault is listed with its seed, and `1 SEED PARSER` repeats it. It runs on Linux.
"""

import json
import resource
import signal
import sys
import tempfile
import time
import tomllib
import traceback
import warnings
from collections import Counter
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random

import msgspec
import numpy as np
from scipy.io import savemat

from engine.base.errors import InputError
from engine.base.settings import declared
from engine.base.work import complete
from engine.data.column_types import DATE, NUMBER
from engine.files import scene_file
from engine.files.tables import ReadOptions, read_table, select, to_dataset
from engine.lessons import lesson_file, markup
from engine.lessons.answers import judge_number
from engine.lessons.changes import apply
from engine.lessons.checking import check_slides
from engine.lessons.expressions import evaluating
from engine.lessons.facts import facts_of
from engine.lessons.format import (
    FORMAT,
    LONGEST_TEXT,
    LONGEST_TITLE,
    VERSION,
    Change,
    NumberQuestion,
    Slide,
)
from engine.lessons.preparation import prepare_slides
from engine.lessons.titles import plain_title
from engine.models.families import FAMILIES, KINDS
from engine.practice import catalogue
from engine.practice.grading import grade
from engine.practice.homework import Homework, homework_file, task_answer
from engine.report import as_json, facts
from engine.scoring.typed import read_matrix, read_priors
from engine.studies.floor import true_process
from engine.training.ink import Stroke
from engine.training.narration import narrate
from engine.training.scene import SHARED_SETTINGS, Scene
from engine.training.snapshot import Position, Snapshot, View, WallMember
from tests.engine.files.tables.test_course_tables import WORDS
from tests.engine.files.tables.test_reading import FORMS
from tests.engine.mangling import NUMBERS, mangled_bytes, mangled_document, mangled_text
from tests.gui.features.tables import weather

MOST_SECONDS = 5  # of processor time for one input
MOST_BYTES = 2 * 10**9  # of address space
_PATIENCE = 1  # seconds, after which work that yields is cancelled, as a user could
_TABLES = (
    "+1 1:0.5 3:-1\n-1 qid:2 2:2 # note\n+1 1:1\n-1 1:4 2:1e3\n",
    "@relation r\n@attribute a real\n@attribute d date\n@attribute c {u,v}\n@data\n"
    "{0 2,1 2024-01-01,2 v}\n1,'2024-02-01',u\n3,?,v,{2}\n5,2024-03-01,u\n",
    "day,sky,sold\n31/01/2024,sun,1\n01/02/2024,fog,2\n02/02/2024 10:00,sun,3\n",
    "day;sold\n2024-01-31T10:00:00+02:00;1,5\n2024-02-01T23:59:59Z;2\n2024-03-01;4\n",
    "day\tsold\n1 Jan 2024\t1\n6 Feb 2024 3:15 pm\t2\nMarch 9, 2024\t3\n2024-04\t5\n",
)
_TYPED = ("0.25", "1,250", "88.2%", "15/17", "2 ln 3", "e^-1", "√2", "1e308", "1e-300", "-3", "0")
_LISTS = ("2 1 / 0 3", "0,9 0,1", "4, 4", "none", "1:3", "2024-01-31T10:00+02:00")


class LongWorkError(Exception):
    """The input asks for much work, which the user can cancel."""


class TooSlowError(BaseException):
    """No `except Exception` in a parser can hide it."""


def patiently(work):
    end = time.process_time() + _PATIENCE
    try:
        while time.process_time() < end:
            next(work)
    except StopIteration as done:
        return done.value
    raise LongWorkError


def tables(random, path):
    text = random.choice(random.choice((_TABLES, [*WORDS.values(), *FORMS.values()])))
    encoding = random.choice(("utf-8",) * 8 + ("utf-16", "cp1252"))
    data = mangled_text(random, text).encode(encoding, "replace")
    _import(random, path, mangled_bytes(random, data) if random.random() < 0.1 else data)


def matlab(random, path):
    file, labels = BytesIO(), random.choice(([1, 2, 1, 2], ["u", "v", "u", "v"], [[0.5] * 4] * 2))
    matrices = {"X": np.arange(12.0).reshape(4, 3), "y": np.array(labels), "s": {"a": 1}}
    savemat(file, matrices, do_compression=random.random() < 0.2)
    heading = b"MATLAB 5.0 MAT-file".ljust(124)  # without the time of day
    _import(random, path, heading + mangled_bytes(random, file.getvalue()[124:]))


def _import(random, path, data):
    path.write_bytes(data)
    options = ReadOptions(
        header=random.choice((None, None, True, False)),
        dates=random.choice((None, None, "day-first", "month-first")),
    )
    table = complete(read_table(path, options))
    imported = to_dataset(table, select(table, None, None, None, random.random() < 0.7)).data
    assert np.isfinite(imported.points.x).all()
    for kind, values in zip(imported.axis_types, imported.values.T, strict=True):
        kind.write(values[0])


@cache
def _stored_scene(model):
    """With ink, a wall, and a process, or text and dates, or two targets."""
    if next(kind.task for kind in KINDS if kind.name == model) == "regress":
        scene = weather((0, 2, 3), "regress", 12).changed(model=model)
        if scene.family.several_targets:
            scene = scene.with_data(scene.data.with_targets((1,)))
    elif len(model) % 2:
        scene = weather(count=12).changed(model=model)
    else:
        scene = Scene.example("gaussian-holds").changed(model=model, size=20)
        scene = scene.with_process(true_process(scene))
    position = Position.of(complete(Snapshot(scene).resume().run.reach(2)))
    view = View((0, 1, 0, 1), {"canvas.overlay": "none"}, (Stroke(((0, 0), (1, 1))),))
    wall = (WallMember(Snapshot(scene, position), "A"),)
    return json.loads(scene_file.encode(Snapshot(scene, position, view, wall=wall)))


def scenes(random, path):
    stored = _stored_scene(random.choice(KINDS).name)
    if random.random() < 0.3:  # or most changes would only be found not to fit the stored steps
        stored = stored | {"position": None, "wall": []}
    snapshot = scene_file.decode(json.dumps(mangled_document(random, stored)).encode())
    for each in (snapshot, *(member.snapshot for member in snapshot.wall)):
        state = each.resume()
        as_json(facts(state))
        narrate(patiently(state.run.reach(state.frame.step + 1)))
    scene_file.decode(scene_file.encode(snapshot))


@cache
def _slides():
    files = (*lesson_file.built_in(), lesson_file.SAMPLE_DECK)
    slides = [each for path in files for each in tomllib.loads(path.read_text("utf-8"))["slide"]]
    return [each for each in slides if each.get("scene", {}).keys() & {"example", "points"}]


@cache
def _state(model):
    example = "blobs" if next(k.task for k in KINDS if k.name == model) == "classify" else "sine"
    return complete(apply(Change(example, settings={"model": model, "size": 20}, step=1), None))


def lessons(random, path):
    """Half of the changes are to the scene."""
    slide, other = random.sample(_slides(), 2)
    if random.random() < 0.5:
        slide = slide | {"scene": mangled_document(random, slide["scene"], [other["scene"]])}
    else:
        slide = mangled_document(random, slide, [other])
    heading = {"format": FORMAT, "version": VERSION, "title": "T"}
    text = "\n".join(lesson_file._lines(heading | {"slide": [slide]}))
    lesson = lesson_file.decode(text)
    lesson_file.decode(lesson_file.encode(lesson))
    patiently(check_slides(patiently(prepare_slides(lesson))))


def prose(random, path):
    slide = random.choice(_slides())
    text = mangled_text(random, slide.get("text", "") + slide.get("explanation", ""))
    text = text[:LONGEST_TEXT]  # files and the editor take no more
    plain_title(text[:LONGEST_TITLE])
    subject = facts_of(_state("logistic")) if random.random() < 0.3 else None
    if subject:
        patiently(markup.computing(text, subject))
    markup.words(markup.read(text, subject, strict=random.random() < 0.5))


def expressions(random, path):
    """Any name, and any of its own names, with anything in brackets."""
    subject = facts_of(_state(random.choice(KINDS).name))
    arguments = (*map(str, NUMBERS), *"012012", "''", "'L'", "'x'", "'2 1 / 0 3'", "true", "none")
    found, names = subject, []
    while hasattr(found, "facts") and len(names) < 3:
        names.append(random.choice(list(found.facts)))
        with suppress(Exception):
            fact, found = found.facts[names[-1]], None
            found = fact()
    given = random.choices(arguments, k=random.choice((0, 1, 1, 2, 2, 3, 4)))
    text = ".".join(names) + f"({', '.join(given)})"
    text = random.choice(
        (text, text, f"{text}.cost", f"{text} ^ 2 > 1", mangled_text(random, text))
    )
    markup.written(patiently(evaluating(text, subject)), random.choice(("", "%", ".3")))


@cache
def _question(name):
    return catalogue.KINDS[name].question(0)


def _typed(random):
    text = random.choice(_TYPED + _LISTS)
    return mangled_text(random, text) if random.random() < 0.5 else text


def answers(random, path):
    question = _question(random.choice(list(catalogue.KINDS)))
    places = (tuple(random.choices(NUMBERS, k=count)) for count in (2, 4))
    given = [random.choice(NUMBERS[:7]), *places]
    question.mark([random.choice((*given, *[_typed(random)] * 6)) for _ in question.parts])
    asked = NumberQuestion("Q", 0.25, "H", percent=random.random() < 0.5)
    judge_number(asked, _typed(random), facts_of(_state("logistic")))


def fields(random, path):
    settings = [*declared(random.choice(FAMILIES).settings).values(), *SHARED_SETTINGS.values()]
    readers = (
        *[random.choice(settings).read] * 3,
        read_matrix,
        lambda text: read_priors(text, 2),
        lambda text: random.choice((DATE, NUMBER)).read(text, "column"),
    )
    random.choice(readers)(_typed(random))


@cache
def _homework():
    slide = next(each for each in _slides() if "task" in each)
    task = msgspec.convert(slide, Slide)
    homework = complete(Homework.prepare(homework_file("W", {"gini": 1, "place-cut": 1}, [task])))
    given = {each.name: each.question.right_answers for each in homework.questions("s1")}
    given["slide 1"] = (task_answer(homework.slides[0].solved),)
    return homework, msgspec.to_builtins(homework.hand_in("s1", "A", given))


def hand_ins(random, path):
    homework, stored = _homework()
    stored = json.loads(json.dumps(stored))
    task = stored["answers"]["slide 1"][0]
    if random.random() < 0.4:
        task["scene"] = json.dumps(mangled_document(random, json.loads(task["scene"])))
    elif random.random() < 0.2:
        task |= {"probe": random.choices(NUMBERS, k=random.randrange(4)), "node": _typed(random)}
    else:
        stored = mangled_document(random, stored)
    data = json.dumps(stored).encode()
    path.write_bytes(mangled_bytes(random, data) if random.random() < 0.1 else data)
    marks = patiently(grade(homework, [path]))
    marks.as_csv()
    if marks.unmarked:
        raise InputError(marks.unmarked[0].reason)


PARSERS = (tables, matlab, scenes, lessons, prose, expressions, answers, fields, hand_ins)


def outcome_of(parser, seed, path):
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    try:
        parser(Random(seed), path)
    except InputError as refusal:
        assert str(refusal).strip(), "The refusal says nothing."
        assert not isinstance(refusal.__context__, MemoryError), "It ran out of memory."
        return "refused"
    except LongWorkError:
        return "cancelled"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "read"


def main(cases, first=0, names=()):
    """Goes on after a fault, and lists each kind once."""

    def stop(*_):
        raise TooSlowError

    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGPROF, stop)
    warnings.simplefilter("error", RuntimeWarning)
    kinds = set()
    with tempfile.TemporaryDirectory() as folder:
        for parser in (each for each in PARSERS if not names or each.__name__ in names):
            outcomes = Counter()
            for seed in range(first, first + cases):
                try:
                    outcomes[outcome_of(parser, seed, Path(folder, "input"))] += 1
                except (Exception, TooSlowError) as error:
                    outcomes["faults"] += 1
                    where = traceback.extract_tb(error.__traceback__)[-1]
                    if (kind := (type(error), where.filename, where.lineno)) not in kinds:
                        kinds.add(kind)
                        print(f"1 {seed} {parser.__name__}:\n{traceback.format_exc(-8)}")
            print(parser.__name__, dict(outcomes), flush=True)
    return int(bool(kinds))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3]), names=sys.argv[3:]))

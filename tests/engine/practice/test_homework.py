"""A homework, from its file through hand-ins to `boundary-lab grade`."""

import csv
import json
from datetime import timedelta

import pytest
from msgspec.structs import replace

from engine import command_line
from engine.base.errors import InputError
from engine.base.work import complete
from engine.lessons import lesson_file
from engine.practice import hand_in
from engine.practice.homework import Homework, task_answer

TEXT = """
format = "Boundary Lab lesson"
version = 2
title = "Week 3"
homework = [{ kind = "gini", count = 2 }, { kind = "logistic-output" }, { kind = "place-cut" }]

[[slide]]
title = "A choice"
scene = { points = [[1, "a"], [2, "a"], [4, "b"]], columns = ["x"], classes = ["a", "b"] }
choice = { question = "Which?", options = [{ text = "No" }, { text = "Yes", right = true }] }

[[slide]]
title = "A number"
number = { question = "How many?", answer = "points", hint = "Count." }

[[slide]]
title = "A task"
[slide.task]
question = "Get every point right."
done = ["errors == 0", "kept"]
solution = { weights = [-3, 1] }
hint = "Move the boundary."
"""


@pytest.fixture(scope="module")
def homework():
    return complete(Homework.prepare(lesson_file.decode(TEXT)))


def perfect(homework, student, name=""):
    answers = {each.name: each.question.right_answers for each in homework.questions(student)}
    task = task_answer(homework.slides[2].solved)
    answers |= {"slide 1": [1], "slide 2": ["3"], "slide 3": [task]}
    return homework.hand_in(student, name, answers)


@pytest.fixture
def grade(tmp_path, capsys):
    def run(*hand_ins, text=TEXT):
        source, marks = tmp_path / "week3.blesson", tmp_path / "marks.csv"
        source.write_text(text)
        arguments = ["grade", source, *hand_ins, "-o", marks]
        status = command_line.run([str(each) for each in arguments], None, None)
        rows = marks.read_text("utf-8-sig").splitlines() if marks.exists() else []
        return status, list(csv.DictReader(rows)), *capsys.readouterr()

    return run


def test_the_numbers_come_from_the_id(homework):
    def texts(student):
        return [each.question.text for each in homework.questions(student)]

    assert texts("ab 123") == texts(" AB１２３ ") != texts("ab124")
    for unusable in ("", "  ", "a" * 201, "a\x00"):
        with pytest.raises(InputError, match="id"):
            homework.questions(unusable)


def test_the_file_keeps_its_kinds_and_a_corrected_key_keeps_its_identity(homework):
    assert lesson_file.decode(lesson_file.encode(homework.lesson)) == homework.lesson
    corrected = lesson_file.decode(TEXT.replace('"points"', "4").replace("Count.", "Look."))
    assert Homework(corrected, ()).identity == homework.identity


def test_a_hand_in_of_version_1_is_always_marked_the_same(grade, tmp_path):
    stored = {
        "format": "Boundary Lab hand-in",
        "version": 1,
        "homework": "a51b1b5c759afc23",
        "title": "Week 3",
        "student": "s1",
        "name": "Ada",
        "saved": "2026-01-05T10:00:00Z",
        "mark": 9,
        "answers": {
            "slide 1": [1],
            "slide 2": ["2"],
            "gini 1": ["0.542"],
            "gini 2": ["1/7"],
            "logistic-output 1": ["3.5", "97.1%", 1],
            "place-cut 1": [[1, 6.5]],
        },
    }
    (tmp_path / "ada.bhandin").write_text(json.dumps(stored))
    _, (row,), _, _ = grade(tmp_path / "ada.bhandin")
    assert list(row.values()) == ["s1", "Ada", "5", "9", *"1001021", "ada.bhandin"]


def test_faulty_files_are_named_and_the_rest_are_marked(homework, grade, tmp_path):
    (tmp_path / "in" / "moodle").mkdir(parents=True)
    ada, bob = perfect(homework, "007", "Adá, A."), perfect(homework, "b", "=1+1")
    unsolved = task_answer(homework.slides[2].opening)
    files = {
        "moodle/ada": ada,
        "ada-earlier": replace(ada, saved=ada.saved - timedelta(hours=1), answers={}),
        "bob": replace(bob, answers=bob.answers | {"slide 3": (unsolved,), "gini 2": ("9",)}),
        "copied": replace(ada, student="c", name="", answers={"gini 2": ada.answers["gini 2"]}),
        "foreign": replace(ada, homework="0", title="Week 2"),
        "newer": replace(ada, version=2),
        "no-id": replace(ada, student=" "),
        "odd": replace(ada, student="d", answers={"gini 3": ()}),
        "scene": replace(ada, student="e", answers={"slide 3": (hand_in.TaskAnswer("{"),)}),
    }
    for name, each in files.items():
        hand_in.save(each, tmp_path / "in" / f"{name}.bhandin")
    (tmp_path / "in" / "cut.bhandin").write_bytes((tmp_path / "in/bob.bhandin").read_bytes()[:200])
    (tmp_path / "in" / "essay.pdf").write_bytes(b"%PDF\xff")
    (tmp_path / "in" / ".DS_Store").write_bytes(b"\0")

    status, rows, out, err = grade(tmp_path, tmp_path / "lost.bhandin")
    assert status == 0
    assert [(row["id"], row["name"], row["mark"], row["out of"]) for row in rows] == [
        ("'007", "Adá, A.", "9", "9"),
        ("b", "'=1+1", "7", "9"),
        ("c", "", "0", "9"),
    ]
    causes = {"ada-earlier": "duplicate", "cut": "damaged", "essay": "not a", "foreign": "Week 2"}
    causes |= {"newer": "newer Boundary", "no-id": "id has", "odd": "gini 3", "scene": "damaged"}
    for line, (name, cause) in zip(
        err.splitlines(), [*causes.items(), ("lost", "no such")], strict=True
    ):
        assert f"{name}." in line and cause in line
    assert out.startswith("3 hand-ins marked, with a mean of 5.3 out of 9. 9 files not marked.")
    assert [line.split(":")[0] for line in out.splitlines() if "2 of 3" in line] == [
        "slide 3",
        "gini 2",
    ]
    assert grade(tmp_path)[1] == rows  # the marks file is now in the folder too


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT, "no hand-in"),
        (TEXT.replace('"gini"', '"ginni"'), "Did you mean “gini”"),
        (TEXT.replace("count = 2", "count = 21"), "homework"),
        (TEXT.partition("homework")[0], "asks no questions"),
    ],
)
def test_bad_input_writes_no_marks(grade, tmp_path, text, cause):
    status, rows, _, err = grade(tmp_path, text=text)
    assert (status, rows) == (2, []) and cause in err


def test_check_takes_a_homework_with_no_slides(tmp_path):
    path = tmp_path / "a.blesson"
    for kind, status in (("gini", 0), ("ginni", 2)):
        path.write_text(TEXT.partition("[[slide]]")[0].replace("gini", kind))
        assert command_line.run(["check", str(path)], None, None) == status

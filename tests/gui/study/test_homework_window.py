"""A homework, from its file through hand-ins to the marks."""

import csv
import shutil

import pytest

from engine.base.work import complete
from engine.lessons import lesson_file
from engine.practice.grading import grade
from engine.practice.homework import Homework
from gui.study.marking import MarkingDialog
from tests.gui.legibility import faults

HOMEWORK = """
format = "Boundary Lab lesson"
version = 2
title = "Week 3"
homework = [{ kind = "gini" }, { kind = "place-cut" }]

[[slide]]
title = "Iris"
scene = { example = "iris", settings = { model = "tree", max_depth = 2 }, finish = true }
number = { question = "How many leaves has this tree?", answer = "leaves", hint = "Count them." }
"""


@pytest.fixture
def homework(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "week.blesson").write_text(HOMEWORK)
    return tmp_path / "week.blesson"


def begin(me, homework, id, name=""):
    me.open_lesson(homework)
    me.dialog.name.setText(name)
    me.dialog.student.setText(id)
    me.press("Start", me.dialog)
    me.settle()


def hand_in(me, homework, id, name, leaves):
    """Returns the text of a question, and the marks of all but the slide."""
    begin(me, homework, id, name)
    me.give(0, leaves)
    for _ in range(2):
        assert not (me.card.step.isVisible() or me.card.hint.isVisible() or me.verdicts)
        me.press("Next")
        me.settle()
        me.give_right_answers()
    me.press("Save the hand-in…")
    me.answer(homework.parent / "in" / f"{name[-3:]}.bhandin")
    assert me.notice.endswith("Send this file to your teacher.")
    return me.question.text, sum(len(each.parts) for each in me.session.attempts[1:])


def test_three_hand_ins_become_a_marks_file(student, homework, tmp_path):
    me = student()
    people = (("s1", "Ann", "3"), ("s2", "=Bob", "4"), ("s3", "Eve", "2"))
    texts, (marks, *_) = zip(*(hand_in(me, homework, *each) for each in people), strict=True)
    assert len(set(texts)) == 3
    me.press("Leave the homework")
    shutil.copy(tmp_path / "in/Ann.bhandin", tmp_path / "in/copy.bhandin")
    (tmp_path / "in/cut.bhandin").write_bytes((tmp_path / "in/Bob.bhandin").read_bytes()[:90])

    me.window.study.actions[1].trigger()
    dialog = me.window.findChild(MarkingDialog)
    for text, path in (("Homework…", homework), ("Hand-ins…", tmp_path / "in")):
        me.press(text, dialog)
        me.answer(path)
    dialog.job.wait()
    assert dialog.summary.text().startswith("3 hand-ins marked.")
    assert dialog.summary.text().endswith("2 files not marked.")
    assert [dialog.table.item(0, i).text() for i in (0, 1)] == ["slide 1", "2 of 3"]
    assert faults(dialog) == []
    me.press("Save the marks…", dialog)
    me.answer(tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        rows = [(each["name"], int(each["mark"])) for each in csv.DictReader(file)]
    assert rows == [("Ann", marks + 1), ("'=Bob", marks), ("Eve", marks)]


def test_the_same_id_brings_the_answers_back(student, homework):
    me = student()
    begin(me, homework, "")
    assert "id" in me.dialog.error.text()
    me.press("Cancel", me.dialog)
    begin(me, homework, "S 1")
    me.give(0, "3")
    me.window.close()

    me = student()
    begin(me, homework, "s1")
    assert (me.session.index, me.session.attempts[0].answers) == (1, ["3"])
    begin(me, homework, "s2")
    assert me.session.attempt.answers == [None]


def test_a_task_is_handed_in_as_its_scene(student, homework, tmp_path):
    task = """
[[slide]]
title = "Grow it"
scene = { step = 0 }
controls = ["player"]

[slide.task]
question = "Make two leaves."
done = ["leaves == 2"]
solution = { step = 1 }
hint = "Step."
"""
    homework.write_text(HOMEWORK + task)
    me = student()
    for id, steps in (("s1", 1), ("s2", 2)):
        begin(me, homework, id)
        me.press("Next")
        me.settle()
        for _ in range(steps):
            me.key("Right")
        me.settle()
        me.press("Save the hand-in…")
        me.press("Save anyway", me.dialog)
        me.answer(tmp_path / "in" / id)
    prepared = complete(Homework.prepare(lesson_file.load(homework)))
    marks = complete(grade(prepared, sorted((tmp_path / "in").iterdir())))
    assert [each.score for each in marks.students] == [1, 0]

"""Practice, the mock exam, progress, and the first screen's offers."""

import pytest

from engine.practice.catalogue import KINDS
from tests.gui.legibility import faults

ONE_OF_EACH_ANSWER = ("gini", "draw-boundary", "place-cut", "derive-gradient", "one-vs-all")


@pytest.mark.parametrize(
    "name",
    [pytest.param(k, marks=[pytest.mark.thorough] * (k not in ONE_OF_EACH_ANSWER)) for k in KINDS],
)
def test_a_kind_is_answered_and_then_worked_out(student, name):
    me = student()
    me.practise(name)
    assert faults(me.window) == []
    me.give_right_answers()
    if me.card.check.isVisible():
        me.press("Check")
    assert me.verdicts == ["✓ Right"] * len(me.question.parts)
    while me.card.step.isVisible():
        me.card.step.click()
    me.settle()
    assert all(each.worked.isVisible() for each in me.card.parts)
    assert faults(me.window) == []


def test_a_question_and_its_solution_follow_the_notation(student):
    me = student()
    me.choose(me.button("Menu"), "View", "Label y, output h, weights θ")
    me.practise("regression-step")
    assert r"(\theta_0, \theta_1)" in me.card.words.text()
    me.press("Show me")
    assert r"\partial \theta_0" in me.card.parts[0].prompt.text()
    assert "h - y" in me.card.parts[0].solution.text() + me.card.parts[1].solution.text()


def test_only_answers_without_help_count(student):
    me = student()
    me.practise("gini")
    streaks = []
    for help in (None, "Hint", None, "Show me", None, None):
        if help:
            me.press(help)
        me.give_right_answers()
        me.press("Check")
        streaks.append(me.launcher.records.load().of(KINDS["gini"]).streak)
        me.press("Next question")
    assert streaks == [1, 0, 1, 0, 1, 2]


def test_a_slip_gets_its_hint_is_marked_once_and_comes_back(student):
    me = student()
    me.practise("logistic-output")
    first, second = me.question.parts[:2]
    (slip, hint), missed = first.slips[0], me.question.text
    me.give(0, first.as_answer(slip))
    me.give(1, second.as_answer(second.follows(slip)))
    me.press("Check")
    assert me.verdicts == ["✗ Wrong", "✓ Right method"]
    assert me.session.attempt.marks[0].hint == hint
    me.press("Skills")
    me.press("My mistakes", me.launcher.skills)
    assert me.session.attempt.kind.name == "logistic-output"
    assert me.question.text != missed


def test_text_that_is_no_number_is_no_mistake(student):
    me = student()
    me.practise("gini")
    me.give(0, "lots")
    me.press("Check")
    assert me.verdicts == ["This cannot be read"]
    assert me.launcher.records.load().answered == 0


def test_page_down_works_while_typing(student):
    me = student()
    me.practise("gini")
    me.card.parts[0].input.field.setFocus()
    me.key("PgDown")
    assert me.session.attempt.steps[0] == 1


def test_ones_own_work_waits(student):
    me = student()
    me.click((0, 0))
    scene = me.scene
    me.practise("draw-boundary")
    me.give_right_answers()
    me.press("Leave the practice")
    assert me.scene is scene


def test_an_exam_holds_feedback_back_and_outlives_a_restart(student):
    me = student()
    me.key("Ctrl+Shift+L")
    me.press("Mock exam", me.launcher.skills)
    me.settle()
    me.give_right_answers()
    score, text = len(me.question.parts), me.question.text
    assert (me.verdicts, me.card.step.isVisible(), me.card.check.isVisible()) == ([], False, False)
    me.window.close()

    me = student()
    me.window.study.offer_to_resume()
    assert me.notice == "You were in the mock exam."
    me.press("Resume")
    assert (me.session.index, me.session.attempts[0].question.text) == (1, text)
    me.press("Finish the exam")
    me.press("Finish anyway", me.dialog)
    report = me.launcher.report
    assert report.score.text().startswith(f"{score} of ")
    assert faults(report, may_shorten=True) == []
    me.press("See the solutions", report)
    assert me.verdicts == ["✓ Right"] * score
    assert all(each.worked.isVisible() for each in me.card.parts)
    assert me.launcher.records.load().answered == 1


def test_the_first_screen_offers_lesson_1_and_then_to_resume_it(student):
    me = student()
    me.window.study.welcome()
    me.press("Or start lesson 1")
    me.window.lessons.loader.preparing.wait()
    me.window.lessons.opened.go_to(2)
    me.window.close()

    me = student()
    me.window.study.welcome()
    assert "lesson 1" not in me.workspace.notice.remedy.text()
    me.window.study.offer_to_resume()
    me.press("Resume")
    me.window.lessons.loader.preparing.wait()
    opened = me.window.lessons.opened
    assert (opened.lesson.title, opened.index) == ("Learning from examples", 2)


def test_the_course_shows_what_is_known_of_each_lesson(student):
    me = student()
    course, name = me.window.lessons.course, "Practise Backpropagation"
    course.bring_to_front()
    assert me.button(name, course).text() == "Practise"
    me.press(name, course)
    me.give_right_answers()
    me.press("Check")
    course.bring_to_front()
    kinds = sum(kind.lesson == "backpropagation" for kind in KINDS.values())
    assert me.button(name, course).text() == f"{1 / (2 * kinds):.0%} known"

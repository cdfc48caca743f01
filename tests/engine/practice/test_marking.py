"""Reading typed numbers, and marking each type of answer."""

import math

import pytest

from engine.lessons.answers import NOT_A_NUMBER, typed_numbers
from engine.practice.catalogue import KINDS
from engine.practice.parts import CutPart, LinePart, Mark, NumberPart
from engine.practice.question import Question


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *[(text, 0.25) for text in ("0.25", " ,25", "1/4", "25%", "25 %", "=1÷4", "2.5e-1")],
        *[(text, math.log(3)) for text in ("ln 3", "ln3", "LN(3)", "−ln(1/3)", "0,5 ln 9")],
        ("1/(1+e^-2)", 1 / (1 + math.exp(-2))),
        ("σ(2)", 1 / (1 + math.exp(-2))),
        ("2√2", math.sqrt(8)),
        ("log₂ 8", 3),
        ("log2(8)", 3),
        ("2(3+1)²", 32),
        ("-0.5ln0.3 - 0.5ln0.2", -0.5 * math.log(0.06)),
    ],
)
def test_a_number_may_be_typed_as_on_paper(typed, value):
    assert typed_numbers(typed)[0] == pytest.approx(value)


@pytest.mark.parametrize("typed", ["", "x", "1/0", "ln 0", "log 3", "1 2", "true", "9" * 5000])
def test_other_text_is_no_number(typed):
    assert NumberPart("", 1, ["Rule."]).mark(typed) == Mark(False, NOT_A_NUMBER, answered=False)


def test_a_wrong_number_gets_the_hint_that_fits_it():
    part = NumberPart("", 15 / 17, ["Rule."], [(15 / 18, "Recall.")], share=True)
    assert all(part.mark(text).right for text in ("0.882", "88.2", "88.2%", "15/17"))
    assert part.mark("0.833") == Mark(False, "Recall.", slip=True)
    assert part.mark("0.5") == Mark(False, "Rule.")
    assert not part.mark("0.887").right and "close" in part.mark("0.887").hint


def test_a_slip_that_is_carried_forward_costs_one_mark():
    question = KINDS["logistic-output"].question(0)
    z = -question.parts[0].value  # the wrong sign
    p = 1 / (1 + math.exp(-z))
    marks = question.mark([str(z), f"{p:.3f}", int(p >= 0.5)])
    assert [(m.right, m.carried) for m in marks] == [(False, False), (True, True), (True, True)]
    assert [m.right for m in question.mark([str(z), *question.right_answers[1:]])] == [0, 1, 1]
    assert [m.right for m in question.mark([None, f"{p:.3f}", int(p >= 0.5)])] == [0, 0, 1]


def test_a_part_may_follow_from_a_rounded_answer_a_percentage_or_an_impossible_one():
    share = NumberPart("", 0.0126, [""], share=True)
    question = Question("", [share, NumberPart("", 1 / 0.0126, [""], follows=lambda p: 1 / p)])
    assert question.mark(["0.013", "76.923"]) == (Mark(True), Mark(True))
    assert question.mark(["40", "2.5"])[1] == Mark(True, carried=True)
    assert not question.mark(["0", "0"])[1].right


def test_a_drawing_is_judged_by_where_it_lies():
    line = LinePart("", (3, 0, 0, 3), [""])
    drawn = [(1, 2, 2, 1), (5, -1.9, -2, 5.1), (1, 2.5, 2, 1.5), (1, 2, 2, 1.5), (1, 2, 1, 2)]
    assert [line.mark(each).right for each in drawn] == [1, 1, 0, 0, 0]
    cut = CutPart("", (1, 3.5), [""], x=[[1, 2, 5], [1, 2, 5]])
    placed = [(1, 2), (1, 4.9), (1, 5), (1, 1.9), (0, 3.5), (2, 3.5)]
    assert [cut.mark(each).right for each in placed] == [1, 1, 0, 0, 0, 0]

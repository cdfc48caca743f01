"""A right answer that is rounded is never told that its method is wrong."""

import pytest

from engine.base.measures import Subject
from engine.lessons.answers import MORE_DIGITS, NEARLY, judge_number
from engine.lessons.format import NumberQuestion, WrongNumber


@pytest.mark.parametrize(
    ("answer", "options", "typed", "expected"),
    [
        (0.19, {}, "0.2", True),
        (1.647, {}, "1,6", True),
        (-1.647, {}, "−1.6", True),
        (0.8824, {"percent": True, "tolerance": 0.001}, "88", True),
        (0.8824, {"tolerance": 0.001}, "88%", True),
        (1.0986, {}, "ln 3", True),
        (0.19, {}, "0.20", NEARLY),
        (1.647, {}, "1.7", "method"),
        (1.647, {}, "8/5", "method"),
        (0.056, {}, "0.1", "method"),
        (5.85, {}, "6", MORE_DIGITS),
        (2.63, {"places": 2}, "2.6", MORE_DIGITS),
        (0.88, {"wrong": (WrongNumber(0.93, "slip"),)}, "0.9", MORE_DIGITS),
        (0.88, {"wrong": (WrongNumber(0.9, "slip"),)}, "0.9", "slip"),
    ],
)
def test_a_rounded_answer_is_right_unless_it_could_be_a_slip(answer, options, typed, expected):
    verdict = judge_number(NumberQuestion("?", answer, "method", **options), typed, Subject({}))
    assert (verdict.right or verdict.hint) == expected
    assert verdict.close == (expected in (NEARLY, MORE_DIGITS))

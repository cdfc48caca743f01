"""Progress by skill, and the mock exam."""

import pytest

from engine.base.errors import InputError, NewerFileError
from engine.practice.catalogue import KINDS, SKILLS, kinds_of
from engine.practice.exam import ExamResult, mock_exam
from engine.practice.progress import PracticeRecord

EVERY = list(KINDS.values())
GINI = KINDS["gini"]


def answered(record, kind, unaided=True):
    return record.after(kind, record.fresh_question(kind, 0), unaided)


def test_a_skill_is_known_after_two_unaided_answers_to_each_kind():
    record, kinds = PracticeRecord(), kinds_of(GINI.skill)
    for wanted in (0.5, 1, 1):
        for kind in kinds:
            record = answered(record, kind)
        assert record.mastery(GINI.skill) == wanted
    record = answered(record, GINI, unaided=False)
    assert record.mastery(GINI.skill) == pytest.approx(1 - 1 / len(kinds))
    assert record.tried(GINI.skill) == 3 * len(kinds) + 1
    assert [skill for skill in SKILLS.values() if record.mastery(skill)] in ([GINI.skill], [])


def test_a_mistake_returns_after_three_others_with_new_numbers():
    missed = PracticeRecord().fresh_question(GINI, 0)
    record, asked = PracticeRecord().after(GINI, missed, False), []
    assert record.mistakes == [GINI]
    for _ in range(4):
        asked.append(record.next_kind(EVERY))
        assert record.fresh_question(asked[-1], 0).text != missed.text
        record = answered(record, asked[-1])
    assert asked == [*EVERY[:3], GINI]
    assert record.mistakes == []


def test_one_who_is_always_right_meets_every_kind_before_any_again():
    record = PracticeRecord()
    for kind in EVERY:
        assert record.next_kind(EVERY) == kind
        record = answered(record, kind)
    assert record.next_kind([GINI]) == GINI


def test_the_stored_form_of_version_1_is_read_and_unknown_kinds_are_kept():
    text = (
        '{"format":"Boundary Lab practice record","version":1,"answered":3,"kinds":{'
        '"gini":{"tried":2,"right":1,"streak":1,"last":3,"fingerprint":"ab"},'
        '"later":{"tried":1,"right":0,"streak":0,"last":1,"fingerprint":"cd"}}}'
    )
    record = PracticeRecord.decode(text)
    assert (record.of(GINI).streak, record.mistakes, record.encode()) == (1, [], text)
    assert PracticeRecord.decode("") == PracticeRecord()
    with pytest.raises(NewerFileError):
        PracticeRecord.decode(text.replace('"version":1', '"version":2'))
    for damaged in (text[:-9], text.replace(":3", ":-3"), "[]", "{}"):
        with pytest.raises(InputError):
            PracticeRecord.decode(damaged)


def test_an_exam_spreads_over_the_skills():
    exam = mock_exam(1, len(SKILLS))
    assert {asked.kind.skill for asked in exam} == set(SKILLS.values())
    texts = [[asked.question.text for asked in mock_exam(seed)] for seed in (1, 1, 2)]
    assert texts[0] == texts[1] != texts[2]
    narrow = mock_exam(1, 9, [GINI.skill])
    assert {asked.kind for asked in narrow} == set(kinds_of(GINI.skill))
    assert len({asked.question.text for asked in narrow}) == 9


def test_an_exam_ends_with_what_to_revisit():
    exam = mock_exam(3, 4)
    answers = [asked.question.right_answers for asked in exam]
    assert ExamResult.of(exam, answers).revisit == []
    result = ExamResult.of(exam, [(), *answers[1:]])
    lost = len(exam[0].question.parts)
    assert result.score == result.out_of - lost
    assert [(each.skill, each.lost, each.kinds) for each in result.revisit] == [
        (exam[0].kind.skill, lost, (exam[0].kind,))
    ]
    assert result.recorded(PracticeRecord()).answered == 3

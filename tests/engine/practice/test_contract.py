"""What every kind of question keeps to."""

import pytest

from engine.base.work import complete
from engine.lessons.glossary import look_up
from engine.lessons.markup import read
from engine.lessons.preparation import check_fields, prepare_slide
from engine.practice.catalogue import KINDS

every_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)


@every_kind
def test_the_text_is_valid_markup(kind):
    for seed in range(3):
        question = kind.question(seed)
        texts = [question.text]
        for part in question.parts:
            texts += [part.prompt, part.answer_text, *part.steps, *(h for _, h in part.slips)]
            texts += [*getattr(part, "options", ()), *getattr(part, "items", ())]
        for span in (s for text in texts for p in read(text, strict=True) for s in p.spans):
            assert not span.fault
            assert not span.term or look_up(span.term), span.term


@every_kind
def test_the_picture_opens(kind):
    if picture := kind.question(0).picture:
        prepared = complete(prepare_slide(picture.slide(kind.title)))
        complete(check_fields(prepared))
        assert prepared.slide.has_answer or picture.show_model


@every_kind
def test_right_answers_are_accepted_and_slips_get_their_hints(kind):
    for seed in range(20):
        question = kind.question(seed)
        assert all(m.right and not m.carried for m in question.mark(question.right_answers))
        assert not any(mark.right or mark.answered for mark in question.mark([]))
        for index, part in enumerate(question.parts):
            for value, _ in part.slips:
                answers = [*question.right_answers[:index], part.as_answer(value)]
                mark = question.mark(answers)[index]
                assert mark.slip and not mark.right, (seed, index, value)

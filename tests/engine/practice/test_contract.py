"""What every kind of question keeps to."""

import json
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest

from engine.base.work import complete
from engine.lessons.glossary import look_up
from engine.lessons.markup import read
from engine.lessons.preparation import check_fields, prepare_slide
from engine.practice.catalogue import KINDS
from engine.practice.draw import Draw

every_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
FROZEN = json.loads(Path(__file__).with_name("frozen.json").read_text())


@every_kind
def test_the_text_is_valid_markup(kind):
    for seed in range(2):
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
def test_the_lesson_exists(kind):
    assert kind.lesson_path is not None


@every_kind
def test_no_answer_and_an_answer_of_another_type_earn_nothing(kind):
    question = kind.question(0)
    for answer in (None, "", "seven", -1, 99, (), (0, 0, 0, 0), (float("nan"), 1), (10**400, 1)):
        marks = question.mark([answer] * len(question.parts))
        assert not any(mark.right or mark.answered for mark in marks)


@every_kind
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_huge_answer_is_not_carried_into_an_overflow(kind):
    question = kind.question(0)
    assert not question.mark(["1e308"] * len(question.parts))[0].right


def test_the_generator_is_frozen():
    assert Draw("a").integers(0, 999, 3) == [
        int(sha256(f"a/{n}".encode()).hexdigest(), 16) % 1000 for n in range(3)
    ]


def digest(kind):
    """Of all that decides a mark, over 20 seeds. The offset keeps a rounding away from ties."""
    parts = [part for seed in range(20) for part in kind.question(seed).parts]
    values = [each for part in parts for each in (*np.ravel(part.value), part.tolerance)]
    return sha256(" ".join(f"{each + 1.3e-8:.6f}" for each in values).encode()).hexdigest()[:12]


@pytest.mark.parametrize("name", sorted({*KINDS, *FROZEN}))
def test_a_seed_keeps_its_numbers(name):
    """Or homework that is already handed in would be marked wrongly. Only add to frozen.json."""
    assert digest(KINDS[name]) == FROZEN.get(name)

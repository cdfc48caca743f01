"""Layouts, builds, ink, images and private notes."""

import struct

import pytest

from engine.base.errors import InputError
from engine.base.work import complete
from engine.lessons import lesson_file
from engine.lessons.format import FORMAT, VERSION, Build, Change, Lesson, Slide, SlideImage
from engine.lessons.images import MOST_BYTES, image_size
from engine.lessons.markup import read
from engine.lessons.preparation import prepare_slides, text_faults
from engine.training.ink import Stroke


def png(width, height):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height)


def jpeg(width, height):
    return b"\xff\xd8\xff\xe0\0\x04ab\xff\xff\xc2\0\x11\x08" + struct.pack(">HH", height, width)


def deck(*slides):
    return Lesson(FORMAT, VERSION, "T", slides=slides)


def prepared(*slides):
    return complete(prepare_slides(deck(*slides)))


def test_every_new_field_is_saved_and_read_back():
    slide = Slide(
        "A",
        private_notes="Ask first.\nThen wait.",
        layout="image",
        builds=(Build(), Build(settings={"degree": 2}, advance=3, text="- More")),
        ink=(Stroke(((0.0, 1.5), (2.0, 3.0)), "highlighter", "yellow"),),
        image=SlideImage(png(4, 3), "A chart"),
        scene=Change(example="moons"),
    )
    assert lesson_file.decode(lesson_file.encode(deck(slide, slide))) == deck(slide, slide)


def test_builds_follow_one_another_and_the_next_slide_follows_the_last():
    builds = (Build(show=("model",)), Build(advance=10), Build(advance=5), Build(finish=True))
    slide = Slide("A", hide=("model",), scene=Change(example="moons"), builds=builds)
    first, second = prepared(slide, Slide("B"))
    assert [each.run_state.frame.step for each in first.built[:3]] == [0, 10, 15]
    assert first.built[3].run_state.finished and second.opening.run_state.finished
    assert (slide.hidden(0), slide.hidden(1), slide.has_answer) == (("model",), (), False)


def test_playing_to_the_end_grows_the_whole_tree():
    (only,) = prepared(Slide("A", scene=Change(example="steps"), builds=(Build(to_end=True),)))
    assert only.built[0].run_state.finished and not only.opening.run_state.finished


def test_a_deck_may_begin_with_a_slide_that_has_no_scene():
    assert len(prepared(Slide("Welcome", layout="section"))) == 1


def test_a_build_shows_only_what_is_hidden():
    with pytest.raises(InputError, match=r"builds\[1\].show.*not hidden"):
        prepared(Slide("A", scene=Change(example="moons"), builds=(Build(show=("model",)),)))


@pytest.mark.parametrize("header", [png, jpeg])
def test_an_image_is_measured_from_its_header(header):
    assert image_size(header(640, 480)) == (640, 480)
    for data, cause in (
        (header(5000, 4000), "16 million pixels"),
        (header(0, 10), "damaged"),
        (header(9, 9)[:-3], "damaged"),
        (header(9, 9) + bytes(MOST_BYTES), "5 MB"),
        (b"<svg/>", "PNG or a JPEG"),
    ):
        with pytest.raises(InputError, match=f"image.data.*{cause}"):
            prepared(Slide("A", layout="image", image=SlideImage(data)))


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\href{a}{b}", "There is no formula command"),
        (r"\frac{a}", "missing"),
        ("x^", "missing"),
        ("{x", "braces"),
        ("{" * 13 + "x" + "}" * 13, "nested too deeply"),
    ],
)
def test_a_faulty_formula_is_marked_and_refuses_nothing(version, latex, cause):
    slide = Slide(f"On ${latex}$", f"A ${latex}$ and $x$", layout="text")
    (only,) = complete(prepare_slides(Lesson(FORMAT, version, "T", slides=(slide,))))
    assert [name for name, fault in text_faults(only) if cause in fault] == ["title", "text"]
    spans = read(slide.text)[0].spans
    assert [(s.text, bool(s.fault), s.formula) for s in spans[1::2]] == [
        (latex, True, False),
        ("x", False, True),
    ]


@pytest.mark.parametrize("text", ["costs $5", "**bold", "[[open", "<<acuracy>>", "[[nothing]]"])
def test_no_typed_text_stops_a_deck_from_opening(text):
    (only,) = prepared(Slide("A", text, layout="text"))
    assert [name for name, _ in text_faults(only)] == ["text"]
    assert read(text, only.before)

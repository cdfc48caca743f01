"""What an author does becomes a build, a solution or a slide that stands alone."""

import pytest
from msgspec.structs import replace

from engine.base.work import complete
from engine.lessons import lesson_file
from engine.lessons.changes import apply, apply_build
from engine.lessons.checking import check_slides
from engine.lessons.descriptions import described, live_numbers_of
from engine.lessons.expressions import holds
from engine.lessons.facts import facts_of
from engine.lessons.format import Build, Change
from engine.lessons.markup import read, words
from engine.lessons.preparation import paragraphs_of, prepare_slides
from engine.lessons.recording import build_between, conditions_between, standalone_slides


def moons():
    return complete(apply(Change(example="moons", settings={"degree": 1}, step=3), None))


@pytest.mark.parametrize(
    ("done", "said"),
    [
        (Build(advance=7), ["take 7 steps"]),
        (Build(finish=True), ["finish"]),
        (Build(step=1), ["go to step 1"]),
        (Build(settings={"degree": 3}, finish=True), ["set “Degree” to 3", "finish"]),
        (Build(settings={"model": "tree"}, step=2), ["switch to “Decision tree”", "go to step 2"]),
        (Build(overlay="loss-sizes", probe=(0.0, 1.0)), ["change the view", "point at a place"]),
    ],
)
def test_the_simplest_build_is_recorded(done, said):
    before = moons()
    assert complete(build_between(before, complete(apply_build(done, before)))) == done
    assert described(done, before.run_state.scene) == said


@pytest.mark.parametrize(
    "done",
    [Change(add=((0.0, 3.0, 1.0),)), Change(weights=(1.0, 2.0, 3.0)), Change(example="steps")],
)
def test_anything_else_is_recorded_as_a_whole_scene(done):
    before = moons()
    after = complete(apply(done, before))
    again = complete(apply_build(complete(build_between(before, after)), before)).run_state
    assert again.frame.cost == pytest.approx(after.run_state.frame.cost)
    assert again.scene.data.points.same_as(after.run_state.scene.data.points)


@pytest.mark.parametrize("scored", [False, True])
@pytest.mark.parametrize(
    "done",
    [
        Change(settings={"degree": 3}, finish=True),
        Change(settings={"model": "tree", "max_depth": "none"}),
        Change(settings={"scale": False}),
        Change(add=((0.0, 3.0, 1.0),)),
        Change(step=1),
    ],
)
def test_suggested_conditions_hold_after_the_change_and_not_before(done, scored):
    before = moons()
    after = complete(apply(done, before))
    conditions = conditions_between(before, after, scored)
    assert all(holds(each, facts_of(after, before)) for each in conditions)
    assert not all(holds(each, facts_of(before)) for each in conditions)


@pytest.mark.parametrize(
    ("example", "has", "lacks"), [("moons", "AUC", "MSE"), ("steps", "Leaves", "AUC")]
)
def test_the_numbers_on_offer_suit_the_scene(example, has, lacks):
    state = complete(apply(Change(example=example, finish=True, wall="every-family"), None))
    offered = live_numbers_of(state, facts_of(state))
    labels = {each.label for each in offered}
    assert {has, "Model 1, validation error"} <= labels and lacks not in labels
    for number, value in offered.items():
        assert words(read(number.markup, facts_of(state), strict=True)) == value


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(
            path, id=path.stem, marks=() if path.stem[:2] == "14" else pytest.mark.thorough
        )
        for path in lesson_file.built_in()
    ],
)
def test_a_lessons_slides_say_the_same_in_reverse_order(path):
    lesson = lesson_file.load(path)
    slides = complete(standalone_slides(lesson))[::-1]
    saved = lesson_file.decode(lesson_file.encode(replace(lesson, slides=slides)))
    copies, originals = (complete(prepare_slides(each)) for each in (saved, lesson))
    assert complete(check_slides(copies)) == []
    for copy, original in zip(copies[::-1], originals, strict=True):
        assert words(tuple(paragraphs_of(copy))) == words(tuple(paragraphs_of(original)))


def test_a_setting_that_is_a_list_is_offered_as_it_is_typed():
    state = complete(
        apply(Change(example="xor", settings={"model": "network", "hidden": (4, 3)}), None)
    )
    offered = {
        each.expression: text for each, text in live_numbers_of(state, facts_of(state)).items()
    }
    assert offered["setting.hidden"] == "4, 3"

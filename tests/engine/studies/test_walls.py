"""The wall without a window: its ready-made members, how they follow, files and lessons."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from engine import InputError
from engine.base.work import complete
from engine.data.points import Set
from engine.files.scene_file import decode, encode
from engine.lessons.changes import apply, apply_build
from engine.lessons.expressions import evaluate
from engine.lessons.facts import facts_of
from engine.lessons.format import Build, Change, ListedMember
from engine.models.families import FAMILIES, KINDS
from engine.studies.walls import every_family, three_fits
from engine.training.scene import Scene
from engine.training.snapshot import Snapshot, WallMember
from engine.training.wall import TrainedMember, adopted, in_step, model_names, refitted, resuming

MOONS = Scene.example("moons")


def scenes_of(wall):
    return [member.snapshot.scene for member in wall]


def validation_error(member):
    return complete(resuming(member)).evaluation.of(Set.VALIDATION).error


def test_the_middle_fit_does_best_on_validation():
    wall = complete(three_fits(MOONS))
    assert [member.title for member in wall] == ["Too simple", "About right", "Too flexible"]
    simple, right, flexible = map(validation_error, wall)
    assert simple > right < flexible
    assert [scene.value("degree") for scene in scenes_of(wall)] == [1, 3, 10]


def test_a_model_is_never_too_simple_if_it_does_best():
    x = np.linspace(0, 1, 40)[:, np.newaxis]
    data = replace(MOONS.data.of(x, np.zeros(40), ("a", "b")), y=(x[:, 0] > 0.5) * 1.0)
    scene = Scene.of(data).changed(model="tree")
    training, held = (scene.data.subset(each) for each in (Set.TRAINING, Set.VALIDATION))
    stump = DecisionTreeClassifier(max_depth=1).fit(training.x, training.labels)
    deep = DecisionTreeClassifier().fit(training.x, training.labels)
    assert stump.score(held.x, held.labels) == deep.score(held.x, held.labels)
    titles = [member.title for member in complete(three_fits(scene))]
    assert titles == ["About right", "More flexible", "More flexible"]


def test_three_fits_use_folds_without_validation_and_refuse_no_points():
    wall = complete(three_fits(Scene.example("sine").changed(validation=0.0)))
    assert [member.title for member in wall] == ["Too simple", "About right", "Too flexible"]
    with pytest.raises(InputError, match="Place some points"):
        complete(three_fits(MOONS.with_data(MOONS.data.cleared())))


@pytest.mark.parametrize("name", ["moons", "iris", "sine"])
def test_every_family_has_one_member_at_most(name):
    scene = Scene.example(name)
    scenes = scenes_of(every_family(scene))
    joining = [family for family in FAMILIES if family.representative(scene.data)]
    if len(joining) > 6:
        joining = [family for family in joining if family.name != "gaussian"]
    assert [each.family for each in scenes] == joining[:6]
    assert all(in_step(each, scene) for each in scenes)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: f"{kind.name}-{kind.task}")
def test_any_model_takes_on_other_classes_axes_and_tasks(kind):
    member = Scene.example("moons" if kind.task == "classify" else "sine").changed(model=kind.name)
    for scene in map(Scene.example, ("iris", "tumours", "hills")):
        fitted = refitted(member, scene)
        if all(each.task != scene.data.task for each in member.family.kinds):
            assert fitted is None
        else:
            assert fitted.family is member.family and in_step(fitted, scene)
            assert fitted.trainer().start().step == 0


def test_names_give_what_differs():
    scenes = [MOONS, MOONS.changed(l2=1.0), MOONS.changed(model="tree", max_depth=None)]
    assert list(map(str, model_names(scenes))) == [
        "Logistic regression, degree 1, λ = 0",
        "Logistic regression, degree 1, λ = 1",
        "Decision tree, unlimited depth",
    ]


def test_adopting_a_member_spoils_a_revealed_test_set():
    scene = MOONS.changed(test=0.2, degree=4).revealed()
    taken = adopted(scene, scene.changed(degree=1, model="tree"))
    assert (taken.model, taken.value("degree"), taken.seal) == ("tree", 4, "spoiled")


def saved_wall():
    run = Snapshot(MOONS.changed(degree=2)).resume().run
    stepped = TrainedMember(complete(run.reach(7)), "Seven <steps>").stored()
    return Snapshot(
        MOONS, wall=(stepped, WallMember(Snapshot(MOONS.changed(model="tree")), "", True))
    )


def test_a_file_keeps_each_member_at_its_step():
    saved = saved_wall()
    opened = decode(encode(saved))
    assert [member.title for member in opened.wall] == ["Seven <steps>", ""]
    for before, after in zip(saved.wall, opened.wall, strict=True):
        assert in_step(after.snapshot.scene, opened.scene)
        old, new = (complete(resuming(each)).frame for each in (before, after))
        assert (new.step, new.cost) == (old.step, old.cost) and new.step > 0


@pytest.mark.parametrize(
    ("wall", "cause"),
    [
        ([{"design": {"model": "tree"}}] * 7, "length <= 6"),
        ([{"design": {"model": "oracle"}}], "“oracle” is unknown"),
        ([{"design": {"model": "tree", "seed": 3}}], "“seed” is unknown"),
        ([{"design": {"model": "tree", "tree": {"max_depth": -4}}}], "depth"),
    ],
)
def test_a_faulty_wall_is_refused(wall, cause):
    with pytest.raises(InputError, match=cause):
        decode(json.dumps(json.loads(encode(Snapshot(MOONS))) | {"wall": wall}).encode())


def test_a_slides_wall_follows_later_changes():
    listed = (ListedMember({"degree": 1}, "A line"), ListedMember({"model": "tree"}))
    state = complete(apply(Change(example="moons", wall=listed), None))
    facts = facts_of(state)
    assert evaluate("wall_size", facts) == 2 and evaluate("wall(3).step", facts) is None
    assert evaluate("wall(1).error", facts) == evaluate("fit(degree = 1).error", facts)
    state = complete(apply(Change(remove=(1, 2)), state))
    assert evaluate("wall(2).all_points == 148 and wall(2).finished", facts_of(state))
    state = complete(apply_build(Build(step=1, advance=2), state))
    assert [member.run_state.frame.step for member in state.wall] == [3, 3]
    assert complete(apply(Change(wall=()), state)).wall == ()
    with pytest.raises(InputError, match="share the points"):
        complete(apply(Change(wall=(ListedMember({"seed": 5}),)), state))

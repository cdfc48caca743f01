import numpy as np
import pytest

from engine.base.errors import InputError
from engine.base.sentence import plain
from engine.base.settings import Number
from engine.base.work import complete
from engine.data.points import Set
from engine.training.narration import narrate
from engine.training.run import Run
from engine.training.scene import Scene
from engine.training.snapshot import Position, Snapshot

PLACES = np.random.default_rng(0).uniform(-1, 2, (50, 2))


def moons(**settings):
    return Scene.example("moons").changed(**({"degree": 3} | settings))


def at(scene, step):
    run_state = complete(Run(scene).reach(step))
    complete(run_state.run.catch_up())
    return run_state


def with_point(scene, x=(3.0, 2.0), label=1):
    data = scene.data.added(np.array([x]), label, scene.shares)
    return scene.with_data(data.reassigned(len(data.points) - 1, Set.TRAINING))


def follow(run_state, scene, **options):
    return complete(run_state.follow(scene, **options))


def probabilities(run_state):
    return run_state.frame.model.predict(PLACES).outputs


@pytest.mark.parametrize("optimizer", ["plain", "mini-batch", "momentum"])
def test_scrubbing_gives_exactly_the_frames_that_stepping_gave(optimizer):
    scene = moons(optimizer=optimizer)
    trainer = scene.trainer()
    frames = [trainer.start()]
    while len(frames) <= 1500:
        frames.append(trainer.step(frames[-1]))
    run = at(scene, 1500).run
    for step in np.random.default_rng(1).integers(0, 1501, 40):
        found = complete(run.reach(int(step))).frame
        assert found.step == step
        assert np.array_equal(found.model.weights, frames[step].model.weights)


def test_the_curve_grows_like_the_logarithm_of_the_steps():
    run = at(moons(), 1024).run
    early = len(run.history.samples)
    complete(run.reach(8192))
    assert len(run.history.samples) - early <= 3 * 32 * 3  # three doublings, three a stretch


def test_the_curve_keeps_the_ups_and_downs_of_a_swinging_run():
    scene = moons(rate=30.0)
    trainer = scene.trainer()
    frame, costs = trainer.start(), []
    for _ in range(512):
        frame = trainer.step(frame)
        costs.append(frame.cost)
    late = [r.training_loss for r in at(scene, 512).run.curve.readings if r.step >= 256]
    assert (np.diff(costs[256:]) > 0).sum() > 100
    assert max(late) == pytest.approx(max(costs[255:]))
    assert min(late) == pytest.approx(min(costs[255:]))
    assert (np.diff(late) > 0).sum() > 15


def test_the_curves_are_the_mean_cross_entropy_of_each_set():
    run_state = at(moons(l2=5.0), 20)
    reading = run_state.run.curve.readings[-1]
    for which, loss in zip(Set, reading[1:3], strict=False):
        points = run_state.scene.data.subset(which)
        p = run_state.frame.model.predict(points.x).outputs[points.labels, np.arange(len(points))]
        assert loss == pytest.approx(-np.log(p).mean())


def test_an_edit_goes_on_from_the_same_function_with_one_mark_a_gesture():
    before = at(moons(), 40)
    after = follow(before, with_point(before.scene, (1.0, 1.0)))
    assert after.frame.step == after.run.origin.step == 40
    assert probabilities(after) == pytest.approx(probabilities(before), abs=1e-9)
    assert [r.step for r in after.run.curve.past] == list(range(41))
    later = complete(after.run.reach(45))
    dragged = follow(later, with_point(before.scene, (1.1, 1.0)), marked=False)
    assert dragged.run.curve.marks == (40,)


def test_an_edit_after_finish_solves_again_and_back_returns_to_the_step_it_left():
    stepped = at(moons(), 7)
    edited = with_point(stepped.scene)
    after = follow(complete(stepped.run.finish(stepped.frame)), edited)
    afresh = Run(edited)
    assert after.frame.solved
    assert after.frame.cost == pytest.approx(complete(afresh.finish(afresh.origin)).frame.cost)
    left = complete(after.run.reach(after.frame.step)).frame
    assert (left.step, left.solved) == (7, False)


def test_a_validation_point_only_judges_the_run_again():
    before = at(moons(), 100)
    data = before.scene.data
    moved = data.moved(int(data.members(Set.VALIDATION)[0]), np.array([2.0, -1.0]))
    after = follow(before, before.scene.with_data(moved))
    complete(after.run.catch_up())
    assert after.frame is before.frame
    assert after.run.curve == at(after.scene, 100).run.curve != before.run.curve


@pytest.mark.parametrize("change", [{"degree": 4}, {"model": "softmax"}, {"model": "tree"}])
def test_a_new_degree_or_model_starts_afresh(change):
    before = at(moons(), 30)
    after = follow(before, before.scene.changed(**change))
    assert (after.frame.step, after.run.curve.past) == (0, ())


def test_a_tree_regrows_as_far_as_it_was_or_fully():
    part = at(moons(model="tree"), 2)
    assert follow(part, part.scene.changed(max_depth=6)).frame.step == 2
    whole = complete(part.run.finish(part.frame))
    deeper = follow(whole, whole.scene.changed(max_depth=6)).frame
    assert deeper.converged
    assert deeper.step > whole.frame.step


def test_a_snapshot_resumes_with_its_trail_and_can_still_be_scrubbed():
    before = complete(at(moons(), 500).run.reach(350))
    after = Snapshot(before.scene, Position.of(before)).resume()
    assert [f.step for f in after.run.trail(after.frame)] == [10, 30, 100, 300]
    assert after.run.curve == before.run.curve
    for step in (123, 350, 499, 600):
        one, other = (complete(each.run.reach(step)) for each in (before, after))
        assert np.array_equal(probabilities(one), probabilities(other))


def test_a_third_class_switches_logistic_regression_to_one_vs_all():
    scene = moons(threshold=0.8)
    three = scene.with_data(scene.data.with_new_class())
    assert (three.model, three.rule.threshold) == ("one-vs-all", 0.5)
    with pytest.raises(InputError, match="two classes"):
        three.changed(model="logistic")


def test_a_change_of_design_spoils_a_revealed_test_set():
    scene = moons(test=0.2).revealed()
    assert scene.changed(degree=3).seal == "revealed"
    assert scene.changed(degree=4).seal == "spoiled"
    assert scene.changed(degree=4).changed(degree=3).revealed().seal == "spoiled"
    assert scene.changed(degree=4).changed(seed=1).seal == "sealed"


def test_the_sentence_counts_the_training_points_on_the_wrong_side():
    run_state = at(moons(), 25)
    points = run_state.scene.data.subset(Set.TRAINING)
    wrong = ((run_state.frame.model.predict(points.x).outputs[1] >= 0.5) != points.y).sum()
    assert f"{wrong} of 120 training points" in plain(narrate(run_state))


@pytest.mark.parametrize("model", ["logistic", "linear", "tree"])
def test_a_run_resumes_with_any_setting_at_either_end_of_its_range(model):
    plain_scene = moons(model=model, optimizer="momentum", loss="huber")
    for name in (*plain_scene.kind.main, *plain_scene.kind.more):
        domain = plain_scene.declaration(name).domain
        if not isinstance(domain, Number) or name == "degree":
            continue
        top = min(domain.high, 10**9 if domain.whole else np.finfo(float).max.item())
        for value in (domain.low, top):
            before = at(plain_scene.changed(**{name: value}), 3)
            after = Snapshot(before.scene, Position.of(before)).resume()
            assert np.array_equal(probabilities(after), probabilities(before)), (name, value)

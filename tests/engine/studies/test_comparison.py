import numpy as np
import pytest
from sklearn.metrics import log_loss

from engine.base.work import complete
from engine.data.points import Set
from engine.studies.comparison import already_seen, differences, misfit, same_loss
from engine.studies.retracing import Retrace
from engine.training.run import Run
from engine.training.scene import Scene

MOONS = Scene.example("moons")


def at(scene, step=0):
    run = Run(scene)
    run_state = complete(run.reach(step))
    complete(run.catch_up())
    return run_state


def test_only_what_differs_and_has_an_effect_is_listed():
    present = MOONS.changed(degree=4, threshold=0.3, batch_size=2, max_depth=9)
    assert differences(at(MOONS, 2), at(present, 2)) == [
        ("Degree", "1", "4"),
        ("Threshold", "0.5", "0.3"),
    ]
    assert differences(at(MOONS, 2), at(MOONS.changed(model="tree", size=100), 1)) == [
        ("Model", "Logistic regression", "Decision tree"),
        ("Training points", "120", "80"),
        ("Trained for", "2 steps", "1 split"),
    ]


def test_what_keeps_a_pinned_model_from_the_points():
    data = MOONS.data
    assert misfit(MOONS, Scene.example("circles")) is None
    assert misfit(MOONS, MOONS.with_data(data.with_class_name(0, "Cats"))) is None
    assert misfit(MOONS, Scene.example("sine")) == "task"
    assert misfit(MOONS, MOONS.with_data(data.with_axes((1, 0)))) == "axes"
    assert misfit(MOONS, Scene.example("three-classes")) == "classes"
    three = Scene.example("three-classes")
    shifted = three.with_data(three.data.without_class(0).with_new_class())
    assert misfit(three, shifted) == "classes"


def test_losses_compare_only_if_they_are_one_measure():
    line = Scene.example("line").changed(loss="huber")
    assert same_loss(at(MOONS), at(MOONS.changed(model="softmax", l2=1)))
    assert not same_loss(at(MOONS), at(MOONS.changed(model="tree")))
    assert not same_loss(at(line), at(line.changed(loss_width=2)))


def test_points_that_the_pinned_model_trained_on_are_counted():
    dealt = MOONS.changed(seed=1)
    both = (MOONS.data.sets == Set.TRAINING) & (dealt.data.sets == Set.VALIDATION)
    assert already_seen(MOONS, dealt, Set.VALIDATION) == both.sum() > 0
    assert already_seen(MOONS, MOONS.changed(draw=1), Set.VALIDATION) == 0


def test_a_curve_is_judged_again_on_other_points():
    pinned, data = at(MOONS, 12), MOONS.changed(draw=1).data
    trace = Retrace(pinned, data, "loss")
    complete(trace.fill(8))
    table = trace.table(8)
    assert np.array_equal(table[:, 0], range(9))
    model = at(MOONS, 5).frame.model
    sets = (data.subset(Set.TRAINING), data.subset(Set.VALIDATION))
    expected = [log_loss(each.y, model.predict(each.x).outputs[1]) for each in sets]
    assert table[5, 1:] == pytest.approx(expected)

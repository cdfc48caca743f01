"""Networks against finite differences, scikit-learn and numbers worked by hand."""

import json
import warnings
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.neural_network import MLPClassifier

from engine import InputError, train
from engine.base.sentence import plain
from engine.base.work import complete
from engine.data.dataset import Dataset, default_classes
from engine.models.descent.settings import OPTIMIZERS
from engine.models.losses import LOSSES
from engine.models.network.backpropagation import ACTIVATIONS, as_vector
from engine.models.network.diagnosis import Diagnosis
from engine.models.network.hidden_space import HiddenSpace
from engine.models.network.trace import PointTrace
from engine.models.network.walkthrough import arithmetic, stages
from engine.studies.complexity import Sweep
from engine.studies.sweep_parameters import parameters_for
from engine.training.design import Design
from engine.training.narration import narrate
from engine.training.run import Run
from engine.training.scene import Scene


def scene(name="circles", **settings):
    return Scene.example(name).changed(model="network", **settings)


def at(scene, step):
    return complete(Run(scene).reach(step))


def finished(scene):
    return complete(Run(scene).finish(Run(scene).origin))


def outputs(state):
    return state.evaluation.prediction.outputs


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("example", ["xor", "three-classes", "sine"])
def test_the_gradient_of_every_loss_equals_a_finite_difference(example, activation):
    base = scene(example, size=12, hidden=(3, 2), activation=activation, l2=0.7, loss_width=0.6)
    for loss in ("standard", *LOSSES):
        trainer = base.changed(loss=loss).trainer()
        cost, w = trainer.problem.cost.at, trainer.start().model.weights
        slopes = [(cost(w + h)[0] - cost(w - h)[0]) / 2e-6 for h in 1e-6 * np.eye(len(w))]
        assert_allclose(cost(w)[1], slopes, rtol=1e-5, atol=1e-7, err_msg=loss)


def test_the_cost_of_many_points_is_the_mean_of_its_parts():
    problem = scene("three-classes", size=3000, hidden=(64,)).trainer().problem
    w, parts = problem.starting_weights(), np.split(np.arange(len(problem.points)), 10)
    costs, gradients = zip(*(problem.cost.sample(part).at(w) for part in parts), strict=True)
    cost, gradient = problem.cost.at(w)
    assert cost == pytest.approx(np.mean(costs))
    assert_allclose(gradient, np.mean(gradients, axis=0), atol=1e-14)


def test_with_no_points_every_weight_has_a_gradient_of_zero():
    nothing = Dataset.of(np.empty((0, 2)), np.empty(0, int), default_classes(2))
    problem = Scene.of(nothing).changed(model="network").trainer().problem
    cost, gradient = problem.cost.at(problem.starting_weights())
    assert (cost, gradient.tolist()) == (0, [0] * 17)


def test_two_threads_do_not_write_into_the_same_arrays():
    def cost_after_300(weight_seed):
        return at(scene(hidden=(32, 32), weight_seed=weight_seed), 300).frame.cost

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(cost_after_300, (0, 1))) == [cost_after_300(0), cost_after_300(1)]


def test_steps_equal_those_of_scikit_learn():
    own = scene("three-classes", hidden=(4, 3), scale=False, rate=0.2, l2=0.5, validation=0.0)
    points = own.data.points
    peer = MLPClassifier((4, 3), "tanh", solver="sgd", alpha=0.5, batch_size=len(points))
    peer.set_params(learning_rate_init=0.2, momentum=0, shuffle=False)
    with warnings.catch_warnings(action="ignore"):
        peer.partial_fit(points.x, points.labels, classes=[0, 1, 2])
        for index, layer in enumerate(at(own, 0).frame.model.layers):
            peer.intercepts_[index][:], peer.coefs_[index][:] = layer[:, 0], layer[:, 1:].T
        for _ in range(10):
            peer.partial_fit(points.x, points.labels)
    assert_allclose(outputs(at(own, 10)).T, peer.predict_proba(points.x), atol=1e-10)


@pytest.mark.parametrize(("example", "model"), [("blobs", "logistic"), ("line", "linear")])
def test_with_no_hidden_layer_it_is_the_linear_model(example, model):
    own = finished(scene(example, hidden=None, l2=1.0))
    other = finished(Scene.example(example).changed(model=model, l2=1.0))
    assert_allclose(own.frame.model.data_layers[0], other.frame.model.data_weights, atol=1e-6)
    assert f"this is {model} regression" in plain(narrate(own))


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_optimizer_learns_and_replays_exactly_from_a_stored_frame(optimizer):
    first, second = (scene("moons", size=40, optimizer=optimizer).trainer() for _ in range(2))
    frames = [first.start()]
    for _ in range(20):
        frames.append(first.step(frames[-1]))
    assert frames[-1].cost < 0.8 * frames[0].cost
    for frame, following in pairwise(frames):
        assert following.cost <= frame.cost or optimizer == "mini-batch"
        loaded = second.load(json.loads(json.dumps(first.dump(frame), allow_nan=False)))
        assert second.dump(second.step(loaded)) == first.dump(following)


def test_the_start_is_glorot_and_reported_weights_give_the_same_function():
    state = at(scene("iris", hidden=(40,)), 0)
    reach = np.abs(state.frame.model.layers[0]).max()
    assert 0.95 < reach / np.sqrt(6 / 42) <= 1
    given = state.scene.set_by_hand("weights", as_vector(state.frame.model.data_layers))
    assert_allclose(outputs(at(given.changed(scale=False), 0)), outputs(state))


def test_an_edit_or_a_new_neuron_keeps_the_function_and_a_new_layer_starts_again():
    state = at(scene(), 20)
    before, places = state.scene, state.scene.data.points.x
    moved = before.with_data(before.data.moved(0, np.array([9.0, 9.0])))
    for edited in (moved, before.changed(hidden=(6,)), before.changed(scale=False)):
        frame = complete(state.follow(edited)).frame
        assert frame.step == 20
        assert_allclose(frame.model.predict(places).outputs, outputs(state))
    assert complete(state.follow(before.changed(hidden=(4, 4)))).frame.step == 0


def test_a_neuron_that_is_off_has_no_effect_and_keeps_its_weights():
    state = at(scene(l2=1.0), 5)
    off = complete(state.follow(state.scene.changed(neurons_off=((1, 2),))))
    later = complete(off.run.reach(15)).frame.model
    assert not later.layers[1][:, 3].any() and not later.activations(np.ones((1, 2)))[1][2]
    assert np.array_equal(later.weights[6:9], state.frame.model.weights[6:9])
    assert off.scene.changed(hidden=(2,)).value("neurons_off") == ()


@pytest.mark.parametrize(
    ("settings", "step", "words"),
    [
        ({"start": "zero"}, 5, "alike"),
        ({"hidden": (6,), "activation": "relu", "optimizer": "adam", "rate": 3.0}, 60, "dead"),
        ({"hidden": (4,) * 5, "activation": "sigmoid"}, 1, "vanishes"),
    ],
)
def test_a_failure_is_named(settings, step, words):
    assert words in plain(narrate(at(scene(**settings), step)))
    healthy = at(scene(), step)
    assert not Diagnosis.of(healthy.run.trainer.problem, healthy.frame).trouble


def test_divergence_stops_at_the_last_finite_step():
    state = at(scene("sine", rate=1000.0), 500)
    assert state.frame.diverged and state.frame.step < 500
    assert np.isfinite(outputs(state)).all() and "too high" in plain(narrate(state))


def test_large_targets_are_fitted():
    x = np.linspace(-2, 2, 30)[:, np.newaxis]
    y = 3e5 + 1e5 * np.sin(2 * x[:, 0])
    assert_allclose(train(x, y, model="network", validation=0).predict(x), y, atol=5e3)


def test_limits_and_wrong_weights_are_refused():
    for hidden in ([65], [1] * 7, [0], [2.5]):
        with pytest.raises(InputError, match="hidden"):
            train("example:xor", model="network", hidden=hidden)
    with pytest.raises(InputError, match="needs 17 weights"):
        train("example:xor", model="network", weights=[1, 2])
    with pytest.raises(InputError, match="too much"):
        train(np.zeros((20_000, 1)), np.arange(20_000.0), model="network", hidden=[64] * 6)
    assert train("example:xor", model="network", hidden=[]).report()["model"]["parameters"] == 3


def test_one_point_by_hand():
    data = Dataset.of(np.array([[1.0, 2.0]]), np.array([1]), ("a", "b"))
    own = Scene(data, Design("network")).changed(hidden=(2,), activation="relu", scale=False)
    own = own.set_by_hand("weights", [0.5, 1, 0.25, 1, -1, 0.5, -1, 0.75, -1.5])
    trace = PointTrace.of(at(own, 0).frame.model, data.points, 0.1)
    lines = [plain(line) for s in stages(1) for line in arithmetic(trace, s, (s.layer, 0))]
    assert lines[1:9] == [
        "z = 0.5 + 1 × 1 + 0.25 × 2 = 2",
        "h₁ = ReLU(2) = 2",
        "z = −1 + 0.75 × 2 + (−1.5) × 1 = −1",
        "y = σ(−1) = 0.269",
        "d = 1, so loss = −ln 0.269 = 1.313",
        "δ(y) = y − d = 0.269 − 1 = −0.731",
        "∂w(h₁→y) = (−0.731) × 2 = −1.462",
        "δ(h₁) = 0.75 × (−0.731) × 1 = −0.548",
    ]
    assert_allclose(as_vector(trace.after[1:]), at(own.changed(rate=0.1), 1).frame.model.weights)


@pytest.mark.parametrize("example", ["xor", "three-classes", "sine"])
@pytest.mark.parametrize("width", [1, 2, 5])
def test_the_hidden_space_predicts_as_the_network_does(example, width):
    state = at(scene(example, hidden=(3, width)), 3)
    x = state.scene.data.points.x
    space = HiddenSpace.of(state.frame.model, x, None)
    assert_allclose(space.predict(space.positions(x)).outputs, outputs(state), atol=1e-9)


def test_the_pieces_add_up_to_the_curve():
    state = at(scene("sine"), 3)
    level, pieces = state.frame.model.pieces(state.scene.data.points.x)
    assert_allclose(level + pieces.sum(axis=0), outputs(state)[0])


def test_complexity_gives_every_layer_the_width():
    own = scene(hidden=(8, 8))
    sweep = Sweep(own, parameters_for(own)["width"])
    assert sweep.present(own) == 8 and sweep.adopted(own, 3).value("hidden") == (3, 3)
    assert sweep.covers(sweep.adopted(own, 3)) and not sweep.covers(own.changed(hidden=(8,)))

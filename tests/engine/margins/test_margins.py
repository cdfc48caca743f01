"""The perceptron, the SVM and the lift, against scikit-learn and numbers worked by hand."""

import runpy

import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn import metrics
from sklearn.linear_model import Perceptron
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from engine import train
from engine.base.errors import InputError
from engine.base.sentence import plain
from engine.base.work import complete
from engine.data.dataset import Dataset
from engine.data.points import Set
from engine.files.predictions import predictions_csv
from engine.files.script import sklearn_script
from engine.models.margin_losses import MARGIN_LOSSES, margins_of
from engine.models.margins import perceptron_trainer, svm
from engine.models.margins.explanation import score_terms
from engine.studies import lift
from engine.studies.complexity import Sweep
from engine.studies.sweep_parameters import parameters_for
from engine.studies.walls import every_family
from engine.training.design import Design
from engine.training.narration import narrate
from engine.training.run import Run
from engine.training.scene import Scene


def scene_of(model, count=80, classes=2, features=2, noise=0.5, **settings):
    random = np.random.default_rng(count)
    x = random.normal(size=(count, features)) * np.arange(1, features + 1) + 1
    signal = x[:, 0] + 0.3 * x[:, -1] + noise * random.normal(size=count)
    y = np.digitize(signal, np.quantile(signal, np.arange(1, classes) / classes))
    return Scene(Dataset.of(x, y, tuple("abcd"[:classes])), Design(model)).changed(**settings)


def finished(scene):
    run = Run(scene)
    return complete(run.finish(run.origin))


def z_of(state):
    outputs = state.evaluation.prediction.outputs
    return outputs[1] if len(outputs) == 2 else outputs.T


def xy(scene):
    return scale(scene.data.points.x), scene.data.points.labels


@pytest.mark.parametrize("classes", [2, 3])
def test_the_perceptron_gives_up_where_scikit_learn_is_after_as_many_rounds(classes):
    scene = scene_of("perceptron", 20, classes, noise=2)
    state, (x, y) = finished(scene), xy(scene)
    theirs = Perceptron(shuffle=False, tol=None, max_iter=1000).fit(x, y)
    assert z_of(state) == pytest.approx(theirs.decision_function(x))
    assert "gave up after 1,000 rounds" in plain(narrate(state))


def test_the_perceptrons_corrections_by_hand():
    data = Dataset.of(np.array([[1.0, 3], [1, 0], [3, 1]]), np.array([1, 0, 1]), ("a", "b"))
    run = Run(Scene(data, Design("perceptron")).changed(scale=False))
    states = [complete(run.reach(step)) for step in (1, 2, 3, 99)]
    weights = [each.frame.model.data_weights[0].tolist() for each in states]
    assert weights[:3] == [[1, 1, 3], [0, 0, 3], [-1, -1, 3]]
    assert plain(narrate(states[1])).startswith(
        "Round 1: a mistake, with tz = −2. So w ← w − (1, 1, 0)."
    )
    end = finished(run.scene).frame
    assert (end.total, end.model.weights[0].tolist()) == (states[3].frame.step, weights[3])
    assert end.cost == 0 and states[3].frame.converged


def test_finish_has_a_limit_on_corrections(monkeypatch):
    monkeypatch.setattr(perceptron_trainer, "MOST_CORRECTIONS", 50)
    state = finished(scene_of("perceptron", noise=2))
    assert state.frame.total == 50 and "gave up" in plain(narrate(state))


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize(("classes", "features", "c"), [(2, 2, 1.0), (3, 5, 0.5), (2, 1, 0.1)])
def test_finish_and_the_steps_reach_scikit_learns_scores(kernel, classes, features, c):
    scene = scene_of("svm", 60, classes, features, kernel=kernel, c=c)
    x, y = xy(scene)
    theirs = OneVsRestClassifier(SVC(kernel=kernel, C=c, gamma=1 / features, coef0=1, tol=1e-5))
    wanted = theirs.fit(x, y).decision_function(x)
    assert z_of(finished(scene)) == pytest.approx(wanted, abs=2e-3)
    stepped = complete(Run(scene).reach(100_000))
    assert stepped.frame.converged and z_of(stepped) == pytest.approx(wanted, abs=0.03)


def test_each_step_moves_one_pair_and_raises_the_dual():
    run = Run(scene_of("svm"))
    duals = [complete(run.reach(step)).frame.duals[0] for step in range(25)]
    assert (np.count_nonzero(np.diff([each.a for each in duals], axis=0), axis=1) == 2).all()
    assert (np.diff([svm.dual_value(each) for each in duals]) > 0).all()
    assert all(
        abs(each.a.sum()) < 1e-12 and svm.cost(each) > svm.dual_value(each) for each in duals
    )


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("count", [150, 600])
def test_finish_closes_the_duality_gap_in_few_rounds_at_a_large_c(kernel, count):
    scene = scene_of("svm", count, kernel=kernel, c=10_000.0)
    frame, (x, y) = finished(scene).frame, xy(scene)
    a, t = frame.duals[0].a, 2 * y - 1
    k = metrics.pairwise_kernels(x, metric=kernel, filter_params=True, gamma=0.5, coef0=1)
    z = frame.model.predict(scene.data.points.x).outputs[1]
    cost = a @ k @ a / 2 + 10_000 * metrics.hinge_loss(t, z) * count
    assert [frame.cost, a @ t - a @ k @ a / 2] == pytest.approx([cost, cost], rel=1e-6)
    assert (a * t).min() >= 0 and (a * t).max() == 10_000 and abs(a.sum()) < 1e-3
    assert frame.rounds < 60


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_only_the_support_vectors_matter(kernel):
    state = finished(scene_of("svm", kernel=kernel, scale=False, c=10.0, gamma=0.1))
    data, margins = state.scene.data, margins_of(state.evaluation.prediction, xy(state.scene)[1])
    far = int(margins.argmax())
    for edited in (data.moved(far, data.points.x[far] + 0.05), data.removed(far)):
        after = complete(state.follow(state.scene.with_data(edited))).frame
        assert after.rounds == 0
        assert after.model.predict(data.points.x).outputs[1] == pytest.approx(z_of(state), abs=1e-9)


@pytest.mark.parametrize("classes", [2, 3])
def test_a_finished_svm_follows_any_edit_to_the_new_optimum(classes):
    state = finished(scene_of("svm", classes=classes))
    scene, data, vector = state.scene, state.scene.data, int(state.frame.support[0])
    edits = [
        data.moved(vector, np.zeros(2)),
        data.removed(state.frame.support[:5]),
        data.relabelled(vector, (data.y[vector] + 1) % 2),
        data.added(np.ones((3, 2)), 0, scene.shares),
        data.with_new_class(),
    ]
    changes = [{"c": 30.0}, {"gamma": 3.0}, {"kernel": "linear"}, {"scale": False}]
    for edited in (*map(scene.with_data, edits), *(scene.changed(**each) for each in changes)):
        after = complete(state.follow(edited))
        assert after.finished and z_of(after) == pytest.approx(z_of(finished(edited)), abs=1e-4)
        playing = complete(complete(state.run.reach(15)).follow(edited)).frame
        assert all(abs(d.a.sum()) < 1e-9 and (d.a * d.t).min() >= 0 for d in playing.duals)


def test_a_class_with_no_points_gets_no_region():
    scene = scene_of("svm", classes=3, kernel="linear", c=100.0)
    model = finished(scene.with_data(scene.data.with_new_class())).frame.model
    assert model.predict(np.random.default_rng(0).normal(size=(500, 2)) * 50).best.max() == 2


def test_too_many_points_and_an_overflowing_kernel_are_refused():
    x = np.arange(10_001.0)[:, np.newaxis]
    with pytest.raises(InputError, match=r"at most 10,000 training points.*10,001.*sample"):
        train(x, x[:, 0] % 2, task="classify", model="svm", validation=0)
    settings = {"model": "svm", "kernel": "poly", "scale": False}
    with pytest.raises(InputError, match="Scale the features"):
        train(x[:20] * 1e30, x[:20, 0] % 2, task="classify", **settings)
    many = Scene(Dataset.of(x, x[:, 0] % 2, ("a", "b")), Design("svm"))
    assert "svm" not in [each.snapshot.scene.model for each in every_family(many)]


@pytest.mark.parametrize("model", ["perceptron", "svm"])
def test_a_damaged_step_is_refused(model):
    state = complete(Run(scene_of(model)).reach(3))
    stored = state.run.trainer.dump(state.frame)
    for name in stored:
        for value in ("x", -1, [[1e400]], [9, 999, 0, 0], [9, 9]):
            with pytest.raises(InputError, match="damaged"):
                state.run.trainer.load(stored | {name: value})


def test_scores_are_judged_through_the_sigmoid():
    state = finished(scene_of("svm", threshold=0.7))
    z, judged = z_of(state), state.evaluation.of(Set.TRAINING)
    assert np.array_equal(state.evaluation.decisions, z >= logit(0.7))
    assert judged.auc[1].value == pytest.approx(metrics.roc_auc_score(judged.points.labels, z))
    leanings = state.scene.rule.leanings(state.evaluation.prediction)
    assert leanings[1] - leanings[0] == pytest.approx(z - logit(0.7))
    curve = judged.roc(1)
    assert all(curve.corner(curve.threshold_for(i)) == i for i in range(len(curve.x)))
    unsure = finished(scene_of("svm", reject_below=float(expit(0.9)))).evaluation.decisions
    assert np.array_equal(unsure == -1, abs(z) < 0.9)


@pytest.mark.parametrize(
    "settings",
    [{"threshold": 0.7}, {"classes": 3, "kernel": "poly", "reject_margin": 0.2}, {"scale": False}],
)
def test_the_script_decides_alike(settings, tmp_path):
    state = finished(scene_of("svm", **settings))
    (tmp_path / "points.csv").write_bytes(predictions_csv(state).encode())
    (tmp_path / "model.py").write_bytes(sklearn_script(state, "points.csv").encode())
    script = runpy.run_path(str(tmp_path / "model.py"))
    assert np.array_equal(script["predicted"], state.evaluation.decisions)


def test_complexity_offers_the_settings_that_have_an_effect():
    assert list(parameters_for(scene_of("svm", kernel="linear"))) == ["c", "points"]
    assert list(parameters_for(scene_of("perceptron"))) == ["points"]
    scene = scene_of("svm")
    sweep = Sweep(scene, parameters_for(scene)["gamma"])
    assert sweep.present(scene) == 0.5 and 0.5 in sweep.values and None not in sweep.values
    assert sweep.covers(scene.changed(gamma=3.0))


@pytest.mark.parametrize(
    "settings", [{"kernel": "linear"}, {"count": 400, "noise": 3}, {"classes": 3}]
)
def test_the_explained_terms_sum_to_the_score(settings):
    state, place = finished(scene_of("svm", **settings)), np.array([0.5, 2.0])
    _, terms = score_terms(state.frame, state.scene.data, place, 1)
    z = state.frame.model.predict(place[np.newaxis]).outputs[1, 0]
    assert sum(term.product for term in terms) == pytest.approx(z)


def test_the_four_losses_and_the_margin_of_a_logistic_model():
    values = [loss.value(np.array([-1.0, 0, 2])) for loss in MARGIN_LOSSES.values()]
    wanted = [[1, 1, 0], [2, 1, 0], [1.3133, 0.6931, 0.1269], [2.7183, 1, 0.1353]]
    assert np.array(values) == pytest.approx(np.array(wanted), abs=1e-4)
    state = finished(scene_of("logistic"))
    margins = margins_of(state.evaluation.prediction, state.scene.data.points.labels)
    assert MARGIN_LOSSES["logistic"].value(margins) == pytest.approx(state.evaluation.losses)


def test_a_plane_separates_the_lifted_circles():
    data = Scene.example("circles").data
    x, every = data.points.x, np.arange(len(data.points))
    found = lift.to_squares(data, x, every, complete(lift.cutting_plane(data, 1)))
    assert found.points == pytest.approx(x[:, 0] ** 2 + x[:, 1] ** 2)
    assert np.mean((found.side > 0) == data.points.labels) > 0.93
    assert len(set((found.surface > found.plane) == (found.side > 0))) == 1


@pytest.mark.parametrize("model", ["logistic", "svm", "tree", "knn"])
@pytest.mark.parametrize("sigmoid", [False, True])
def test_the_lifted_points_over_the_plane_are_those_of_the_second_class(model, sigmoid):
    state = finished(scene_of(model, threshold=0.7))
    x, sigmoid = state.scene.data.points.x, sigmoid and model != "svm"
    found = complete(lift.to_model(state, x, np.arange(len(x)), 1, sigmoid))
    assert np.array_equal(found.points > found.plane, state.evaluation.decisions)

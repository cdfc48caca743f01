"""The three ensembles against scikit-learn, the single tree's builder, and sums done plainly."""

import math
from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import (
    AdaBoostClassifier,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
)

from engine import train
from engine.base.sentence import plain
from engine.base.work import complete
from engine.data.dataset import Dataset
from engine.models.ensembles import trainers
from engine.models.ensembles.trees import Trees
from engine.models.finite import LAST
from engine.models.tree.stopping import hashed_features
from engine.training.design import Design
from engine.training.narration import narrate
from engine.training.run import Run
from engine.training.scene import Scene


def scene_of(model, classes=2, m=90, d=3, **settings):
    random = np.random.default_rng(4)
    x = random.normal(size=(m, d)).astype(np.float32).astype(float)
    y = np.sin(2 * x[:, 0]) + x[:, -1] + random.normal(0, 0.5, m)
    if classes:
        y = np.digitize(y, np.quantile(y, np.arange(1, classes) / classes - 0.07))
    data = Dataset.of(x, y, tuple("abcd"[:classes]))
    return Scene(data, Design(model)).changed(**settings)


def trained(scene):
    trainer = scene.trainer()
    return trainer, complete(trainer.reach(LAST)), scene.data.points


def said(scene, step):
    return plain(narrate(complete(Run(scene).reach(step))))


@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize("m", [90, 600])
def test_boosting_agrees_with_scikit_learn_at_every_step(classes, m):
    settings = {"n_estimators": 8, "max_depth": 2, "min_samples_leaf": 5}
    trainer, frame, points = trained(scene_of("boosting", classes, m, rate=0.4, **settings))
    kind = GradientBoostingClassifier if classes else GradientBoostingRegressor
    peer = kind(learning_rate=0.4, random_state=0, **settings).fit(points.x, points.y)
    stages = peer.staged_predict_proba(points.x) if classes else peer.staged_predict(points.x)
    for step, theirs in enumerate(stages, 1):
        assert np.allclose(frame.model.at(step).predict(points.x).outputs, theirs.T)
    costs = [complete(trainer.reach(step)).cost for step in range(1, 9)]
    assert np.allclose(costs, peer.train_score_ / (2 if classes == 2 else 1))


@pytest.mark.parametrize("classes", [2, 3])
def test_adaboost_agrees_with_scikit_learn_and_with_multiplying_the_weights(classes):
    trainer, frame, points = trained(scene_of("adaboost", classes, n_estimators=12))
    peer = AdaBoostClassifier(n_estimators=12, random_state=0).fit(points.x, points.y)
    steps = frame.model.members.steps[1:]
    assert np.allclose([step.say for step in steps], peer.estimator_weights_)
    assert np.allclose([step.weighted_error for step in steps], peer.estimator_errors_)
    assert np.array_equal(frame.model.predict(points.x).best, peer.predict(points.x))
    weights = np.ones(len(points))
    for step, (stump, say) in enumerate(zip(peer, peer.estimator_weights_, strict=True), 1):
        weights[stump.predict(points.x) != points.y] *= math.exp(say)
        assert np.allclose(trainer.weights(step), weights / weights.sum())
    if classes == 2:  # each step multiplies the exponential loss by 2 √(r (1 − r))
        errors = peer.estimator_errors_
        assert frame.cost == pytest.approx(np.prod(2 * np.sqrt(errors * (1 - errors))))


def test_adaboost_stops_at_a_perfect_stump_or_at_chance():
    x = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    easy, xor = (
        Scene(Dataset.of(x, np.array(y), ("a", "b")), Design("adaboost"))
        for y in ([0, 0, 1, 1], [0, 1, 1, 0])
    )
    assert (trained(easy)[1].step, trained(xor)[1].step) == (1, 0)
    assert said(easy, 9) == "Stump 1 gets every point right, so AdaBoost stops."
    assert "no better than chance" in said(xor, 9)


def test_the_sentence_works_out_a_stumps_say():
    data = Dataset.of(np.arange(5.0)[:, None], np.array([0, 0, 1, 1, 0]), ("a", "b"))
    assert said(Scene(data, Design("adaboost")), 1) == (
        "Stump 1 misses 0.200 of the weight. Its say is ln(0.800/0.200) = 1.386. "
        "The weights of its misses grow × 4."
    )


LIMITS = [{}, {"min_samples_leaf": 4, "max_features": 2}, {"max_leaf_nodes": 3, "max_depth": 4}]


@pytest.mark.parametrize("limits", LIMITS)
@pytest.mark.parametrize(
    ("model", "classes"),
    [("forest", 0), ("forest", 2), ("forest", 3), ("boosting", 0), ("adaboost", 3)],
)
def test_each_member_is_the_tree_that_the_builder_grows(model, classes, limits):
    trainer, frame, _ = trained(scene_of(model, classes, n_estimators=4, **limits))
    places = np.random.default_rng(0).normal(size=(300, 3))
    for index in range(4):
        tree = complete(complete(trainer.task(index)).trainer().reach(LAST)).model
        own, theirs = frame.model.tree(index).answers(places)[0], tree.predict(places)
        assert frame.model.at(index + 1).leaves - frame.model.at(index).leaves == tree.leaves
        if model == "adaboost":
            assert np.array_equal(own.argmax(axis=0), theirs.best)
        else:
            assert np.allclose(own, theirs.outputs * (0.1 if model == "boosting" else 1))


@pytest.mark.parametrize("classes", [0, 3])
def test_a_forest_is_the_mean_and_each_point_is_judged_by_the_trees_that_missed_it(classes):
    trainer, frame, points = trained(scene_of("forest", classes, n_estimators=4))
    answers = frame.model.trees.answers(points.x)
    assert np.allclose(frame.model.predict(points.x).outputs, answers.mean(axis=0))
    draws = np.array([trainer.draws(index) for index in range(4)])
    assert (draws.sum(axis=1) == 90).all() and 0.3 < (draws == 0).mean() < 0.44
    errors = []
    for point in np.flatnonzero((draws == 0).any(axis=0)):
        mean, y = answers[draws[:, point] == 0, :, point].mean(axis=0), points.y[point]
        errors.append(mean.argmax() != y if classes else (mean[0] - y) ** 2)
    assert len(errors) < 90
    assert frame.measured.out_of_bag_error == pytest.approx(np.mean(errors))


def test_more_trees_leave_the_earlier_ones_alone():
    (_, few, points), (_, many, _) = (trained(scene_of("forest", n_estimators=n)) for n in (3, 9))
    assert np.array_equal(few.model.trees.answers(points.x), many.model.trees[:3].answers(points.x))


def test_a_node_draws_evenly_among_the_features_that_vary():
    varying = np.tile(np.array([True, False, True, True, True])[:, None], 4000)
    drawn = hashed_features(varying, np.arange(4000).astype(object) + 2**70, 2, 7)
    assert (drawn.sum(axis=0) == 2).all()
    assert np.allclose(drawn.mean(axis=1), [0.5, 0, 0.5, 0.5, 0.5], atol=0.03)


@pytest.mark.parametrize("model", ["forest", "boosting", "adaboost"])
def test_a_step_adds_only_its_newest_trees_to_the_field_and_the_points(model, monkeypatch):
    _, frame, points = trained(scene_of(model, 3, d=2, n_estimators=6))
    xs, ys = np.linspace(-3, 3, 31), np.linspace(-2, 2, 17)
    places = np.array([(x, y) for y in ys for x in xs])
    whole = frame.model.predict(places)
    frame.model.at(5).predict_grid(xs, ys), frame.model.at(5).predict(points.x)
    asked = []
    for name in ("on_grid", "answers"):
        real = getattr(Trees, name)
        monkeypatch.setattr(Trees, name, lambda t, *a, f=real: asked.append(len(t)) or f(t, *a))
    assert np.allclose(frame.model.predict_grid(xs, ys).outputs, whole.outputs)
    frame.model.predict(points.x)
    assert asked == [frame.model.members.per_step] * 2


def test_changing_an_array_changes_its_prediction():
    model, x = trained(scene_of("forest", 0, n_estimators=3))[1].model, np.zeros((9, 3))
    before = model.predict(x).outputs
    x += 1
    assert not np.allclose(model.predict(x).outputs, before)


@pytest.mark.parametrize("model", ["boosting", "adaboost"])
def test_a_soft_label_counts_as_its_share_of_each_class(model):
    x, shares = np.arange(6.0)[:, None], np.array([1, 0, 3, 4, 1, 2])
    labels = (np.arange(4) < shares[:, None]).ravel()
    copies = Dataset.of(x.repeat(4, axis=0), labels, ("a", "b"))
    soft = Dataset.of(x, shares > 2, ("a", "b"))
    soft = replace(soft, soft=np.column_stack([4 - shares, shares]) / 4)
    one, other = (
        trained(Scene(data, Design(model)).changed(n_estimators=3, max_depth=1))[1]
        for data in (copies, soft)
    )
    assert np.allclose(one.model.predict(x).outputs, other.model.predict(x).outputs)
    assert one.cost == pytest.approx(other.cost)


def test_the_library_takes_the_keywords_and_reports_the_out_of_bag_error():
    points = scene_of("forest").data.points
    options = {"model": "forest", "n_estimators": 5, "validation": 0}
    assert 0 < train(points.x, points.labels, **options).report()["model"]["oob_error"] < 0.5
    alike = train(points.x, points.labels, bootstrap=False, max_features=None, **options)
    assert alike.report()["model"]["oob_error"] is None
    assert set(alike.probabilities(points.x + 0.3).ravel()) == {0, 1}


def test_past_a_limit_the_run_stays_at_its_start_and_says_why(monkeypatch):
    huge = Scene(Dataset.of(np.eye(2), np.array([1e308, -1e308])), Design("boosting"))
    assert said(huge, 5).startswith("A target is beyond")
    monkeypatch.setattr(trainers, "MOST_DRAWS", 900)
    assert said(scene_of("forest"), 5) == "On 90 points a forest can have at most 10 trees."

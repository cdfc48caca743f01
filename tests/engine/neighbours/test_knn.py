"""Nearest neighbours against scikit-learn, a plain sort, and numbers worked by hand."""

import runpy
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import StandardScaler

from engine.base.sentence import plain
from engine.base.work import complete
from engine.data.dataset import Dataset
from engine.data.points import Points
from engine.files.predictions import predictions_csv
from engine.files.script import sklearn_script
from engine.models.neighbours import NeighboursModel, NeighboursSettings, kd_tree, knn
from engine.models.neighbours.wording import verdict
from engine.studies.complexity import Sweep
from engine.studies.sweep_parameters import parameters_for
from engine.training.design import Design
from engine.training.narration import narrate
from engine.training.run import Run
from engine.training.scene import Scene


def model_of(x, y, classes=2, **settings):
    points = Points(np.array(x, dtype=float), np.array(y, dtype=float), classes)
    return complete(NeighboursModel(points, NeighboursSettings(**settings)).indexed())


def state_of(scene):
    run = Run(scene)
    return run.at(run.origin)


@pytest.mark.parametrize("count", [60, 1500], ids=["scan", "tree"])
@pytest.mark.parametrize("classes", [0, 3])
@pytest.mark.parametrize("metric", knn.POWERS)
@pytest.mark.parametrize(("weights", "scale"), [("uniform", True), ("distance", False)])
def test_it_agrees_with_scikit_learn(count, classes, metric, weights, scale):
    random = np.random.default_rng(count)
    x = random.normal(size=(count, 2)) * (1, 30) + 5
    y = random.integers(0, 3, count) if classes else random.normal(size=count)
    places = np.vstack([x[:20], random.normal(size=(80, 2)) * (3, 90)])
    settings = {"n_neighbors": 6, "metric": metric}
    model = model_of(x, y, classes, scale=scale, neighbor_weights=weights, **settings)
    assert (model.tree is not None) == (count > 1000)

    scaled = StandardScaler(with_mean=scale, with_std=scale).fit(x).transform
    kind = KNeighborsClassifier if classes else KNeighborsRegressor
    peer = kind(weights=weights, algorithm="kd_tree", **settings).fit(scaled(x), y)
    outputs = (peer.predict_proba if classes else peer.predict)(scaled(places))
    assert np.allclose(model.predict(places).outputs, outputs.T)
    assert not classes or np.array_equal(model.predict(places).best, peer.predict(scaled(places)))
    distances, rows = peer.kneighbors(scaled(places[-1:]))
    found = model.neighbourhood(places[-1])
    assert np.array_equal(found.rows, rows[0]) and np.allclose(found.distances, distances[0])
    assert np.allclose(found.reach, distances[0, -1] * (x.std(axis=0) if scale else 1))


@pytest.mark.parametrize("seed", range(48))
def test_the_page_and_the_tree_take_the_rows_of_a_stable_sort(seed, monkeypatch):
    """On a lattice, with copies of points, nearly every place has ties on its circle."""
    random = np.random.default_rng(seed)
    d, m, p = random.integers(1, 5), int(random.choice([1, 2, 17, 33, 200, 700])), 1 + seed % 2
    k, side = min(int(random.choice([1, 2, 5, 40, m])), m), random.choice([1, 3, 12, 10**6])
    x = random.integers(0, side, (d, m)).astype(float)
    places = random.integers(-side, 4 * side, (d, 60)) / 2
    spread = random.choice([1.0, 0.3], d)
    monkeypatch.setattr(kd_tree, "_MOST_PAIRS", 400)

    distances = knn.powered_distances(places[..., np.newaxis], x, spread, p)
    wanted = np.sort(np.argsort(distances, axis=1, kind="stable")[:, :k], axis=1)
    assert np.array_equal(knn.nearest(distances, k), wanted)
    assert np.array_equal(complete(kd_tree.KdTree.build(x, spread, p, k)).nearest(places), wanted)


def test_scaling_keeps_equal_distances_equal():
    for labels in ([0, 1, 1], [1, 0, 0]):
        model = model_of([[1, 7], [5, 7], [11, 30]], labels, n_neighbors=1)
        assert model.predict(np.array([[3.0, 7]])).best == labels[0]


def test_points_at_distance_zero_share_the_whole_weighted_vote():
    model = model_of([[0], [0], [1], [4]], [2, 4, 10, 40], 0, neighbor_weights="distance")
    at_two = (2 / 2 + 4 / 2 + 10 / 1 + 40 / 2) / (1 / 2 + 1 / 2 + 1 + 1 / 2)
    assert model.predict(np.array([[0.0], [2.0]])).outputs[0] == pytest.approx([3, at_two])


@pytest.mark.parametrize("size", [1e-300, 1e300])
@pytest.mark.parametrize("count", [30, 900])
def test_the_largest_and_smallest_numbers_need_no_scaling(size, count):
    x = np.random.default_rng(0).normal(size=(count, 2))
    settings = {"scale": False, "neighbor_weights": "distance"}
    usual = model_of(x, 1 + np.sin(x[:, 0]), 0, **settings)
    extreme = model_of(x * size, 8e307 * (1 + np.sin(x[:, 0])), 0, **settings)
    got, wanted = extreme.predict(x[:, ::-1] * size), usual.predict(x[:, ::-1])
    assert np.allclose(got.outputs / 8e307, wanted.outputs)
    assert np.isfinite(extreme.predict(np.array([[1.7e308, -1.7e308]])).outputs).all()


@pytest.mark.parametrize("tree", [True, False])
def test_memory_is_far_below_a_table_of_all_distances(tree):
    x = np.random.default_rng(0).normal(size=(3000, 2))
    model = model_of(x, x[:, 0] > 0)
    tracemalloc.start()
    (model if tree else replace(model, tree=None)).predict(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 3000**2 / 10


def test_the_sentences():
    data = Dataset.of(np.array([[0.0, 0], [1, 1], [3, 3]]), np.array([1, 0, 1]), ("u", "v"))
    scene = Scene(data, Design("knn"))
    assert plain(narrate(state_of(scene.changed(n_neighbors=50)))).startswith(
        "k = 50 is more than the 3 training points, so all are asked."
    )
    assert plain(narrate(state_of(scene.changed(n_neighbors=1)))) == (
        "Each place takes the class of its nearest training point. "
        "No training point is on the wrong side."
    )
    for k, said in ((2, "a tie goes to the first class: u."), (3, "v gets 2 of the 3 votes.")):
        model = state_of(scene.changed(n_neighbors=k)).frame.model
        assert plain(verdict(model, model.neighbourhood(np.zeros(2)), data)).endswith(said)
    penguins = Scene.example("penguins").changed(model="knn", scale=False)
    assert "Unscaled, flipper length counts 2.6 times" in plain(narrate(state_of(penguins)))


def test_the_sweep_runs_from_no_training_error_to_the_majority():
    scene = Scene.example("unbalanced").changed(model="knn", size=100)
    sweep = Sweep(scene, parameters_for(scene)["k"])
    complete(sweep.fill())
    assert (sweep.values[0], sweep.values[-1]) == (1, 80)
    assert [sweep.errors[k].training for k in (1, 80)] == pytest.approx([0, 0.1])


def test_soft_labels_vote_with_their_shares_also_in_the_script(tmp_path):
    scene = Scene.example("three-classes").changed(model="knn", n_neighbors=2, validation=0)
    soft = np.random.default_rng(0).dirichlet(np.ones(3), len(scene.data.y))
    data = replace(scene.data, y=soft.argmax(axis=1).astype(float), soft=soft)
    state = state_of(scene.with_data(data))
    (tmp_path / "points.csv").write_bytes(predictions_csv(state).encode())
    (tmp_path / "model.py").write_bytes(sklearn_script(state, "points.csv").encode())
    script = runpy.run_path(str(tmp_path / "model.py"))
    assert np.allclose(script["outputs"].T, state.evaluation.prediction.outputs)

"""A regression whose target is a vector."""

import runpy
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import r2_score

from engine import InputError, train
from engine.base.work import complete
from engine.data.sets import Shares
from engine.files import scene_file
from engine.files.predictions import predictions_csv
from engine.files.script import sklearn_script
from engine.files.stored_data import same_data
from engine.files.tables import points_csv, read_text, select, to_dataset
from engine.studies import fitting
from engine.studies.walls import every_family
from engine.training.run import Run
from engine.training.snapshot import Snapshot

pytestmark = pytest.mark.filterwarnings("ignore::engine.InputWarning")

RANDOM = np.random.default_rng(2)
X = RANDOM.normal(size=(60, 2))
Y = X @ [[1, -2, 0.5], [3, 1, -1]] + [5, 0, -5] + RANDOM.normal(size=(60, 3)) / 3


@pytest.fixture
def table(tmp_path):
    rows = [",".join(map(repr, row)) for row in np.hstack([Y[:, 1:], X, Y[:, :1]]).tolist()]
    (tmp_path / "t.csv").write_text("\n".join(["b,c,u,v,a", *rows, "1,,2,3,4"]))
    return tmp_path / "t.csv"


@pytest.fixture
def scene(table):
    train(table, target="a", also_target=["b", "c"], steps=0).save(table.with_suffix(".blab"))
    return scene_file.load(table.with_suffix(".blab")).scene


def finished(scene):
    run = Run(scene)
    return complete(run.finish(run.origin))


def test_a_table_gives_the_weights_and_scores_of_scikit_learn(table):
    fit = train(table, target="a", also_target=["b", "c"], validation=0)
    other, report = LinearRegression().fit(X, Y), fit.report(at=[[1, 2]])
    assert (report["data"]["features"], report["data"]["dropped"]) == (["u", "v"], 1)
    assert report["model"]["weights"] == pytest.approx(np.c_[other.intercept_, other.coef_])
    scores = r2_score(Y, other.predict(X), multioutput="raw_values")
    assert [each["r2"] for each in report["train"]["by_target"]] == pytest.approx(scores)
    assert report["at"][0]["prediction"] == pytest.approx(other.predict([[1, 2]])[0])
    assert "R² of c" in str(fit)


def test_the_output_weights_share_out_the_loss():
    alpha = np.array([6, 3, 1]) / 10
    fit = train(X, Y, l2=4, scale=False, validation=0, output_weights=[6, 3, 1])
    expected = Ridge(alpha=4 / alpha).fit(X, Y).predict(X)
    assert fit.predict(X) == pytest.approx(expected)
    assert fit.report()["train"]["loss"] == pytest.approx(((Y - expected) ** 2 @ alpha).mean() / 2)


@pytest.mark.parametrize("favoured", [0, 1])
def test_a_narrow_network_serves_the_target_that_weighs_most(favoured):
    weights = [1, 1]
    weights[favoured] = 200
    fit = train(X, X, model="network", hidden=[1], validation=0, output_weights=weights)
    scores = [each["r2"] for each in fit.report()["train"]["by_target"]]
    assert scores[favoured] > 0.99 and scores[1 - favoured] < 0.2


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"model": "tree"}, "predicts one number.*linear or network"),
        ({"x": ["u", "b"]}, "“b” cannot be both a feature and a target"),
        ({"also_target": "a"}, "chosen twice"),
        ({"also_target": ["b", "b"]}, "chosen twice"),
        ({"output_weights": [1, 2, 3]}, "needs 2 output weights, not 3"),
        ({"output_weights": [1, 0]}, "above 0"),
    ],
)
def test_a_faulty_choice_is_named(table, settings, message):
    with pytest.raises(InputError, match=message):
        train(table, **{"target": "a", "also_target": "b"} | settings)


def test_showing_another_target_trains_nothing_and_edits_go_to_it(scene):
    state = finished(scene)
    second = scene.with_data(replace(scene.data, output=1))
    shown = complete(state.follow(second))
    assert shown.frame is state.frame
    assert shown.evaluation.residuals == pytest.approx(
        Y[:, 1] - state.frame.model.predict(X).outputs[1]
    )
    added = second.data.added(np.zeros((1, 2)), 77, Shares(0, 0)).relabelled(0, 88)
    means = second.spec.training.targets.mean(axis=1)
    assert added.points.targets[:, -1] == pytest.approx([means[0], 77, means[2]])
    assert added.points.targets[:, 0].tolist() == [Y[0, 0], 88, Y[0, 2]]
    assert scene_file.decode(scene_file.encode(Snapshot(second))).scene.data.shown_target == "b"


def test_studies_and_the_wall_take_all_the_targets(scene):
    points = scene.data.points
    model = complete(fitting.optimum(scene, points))
    expected = np.mean((Y - LinearRegression().fit(X, Y).predict(X)) ** 2)
    assert complete(fitting.error(scene, model, points)) == pytest.approx(expected)
    assert [each.snapshot.scene.model for each in every_family(scene)] == ["linear", "network"]


def test_the_exported_table_and_script_keep_the_targets(scene, tmp_path):
    state = finished(scene.changed(l2=2.0, output_weights=(1.0, 2.0, 5.0)))
    table = complete(read_text(points_csv(scene.data, {})))
    assert same_data(to_dataset(table, select(table)).data, scene.data)
    assert "predicted(a),predicted(b),predicted(c)" in predictions_csv(state)
    (tmp_path / "p.csv").write_text(points_csv(scene.data, {}), encoding="utf-8")
    (tmp_path / "s.py").write_text(sklearn_script(state, "p.csv"), encoding="utf-8")
    predicted = runpy.run_path(str(tmp_path / "s.py"))["predicted"]
    assert predicted == pytest.approx(state.evaluation.prediction.outputs.T)

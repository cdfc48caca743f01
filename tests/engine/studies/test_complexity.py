from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import sem
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeRegressor

from engine.base.work import complete
from engine.data.dataset import Dataset
from engine.data.points import Set
from engine.models.families import KINDS
from engine.studies.complexity import Errors, Sweep
from engine.studies.resampling import fold_numbers
from engine.studies.sweep_parameters import SWEEP_PARAMETERS, parameters_for
from engine.training.design import Design
from engine.training.scene import Scene


def example(name, **settings):
    return Scene.example(name).changed(**settings)


def swept(scene, parameter, folded=False, values=None):
    sweep = Sweep(scene, SWEEP_PARAMETERS[parameter], folded)
    sweep.values = values or sweep.values
    complete(sweep.fill())
    return sweep


def table(sweep):
    return np.array([sweep.errors[value] for value in sweep.values], dtype=float)


def logistic(degree, l2):
    terms = PolynomialFeatures(degree, include_bias=False)
    model = LogisticRegression(C=1 / l2, solver="newton-cholesky", tol=1e-10)
    return make_pipeline(StandardScaler(), terms, StandardScaler(), model)


@pytest.mark.parametrize(
    ("model", "parameter", "folded"),
    [("logistic", "degree", False), ("logistic", "degree", True), ("tree", "depth", True)],
)
def test_noisy_moons_show_the_textbook_u(model, parameter, folded):
    sweep = swept(example("moons", noise=0.35, model=model), parameter, folded)
    training, validation, _ = table(sweep).T
    assert 0 < sweep.least < 5
    assert min(validation[0], validation[-1]) > validation[sweep.least] + 0.04
    assert training[0] > 0.15
    assert training[-1] == 0


def test_each_penalty_scores_as_in_scikit_learn():
    scene = example("moons", noise=0.35, degree=5)
    sweep = swept(scene, "l2", values=[0.01, 1, 100])
    training, validation = (scene.data.subset(s) for s in (Set.TRAINING, Set.VALIDATION))
    for l2, found in sweep.errors.items():
        fitted = logistic(5, l2).fit(training.x, training.y)
        expected = [1 - fitted.score(each.x, each.y) for each in (training, validation)]
        assert found[:2] == pytest.approx(expected)


def test_folds_average_as_in_scikit_learn():
    scene = example("moons", noise=0.35, l2=0.1, test=0.2)
    pool = scene.data.points.take(scene.data.point_sets != Set.TEST)
    split = PredefinedSplit(fold_numbers(pool, scene.seed))
    for degree, found in swept(scene, "degree", True, [1, 4]).errors.items():
        cv = cross_validate(
            logistic(degree, 0.1), pool.x, pool.y, cv=split, return_train_score=True
        )
        held_out = 1 - cv["test_score"]
        assert found == pytest.approx(
            (1 - cv["train_score"].mean(), held_out.mean(), sem(held_out))
        )


def test_regression_errors_are_the_mse_of_independent_fits():
    scene = example("sine", size=12_000)  # more than are judged at once
    training, validation = (scene.data.subset(s) for s in (Set.TRAINING, Set.VALIDATION))
    for degree, found in swept(scene, "degree", values=[1, 7]).errors.items():
        fitted = np.polynomial.Polynomial.fit(training.x[:, 0], training.y, degree)
        expected = [np.mean((fitted(p.x[:, 0]) - p.y) ** 2) for p in (training, validation)]
        assert found[:2] == pytest.approx(expected)
    for size, found in swept(scene.changed(model="tree"), "leaf", values=[1, 100]).errors.items():
        tree = DecisionTreeRegressor(max_depth=3, min_samples_leaf=size).fit(training.x, training.y)
        expected = [np.mean((tree.predict(p.x) - p.y) ** 2) for p in (training, validation)]
        assert found[:2] == pytest.approx(expected, rel=1e-3)


def test_a_high_degree_on_few_points_soars():
    errors = swept(example("sine"), "degree").errors
    assert errors[12].training < errors[3].training
    assert errors[15].validation > 100 * errors[3].validation


def test_more_points_narrow_the_gap():
    sweep = swept(example("moons", size=320, degree=4), "points", folded=True)
    training, validation, _ = table(sweep).T
    assert sweep.values[-1] == 256
    assert validation[-1] - training[-1] < (validation[0] - training[0]) / 4


@pytest.mark.parametrize("parameter", ["degree", "points"])
@pytest.mark.parametrize("folded", [False, True])
def test_the_test_set_has_no_effect(parameter, folded):
    scene = example("sine", size=40, test=0.3)
    wild = np.where(scene.data.sets == Set.TEST, 1e6, scene.data.y)
    other = scene.with_data(replace(scene.data, y=wild))
    assert swept(scene, parameter, folded).errors == swept(other, parameter, folded).errors


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: f"{kind.task}-{kind.name}")
@pytest.mark.parametrize("axes", [(0,), (0, 1)])
def test_every_model_sweeps_every_parameter(kind, axes):
    scene = example("blobs" if kind.task == "classify" else "hills", size=30, model=kind.name)
    scene = scene.with_data(scene.data.with_axes(axes))
    for name, parameter in parameters_for(scene).items():
        values = Sweep(scene, parameter).values
        assert np.isfinite(table(swept(scene, name, values=[values[0], values[-1]]))[:, :2]).all()


@pytest.mark.parametrize("count", [0, 1, 2, 3])
@pytest.mark.parametrize("model", ["logistic", "tree"])
@pytest.mark.parametrize("folded", [False, True])
def test_a_handful_of_points(count, model, folded):
    data = Dataset.of(np.arange(2.0 * count).reshape(-1, 2), np.arange(count) % 2, ("a", "b"))
    scene = Scene(data, Design(model))
    for name, parameter in parameters_for(scene).items():
        sweep = swept(scene, name, folded, Sweep(scene, parameter, folded).values[:2])
        assert (sweep.least is not None) == (folded and count > 1)


def test_nothing_is_scored_where_everything_is_rejected():
    sweep = swept(example("moons", reject_below=1.0), "l2", values=[1000])
    assert sweep.errors == {1000: Errors()}


def test_a_tie_goes_to_the_simplest_model():
    for parameter, simplest in (("degree", 0), ("l2", 13)):
        sweep = Sweep(example("moons"), SWEEP_PARAMETERS[parameter])
        sweep.errors = dict.fromkeys(sweep.values, Errors(0.0, 0.1))
        assert sweep.least == simplest


def test_a_curve_stands_until_something_that_counts_changes():
    scene = example("moons")
    sweep = Sweep(scene, SWEEP_PARAMETERS["degree"])
    renamed = scene.with_data(scene.data.with_class_name(0, "Cats"))
    for same in (scene.changed(degree=7), scene.changed(rate=3, optimizer="momentum"), renamed):
        assert sweep.covers(same)
    for change in ({"l2": 1}, {"model": "tree"}, {"threshold": 0.3}, {"validation": 0.4}):
        assert not sweep.covers(scene.changed(**change))


def test_a_typed_value_joins_the_stops_in_order():
    assert Sweep(example("moons", model="tree", max_depth=11), SWEEP_PARAMETERS["depth"]).values[
        9:
    ] == [*(10, 11, 12, 15, 20, None)]


def test_among_exact_fits_the_lowest_degree_wins():
    sweep = swept(example("quadratic", noise=0.0), "degree")
    assert sweep.values[sweep.least] == 2

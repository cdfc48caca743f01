import numpy as np
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import QuantileRegressor
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score

from engine.base.work import complete
from engine.data.dataset import Dataset
from engine.data.points import Set
from engine.models.linear import LOSSES
from engine.models.linear.loss_comparison import LossGraph, fit_under, loss_in_use, shared_width
from engine.scoring.baseline import scores_of_the_mean
from engine.training.design import Design
from engine.training.scene import Scene
from gui.workspace.catalogue import panels_for


def line_with_outlier(height, **settings):
    x = np.linspace(-2, 2, 21)
    y = 1 + 0.5 * x + 0.05 * np.random.default_rng(3).standard_normal(21)
    y[-2] = height
    return Scene(Dataset.of(x[:, None], y), Design("linear")).changed(**settings)


@pytest.mark.parametrize("which", [Set.TRAINING, Set.VALIDATION])
def test_the_mean_scores_as_a_dummy_regressor_does(which):
    data = Scene.example("quadratic").data
    training, judged = data.subset(Set.TRAINING), data.subset(which)
    said = DummyRegressor().fit(training.x, training.y).predict(judged.x)
    expected = [f(judged.y, said) for f in (mean_squared_error, mean_absolute_error, r2_score)]
    scores = scores_of_the_mean(data, which)
    assert [scores[name].value for name in ("mse", "mae", "r2")] == pytest.approx(expected)


def test_the_mean_of_a_constant_is_exact_and_that_of_nothing_undefined():
    data = Dataset.of(np.arange(7.0)[:, None], np.full(7, 0.1))
    assert scores_of_the_mean(data, Set.TRAINING)["mse"].value == 0
    held_out = Dataset.of(np.zeros((1, 1)), [2.0]).reassigned(0, Set.VALIDATION)
    assert all(each.reason for each in scores_of_the_mean(held_out, Set.VALIDATION).values())


def test_the_loss_in_use():
    moons, sine = Scene.example("moons"), Scene.example("sine")
    assert loss_in_use(moons.spec) is None
    assert loss_in_use(moons.changed(loss="huber").spec) == "huber"
    assert loss_in_use(moons.changed(model="linear").spec) == loss_in_use(sine.spec) == "squared"
    assert "losses" not in panels_for(sine.changed(loss="huber", model="tree"))


@pytest.mark.parametrize("b", [1e-9, 1.0, 1e9])
@pytest.mark.parametrize(
    ("name", "in_value", "in_slope"),
    [
        ("squared", [], []),
        ("absolute", [], [0]),
        ("high-order", [], []),
        ("huber", [], []),
        ("saturated-squared", [], [-1, 1]),
        ("saturated-absolute", [], [-1, 0, 1]),
        ("thresholded", [-1, 1], [-1, 1]),
        ("thresholded-binary", [-1, 1], []),
    ],
)
def test_a_graph_is_broken_only_at_its_jumps(name, in_value, in_slope, b):
    errors, (value, slope) = LossGraph(LOSSES[name], b, 4).graph(3 * b)
    assert errors[np.isnan(value)] / b == pytest.approx(in_value, abs=1e-6)
    assert errors[np.isnan(slope)] / b == pytest.approx(in_slope, abs=1e-6)


def test_the_fits_are_those_of_other_solvers():
    scene = line_with_outlier(9.0)
    x, y = scene.data.points.x, scene.data.points.y
    fits = complete(fit_under(scene.spec, ["squared", "absolute", "saturated-squared"]))
    median = QuantileRegressor(alpha=0).fit(x, y)
    clean = np.polyfit(np.delete(x[:, 0], -2), np.delete(y, -2), 1)
    weights = {name: model.data_weights[0] for name, model in fits.items()}
    assert weights["squared"] == pytest.approx(np.polyfit(x[:, 0], y, 1)[::-1])
    assert weights["absolute"] == pytest.approx([median.intercept_, *median.coef_], abs=1e-4)
    assert weights["saturated-squared"] == pytest.approx(clean[::-1], abs=1e-6)


def test_the_width_is_the_scenes_only_while_its_loss_has_one():
    assert shared_width(line_with_outlier(9.0, loss="huber", loss_width=7.0).spec) == 7
    assert 0.3 < shared_width(line_with_outlier(9.0, loss_width=7.0).spec) < 0.5


def test_no_points_give_no_fits():
    scene = line_with_outlier(0.0)
    assert complete(fit_under(scene.with_data(scene.data.cleared()).spec, list(LOSSES))) == {}


@pytest.mark.parametrize("name", LOSSES)
@pytest.mark.parametrize("b", [1e-12, 0.5, 1.0, 50.0])
def test_a_graph_runs_from_end_to_end_whatever_the_width(name, b):
    errors, _ = LossGraph(LOSSES[name], b, 4).graph(1.0)
    assert (errors[0], errors[-1]) == (-1, 1)
    assert (np.diff(errors) >= 0).all()

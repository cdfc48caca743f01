import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import ElasticNet, QuantileRegressor, Ridge, lasso_path

from engine.base.work import complete
from engine.models.linear import StepEvent
from engine.models.linear.weight_path import weight_path
from engine.training.scene import Scene


def wide_table(helpers, rows=60, features=8):
    random = np.random.default_rng(1)
    x = random.normal(size=(rows, features)) * np.linspace(0.5, 3, features)
    return helpers.points(x, 3 + 2 * x[:, 0] - x[:, 1] + random.normal(size=rows))


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize(("rows", "l1", "l2"), [(60, 12, 0), (60, 12, 20), (6, 0.5, 0)])
def test_regression_matches_scikit_learn_and_has_its_zeros(helpers, rows, l1, l2, scale):
    points = wide_table(helpers, rows)
    model = helpers.finish(helpers.trainer(points, "linear", l1=l1, l2=l2, scale=scale)).model
    peer = ElasticNet((l1 + l2) / rows, l1_ratio=l1 / (l1 + l2), tol=1e-12, max_iter=10**6)
    peer.fit(model.terms_at(points.x)[1:].T, points.y)
    assert_allclose(model.weights[0], [peer.intercept_, *peer.coef_], atol=1e-6)
    assert_array_equal(model.data_weights[0, 1:] == 0, peer.coef_ == 0)
    assert (peer.coef_ == 0).any()


def test_the_absolute_loss_matches_a_linear_programme(helpers):
    points = wide_table(helpers)
    frame = helpers.finish(helpers.trainer(points, "linear", l1=9, loss="absolute"))
    terms = frame.model.terms_at(points.x)[1:].T
    peer = QuantileRegressor(alpha=9 / 120).fit(terms, points.y)
    assert_allclose(frame.model.slopes[0], peer.coef_, atol=1e-5)
    assert_array_equal(frame.model.slopes[0] == 0, peer.coef_ == 0)


@pytest.mark.parametrize("l1", [0.05, 2])
@pytest.mark.parametrize("loss", ["standard", "squared", "high-order"])
@pytest.mark.parametrize(
    ("kind", "classes"), [("logistic", 2), ("one-vs-all", 3), ("softmax", 4), ("linear", 3)]
)
def test_no_single_weight_can_lower_the_finished_cost(helpers, kind, classes, loss, l1):
    trainer = helpers.trainer(helpers.blobs(classes), kind, degree=3, l1=l1, loss=loss)
    frame = helpers.finish(trainer)
    weights = frame.model.weights
    assert frame.event in (StepEvent.OPTIMUM, StepEvent.LOCAL)
    assert trainer.cost_at(weights) == pytest.approx(frame.cost)
    for nudge in 1e-3 * np.vstack([np.eye(weights.size), -np.eye(weights.size)]):
        assert trainer.cost_at(weights + nudge.reshape(weights.shape)) > frame.cost - 1e-8


@pytest.mark.parametrize("optimizer", ["plain", "momentum", "adam", "newton"])
def test_descent_comes_to_the_same_exact_zeros(helpers, optimizer):
    points = wide_table(helpers)
    trainer = helpers.trainer(points, "linear", l1=20, start="random", optimizer=optimizer)
    frames, best = helpers.play(trainer, 3000), helpers.finish(trainer)
    assert (np.diff([frame.cost for frame in frames]) <= 0).all()
    assert frames[-1].cost == pytest.approx(best.cost, rel=1e-3)
    assert_array_equal(frames[-1].model.slopes == 0, best.model.slopes == 0)
    assert helpers.says(trainer, best).endswith("Weights not zero: 2 of 8.")


def test_the_lasso_gives_separable_classes_a_minimum(helpers):
    points = helpers.points([-1, 1], [0, 1], 2)
    frame = helpers.finish(helpers.trainer(points, "logistic", l1=0.5))
    assert frame.event is StepEvent.OPTIMUM
    assert_allclose(frame.model.weights, [[0, np.log(3)]], atol=1e-7)  # σ(−w) = λ₁/m = 1/4


@pytest.mark.parametrize(("l1", "l2", "norm"), [(3, 0, 1), (0, 3, 2)])
def test_the_outline_is_a_diamond_or_a_circle(helpers, l1, l2, norm):
    trainer, through = helpers.trainer(helpers.blobs(), "logistic", l1=l1, l2=l2), np.array([3, -4])
    sizes = np.linalg.norm(trainer.penalty_outline((1, 2), through), norm, axis=1)
    assert_allclose(sizes, np.linalg.norm(through, norm))
    assert not len(trainer.penalty_outline((0, 1), through))


def test_the_landscape_holds_the_lasso(helpers):
    trainer = helpers.trainer(helpers.blobs(), "logistic", l1=3, l2=1)
    weights, at = np.array([[0.5, -1, 2]]), np.array([0.7])
    costs = complete(trainer.cost_grid(weights, (0, 0), (0, 1), at, -at))
    assert costs[0, 0] == pytest.approx(trainer.cost_at([0.7, -0.7, 2]))


def test_the_paths_match_scikit_learn():
    scene = Scene.example("sine").changed(degree=4)
    spec, points = scene.spec, scene.spec.training
    terms = scene.trainer().start().model.terms_at(points.x)[1:].T
    path = complete(weight_path(spec, "l1"))
    alphas, centred = path.strengths[::-1] / len(points), points.y - points.y.mean()
    peer = lasso_path(terms, centred, alphas=alphas, tol=1e-12, max_iter=10**6)[1]
    assert_allclose(path.weights[::-1, 0, 1:], peer.T, atol=1e-6)
    assert not path.weights[-1, 0, 1:].any()
    assert path.weights[-8, 0, 1:].any()
    path = complete(weight_path(spec, "l2"))
    peer = [Ridge(strength).fit(terms, points.y).coef_ for strength in path.strengths]
    assert_allclose(path.weights[:, 0, 1:], peer, atol=1e-6)

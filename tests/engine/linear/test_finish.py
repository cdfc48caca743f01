import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, special
from sklearn.datasets import make_moons
from sklearn.linear_model import LogisticRegression, QuantileRegressor, Ridge
from sklearn.multiclass import OneVsRestClassifier

from engine.base.work import complete
from engine.models.linear import StartWeights, StepEvent


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize(("kind", "classes"), [("logistic", 2), ("one-vs-all", 3), ("softmax", 4)])
def test_classifiers_match_scikit_learn(helpers, kind, classes, scale):
    points = helpers.blobs(classes)
    model = helpers.finish(helpers.trainer(points, kind, degree=3, l2=0.5, scale=scale)).model
    terms = model.terms_at(points.x)[1:].T
    peer = LogisticRegression(C=2, solver="newton-cholesky", tol=1e-10)
    peer = (OneVsRestClassifier(peer) if kind == "one-vs-all" else peer).fit(terms, points.y)
    assert_allclose(model.predict(points.x).outputs.T, peer.predict_proba(terms), atol=1e-6)


def test_many_points_are_solved_in_slices(helpers):
    points = helpers.blobs(count=12_000)
    trainer = helpers.trainer(points, "logistic", degree=2, l2=1.0)
    complete(trainer.prepare())
    model = helpers.finish(trainer).model
    peer = LogisticRegression(solver="newton-cholesky", tol=1e-10)
    peer.fit(model.terms_at(points.x)[1:].T, points.y)
    assert_allclose(model.weights[0], [*peer.intercept_, *peer.coef_[0]], atol=1e-6)
    assert sum(1 for _ in trainer.finish(trainer.start())) > 30


def test_linear_classifier_matches_ridge(helpers):
    points = helpers.blobs(3)
    model = helpers.finish(helpers.trainer(points, "linear", l2=3.0, scale=False)).model
    # Each of the three outputs weighs a third, which triples the penalty's say.
    expected = Ridge(9.0).fit(points.x, points.targets.T).predict(points.x)
    assert_allclose(model.predict(points.x).outputs.T, expected, atol=1e-9)


@pytest.mark.parametrize("scale", [True, False])
def test_degree_fifteen_is_exact(helpers, scale):
    random = np.random.default_rng(0)
    x, y = random.uniform(100, 120, 40), random.normal(size=40)
    model = helpers.finish(
        helpers.trainer(helpers.points(x, y), "linear", degree=15, scale=scale)
    ).model
    expected = np.polynomial.Chebyshev.fit(x, y, 15)(x)
    assert_allclose(model.logits(x[:, None])[0], expected, atol=1e-6)


@pytest.mark.parametrize("degree", [1, 4, 9])
def test_absolute_loss_matches_a_linear_programme(helpers, degree):
    points = helpers.line(outliers=4)
    frame = helpers.finish(helpers.trainer(points, "linear", loss="absolute", degree=degree))
    terms = frame.model.terms_at(points.x)[1:].T
    fit = QuantileRegressor(alpha=0).fit(terms, points.y).predict(terms)
    assert frame.cost == pytest.approx(np.abs(points.y - fit).mean(), rel=1e-6)


@pytest.mark.parametrize(
    ("loss", "b", "psi"),
    [
        ("huber", 1.0, lambda e: special.huber(1.0, e)),
        ("huber", 0.01, lambda e: special.huber(0.01, e)),
        ("high-order", 1.0, lambda e: e**4),
    ],
)
def test_convex_losses_match_scipy(helpers, loss, b, psi):
    points = helpers.line(outliers=4)
    frame = helpers.finish(
        helpers.trainer(points, "linear", loss=loss, loss_width=b, l2=0.1, scale=False)
    )
    peer = optimize.minimize(
        lambda w: psi(points.y - w[0] - w[1] * points.x[:, 0]).mean() + 0.1 / 80 * w[1] ** 2,
        [1, 2],
        method="Nelder-Mead",
        options={"xatol": 1e-9, "fatol": 1e-12},
    )
    assert frame.cost == pytest.approx(peer.fun, rel=1e-8)
    assert frame.event is StepEvent.OPTIMUM


@pytest.mark.parametrize("loss", ["saturated-squared", "saturated-absolute", "thresholded-binary"])
def test_flat_losses_ignore_outliers_and_admit_to_local_minima(helpers, loss):
    trainer = helpers.trainer(helpers.line(outliers=4), "linear", loss=loss)
    frame = helpers.finish(trainer)
    assert_allclose(frame.model.data_weights[0], [1, 2], atol=0.8)
    assert "local" in helpers.says(trainer, frame)


def test_separable_data_ends_finite_and_says_so(helpers):
    x, y = make_moons(60, noise=0.3, random_state=0)
    trainer = helpers.trainer(helpers.points(x, y, 2), "logistic", degree=10)
    frame = complete(trainer.finish(helpers.play(trainer, 7)[-1]))
    assert (frame.solved, frame.converged, frame.step) == (True, True, 7)
    assert 0 < frame.iterations < 60
    assert (frame.model.predict(x).best == y).all()
    assert "separable" in helpers.says(trainer, frame)
    assert trainer.step(frame) is None


def test_finish_escapes_a_confidently_wrong_start(helpers):
    points = helpers.blobs()
    start = StartWeights.in_data_units([-2e6, 1e6, 0])
    frame = helpers.finish(helpers.trainer(points, "logistic", weights=start))
    peer = LogisticRegression(C=np.inf, tol=1e-10).fit(points.x, points.y)
    assert_allclose(frame.model.data_weights[0], [*peer.intercept_, *peer.coef_[0]], atol=1e-5)

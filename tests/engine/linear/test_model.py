import msgspec
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from engine.models.linear import DescentSettings, StartWeights

by_hand = StartWeights.in_data_units


def test_terms_are_scaled_expanded_and_scaled_again(helpers):
    x = np.random.default_rng(0).normal(5, 3, (30, 3))
    x[:, 1] = 0.1
    model = helpers.trainer(helpers.points(x, x[:, 0]), "linear", degree=3).start().model
    expand = PolynomialFeatures(3, include_bias=False)
    expected = make_pipeline(StandardScaler(), expand, StandardScaler()).fit_transform(x)
    varying = [term[1] == 0 for term in model.exponents[1:]]
    assert_allclose(model.terms_at(x)[1:][varying], expected.T[varying], atol=1e-10)
    assert not model.terms_at(x)[1:][np.logical_not(varying)].any()


def test_term_names(helpers):
    model = helpers.trainer(helpers.blobs(), "logistic", degree=3).start().model
    assert model.term_names()[:8] == ("1", "x₁", "x₂", "x₁²", "x₁x₂", "x₂²", "x₁³", "x₁²x₂")
    assert model.term_names(["mass", "age"])[7] == "mass²·age"


@pytest.mark.parametrize("off", [(), ((1, 0),), ((0, 0), (1, 1))])
def test_data_weights_are_the_same_function(helpers, off):
    points = helpers.blobs(3)
    model = (
        helpers.trainer(points, "softmax", degree=3, start="random", terms_off=off).start().model
    )
    raw = np.prod(points.x[None] ** np.array(model.exponents)[:, None], axis=2)
    assert model.parameters == 3 * (10 - len(off))
    assert_allclose(model.data_weights @ raw, model.logits(points.x), atol=1e-10)


def test_weights_alone_draw_the_unit_circle(helpers):
    nothing = helpers.points(np.empty((0, 2)), [], 2)
    trainer = helpers.trainer(nothing, "logistic", degree=2, weights=by_hand([-1, 0, 0, 1, 0, 1]))
    places = np.array([[0, 0.99], [0, 1], [-0.8, 0.7]])
    assert trainer.start().model.predict(places).best.tolist() == [0, 1, 1]


def test_a_point_on_the_boundary_is_positive(helpers):
    for count in range(5, 25):
        trainer = helpers.trainer(
            helpers.blobs(count=count), "logistic", weights=by_hand([-3, 1, 1])
        )
        prediction = trainer.start().model.predict(np.array([[2.0, 1.0], [1.0, 2.0]]))
        assert prediction.best.all()
        assert (prediction.outputs == 0.5).all()


@pytest.mark.parametrize(("kind", "classes"), [("logistic", 2), ("one-vs-all", 4), ("linear", 2)])
def test_grid_agrees_with_points(helpers, kind, classes):
    model = helpers.trainer(helpers.blobs(classes), kind, degree=10, start="random").start().model
    xs, ys = np.linspace(-2, 6, 7), np.linspace(-9, 9, 5)
    places = np.array([(x, y) for y in ys for x in xs])
    grid, each = model.predict_grid(xs, ys), model.predict(places)
    assert_allclose(grid.outputs, each.outputs, rtol=1e-7, atol=1e-9)
    assert (grid.best == each.scores.argmax(axis=0)).all()


@pytest.mark.parametrize("shift", [0, -1e6, 1e6])
def test_one_vs_all_survives_saturated_sigmoids(helpers, shift):
    logits = np.array([1.0, 3.0, 2.0]) + shift
    start = by_hand(np.c_[logits, np.zeros((3, 2))].ravel())
    model = helpers.trainer(helpers.blobs(3), "one-vs-all", weights=start).start().model
    prediction = model.predict(np.zeros((1, 2)))
    assert_allclose(prediction.outputs[:, 0], special.softmax(special.log_expit(logits)))
    assert prediction.best[0] == 1


def test_only_read_only_places_are_remembered(helpers):
    points = helpers.blobs()
    model = helpers.trainer(points, "logistic", weights=by_hand([0, 1, 0])).start().model
    assert model.terms_at(points.x) is model.terms_at(points.x)
    place = np.zeros((1, 2))
    model.logits(place)
    place += 4
    assert model.logits(place) == pytest.approx(4)


def test_a_stored_start_of_high_degree_is_the_same_function_on_other_points(helpers):
    x = np.linspace(1000, 1010, 40)
    model = helpers.finish(helpers.trainer(helpers.points(x, np.sin(x)), "linear", degree=15)).model
    settings = DescentSettings(degree=15, weights=model.as_start())
    stored = msgspec.json.decode(msgspec.json.encode(settings), type=DescentSettings)
    assert stored == settings
    other = helpers.trainer(
        helpers.points(x[5:], x[5:]), "linear", degree=15, weights=stored.weights
    )
    assert_allclose(other.start().model.logits(x[:, None])[0], np.sin(x), atol=1e-6)

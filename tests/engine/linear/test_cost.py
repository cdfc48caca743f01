import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special, stats
from sklearn.metrics import log_loss
from sklearn.utils.class_weight import compute_sample_weight

from engine.base.work import complete
from engine.models.linear import LOSSES, losses_for, propose_width

MODELS = [("logistic", 2), ("one-vs-all", 3), ("softmax", 3), *(("linear", k) for k in (0, 2, 3))]


@pytest.mark.parametrize(
    ("kind", "classes", "loss"),
    [(*model, loss) for model in MODELS for loss in losses_for(model[0])],
)
def test_gradient_matches_finite_differences(helpers, kind, classes, loss):
    points = helpers.blobs(classes, 25, soft=True) if classes else helpers.line()
    trainer = helpers.trainer(
        points,
        kind,
        degree=2,
        l2=0.7,
        loss=loss,
        loss_width=0.3 if classes else 9.0,
        start="random",
        balance_classes=True,
        output_weights=(1.0, 2.0, 5.0)[: max(classes, 1)],
    )
    frame = trainer.start()
    w = frame.model.weights
    nudges = 1e-6 * np.eye(w.size).reshape(-1, *w.shape)
    slopes = [(trainer.cost_at(w + h) - trainer.cost_at(w - h)) / 2e-6 for h in nudges]
    assert_allclose(trainer.gradient(frame).ravel(), slopes, rtol=1e-5, atol=1e-7)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("squared", [4.5, 0.125, 2]),
        ("absolute", [3, 0.5, 2]),
        ("high-order", [81, 0.0625, 16]),
        ("huber", [4, 0.125, 2]),
        ("saturated-squared", [4, 0.25, 4]),
        ("saturated-absolute", [2, 0.5, 2]),
        ("thresholded", [3, 0, 0]),
        ("thresholded-binary", [1, 0, 0]),
    ],
)
def test_losses_at_width_two(name, values):
    assert_allclose(LOSSES[name].value(np.array([-3, 0.5, 2]), 2.0, 4), values)


def test_balanced_cost_is_the_weighted_log_loss(helpers):
    points = helpers.blobs(3).take(np.r_[0:9, 9:60:3])
    frame = helpers.trainer(points, "softmax", start="random", balance_classes=True).start()
    outputs = frame.model.predict(points.x).outputs.T
    weights = compute_sample_weight("balanced", points.y)
    assert frame.cost == pytest.approx(log_loss(points.y, outputs, sample_weight=weights))


def test_output_weights_are_divided_by_their_sum(helpers):
    points = helpers.points([0, 1, 2, 3], [0, 0, 1, 2], 3)
    frame = helpers.trainer(points, "linear", output_weights=(2.0, 1.0, 1.0)).start()
    assert frame.cost == pytest.approx((0.5 + 0.5 + 0.25 + 0.25) / 2 / 4)


def test_each_one_vs_all_problem_has_its_own_loss(helpers):
    points = helpers.blobs(3)
    trainer = helpers.trainer(points, "one-vs-all", start="random")
    frame = trainer.start()
    scores = special.expit(frame.model.logits(points.x))
    expected = [log_loss(points.y == k, scores[k]) for k in range(3)]
    assert_allclose(trainer.row_losses(frame), expected)
    assert frame.cost == pytest.approx(sum(expected))


@pytest.mark.parametrize(("kind", "classes"), [("logistic", 2), ("softmax", 3)])
def test_cross_entropy_splits_into_divergence_and_entropy(helpers, kind, classes):
    points = helpers.blobs(classes, soft=True)
    model = helpers.trainer(points, kind, start="random").start().model
    prediction = model.predict(points.x)
    split = model.split_cross_entropy(prediction, points)
    assert_allclose(split.entropy, stats.entropy(points.targets))
    assert_allclose(split.divergence, stats.entropy(points.targets, prediction.outputs), atol=1e-12)
    assert_allclose(model.losses(prediction, points), split.divergence + split.entropy)


@pytest.mark.parametrize("kind", ["one-vs-all", "softmax", "linear"])
@pytest.mark.parametrize("second", [(0, 0), (2, 2)])
def test_landscape_is_the_cost_cell_by_cell(helpers, kind, second):
    trainer = helpers.trainer(helpers.blobs(3), kind, l2=2.0, start="random")
    weights = trainer.start().model.weights.copy()
    xs, ys = np.linspace(-2, 2, 4), np.linspace(-1, 3, 3)
    grid = complete(trainer.cost_grid(weights, (0, 1), second, xs, ys))
    for (row, column), cost in np.ndenumerate(grid):
        weights[0, 1], weights[second] = xs[column], ys[row]
        assert cost == pytest.approx(trainer.cost_at(weights))


def test_proposed_width_follows_the_spread_and_not_the_outliers(helpers):
    y = np.random.default_rng(0).normal(0, 1000, 2000)
    y[:20] = 1e9
    assert propose_width(helpers.points(y, y)) == pytest.approx(500, rel=0.1)
    assert propose_width(helpers.points([1, 2], [0, 0])) > 0

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine import train
from engine.base.errors import InputError
from engine.models.linear import LOSSES, StepEvent, basis, problem

CONVEX = [name for name, loss in LOSSES.items() if loss.convex]
X = np.arange(10.0)


@pytest.mark.parametrize("loss", CONVEX)
@pytest.mark.parametrize("power", [-300, -170, -139, -69, 68, 138, 150, 300])
def test_a_line_of_any_size_is_right_or_refused(helpers, loss, power):
    points = helpers.points(X, (2 * X + 1) * 10.0**power)
    if abs(power) > (70 if loss == "high-order" else 140):
        with pytest.raises(InputError, match=r"between 1e-\d+ and 1e\d+"):
            train(points.x, points.y, task="regress", loss=loss)
        trainer = helpers.trainer(points, "linear", loss=loss)
        frame = helpers.finish(trainer)
        assert (frame.solved, frame.converged, trainer.step(frame)) == (False, True, None)
        assert "other units" in helpers.says(trainer, frame)
    else:
        frame = helpers.finish(helpers.trainer(points, "linear", loss=loss))
        assert_allclose(frame.model.data_weights[0] / 10.0**power, [1, 2], rtol=1e-5)


@pytest.mark.parametrize("loss", ["squared", "absolute", "high-order"])
@pytest.mark.parametrize("sign", [-1, 1])
def test_the_size_of_the_targets_only_scales_the_fit(helpers, loss, sign):
    points, size = helpers.line(outliers=4), 10.0 ** (sign * (68 if loss == "high-order" else 138))
    usual, scaled = (
        helpers.finish(
            helpers.trainer(helpers.points(points.x, points.y * each), "linear", loss=loss)
        ).model
        for each in (1, size)
    )
    assert_allclose(scaled.data_weights / size, usual.data_weights, rtol=1e-4)


@pytest.mark.parametrize(
    ("features", "degree", "advice"),
    [(999, 1, "Use fewer"), (999, 2, "Use fewer"), (40, 2, "Lower the degree or use fewer")],
)
def test_too_many_terms_get_advice_that_can_work(helpers, features, degree, advice):
    with pytest.raises(InputError, match=f"the most is 500. {advice} features"):
        helpers.trainer(helpers.points(np.zeros((2, features)), [0, 1]), "linear", degree=degree)


def test_a_million_rows_of_495_terms_are_refused(helpers):
    points = helpers.points(np.zeros((1_000_000, 4)), np.zeros(1_000_000))
    with pytest.raises(InputError, match="70,000,000 values"):
        helpers.trainer(points, "linear", degree=8)


@pytest.mark.parametrize(
    ("features", "degree", "scale"), [(4, 4, True), (4, 4, False), (49, 1, True)]
)
def test_the_limit_keeps_finish_under_two_gigabytes(helpers, features, degree, scale):
    x = np.random.default_rng(0).normal(size=(100_000, features))
    trainer = helpers.trainer(helpers.points(x, x[:, 0]), "linear", degree=degree, scale=scale)
    tracemalloc.start()
    values = len(x) * helpers.finish(trainer).model.parameters
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak / values * problem.MAX_TERM_VALUES < 1.4e9


def test_a_large_prediction_is_the_same_in_slices(helpers, monkeypatch):
    points = helpers.blobs(3, 25_000)
    model = helpers.trainer(points, "softmax", degree=3, start="random").start().model
    whole = model.logits(points.x)
    monkeypatch.setattr(basis, "_MOST_CACHED_VALUES", 0)
    assert_allclose(model.logits(points.x), whole, atol=1e-12)


def test_the_solver_gives_up_on_a_minimum_out_of_reach_and_says_what_helps(helpers):
    points = helpers.blobs(10, 1400, gap=2.0)
    free, penalised = (helpers.trainer(points, "softmax", degree=9, l2=l2) for l2 in (0.0, 1.0))
    frame = helpers.finish(free)
    assert (frame.event, frame.iterations < 80) == (StepEvent.UNFINISHED, True)
    assert "penalty" in helpers.says(free, frame)
    assert helpers.finish(penalised).event is StepEvent.OPTIMUM

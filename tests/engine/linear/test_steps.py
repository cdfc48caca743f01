import json
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

from engine.base.work import complete
from engine.models.linear import LOSSES, OPTIMIZERS, StartWeights, StepEvent


@pytest.mark.parametrize("optimizer", ["plain", "momentum", "mini-batch"])
def test_steps_follow_the_textbook_formula(helpers, optimizer):
    points = helpers.blobs()
    trainer = helpers.trainer(
        points, "logistic", optimizer=optimizer, rate=0.1, l2=3.0, scale=False
    )
    terms, w, v = np.c_[np.ones(60), points.x], np.zeros(3), np.zeros(3)
    for before, frame in pairwise(helpers.play(trainer, 12)):
        batch = trainer.batch(frame) if optimizer == "mini-batch" else np.arange(60)
        errors = expit(terms[batch] @ w) - points.y[batch]
        gradient = errors @ terms[batch] / len(batch) + 3 / 60 * w * [0, 1, 1]
        kept = 0.9 * v * (optimizer == "momentum")
        v = kept - 0.1 * gradient
        w = w + v
        assert_allclose(frame.model.weights[0], w)
        assert_allclose(trainer.update(before).gradient[0], gradient)
        assert_allclose(trainer.update(before).extra[0], kept, atol=1e-12)


def test_an_epoch_sees_every_point(helpers):
    trainer = helpers.trainer(helpers.blobs(), "logistic", optimizer="mini-batch")
    start, *epoch = helpers.play(trainer, 4)
    assert trainer.batch(start) is None
    assert set(np.concatenate([trainer.batch(frame) for frame in epoch])) == set(range(60))


def test_newton_fits_a_line_in_one_step(helpers):
    points = helpers.line()
    frame = helpers.play(helpers.trainer(points, "linear", optimizer="newton", scale=False), 1)[-1]
    assert_allclose(frame.model.weights[0, ::-1], np.polyfit(points.x[:, 0], points.y, 1))


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("kind", ["one-vs-all", "softmax"])
def test_every_optimizer_comes_to_rest_near_the_minimum(helpers, optimizer, kind):
    trainer = helpers.trainer(helpers.blobs(3), kind, optimizer=optimizer, l2=1.0)
    frames = helpers.play(trainer, 6000)
    assert frames[-1].converged
    assert frames[-1].cost == pytest.approx(helpers.finish(trainer).cost, rel=0.01)
    if optimizer != "mini-batch":
        assert all(b.cost <= a.cost for a, b in pairwise(frames))


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_replay_from_a_stored_frame_is_exact(helpers, optimizer):
    first, second = (
        helpers.trainer(helpers.blobs(3), "softmax", 5, degree=4, optimizer=optimizer)
        for _ in range(2)
    )
    frames = [*helpers.play(first, 60), helpers.finish(first)]
    loaded = [second.load(json.loads(json.dumps(first.dump(f), allow_nan=False))) for f in frames]
    for frame, following in zip(loaded[:-2], frames[1:-1], strict=True):
        assert second.dump(second.step(frame)) == first.dump(following)
    assert np.array_equal(loaded[-1].model.weights, frames[-1].model.weights)


def test_separable_data_comes_to_rest_but_can_be_stepped_on(helpers):
    trainer = helpers.trainer(helpers.blobs(gap=3.0), "logistic")
    last = helpers.play(trainer, 5000)[-1]
    assert "separable" in helpers.says(trainer, last)
    assert trainer.step(last).cost < last.cost


def test_a_tiny_rate_is_not_rest(helpers):
    assert not helpers.play(helpers.trainer(helpers.blobs(), "logistic", rate=1e-9), 20)[
        -1
    ].converged


def test_squared_loss_stalls_where_cross_entropy_does_not(helpers):
    start = StartWeights.in_data_units([-30, 0, 0])
    stalled, moving = (
        helpers.trainer(helpers.blobs(), "logistic", loss=loss, weights=start)
        for loss in ("squared", "cross-entropy")
    )
    last = helpers.play(stalled, 100)[-1]
    assert last.cost == pytest.approx(0.25)
    assert "plateau" in helpers.says(stalled, last)
    assert helpers.play(moving, 100)[-1].cost < np.log(2)


def test_the_search_fits_what_descent_cannot(helpers):
    points = helpers.line(outliers=4)
    descent = helpers.trainer(points, "linear", loss="thresholded-binary")
    assert "search" in helpers.says(descent, helpers.play(descent, 5)[-1])
    search = helpers.trainer(points, "linear", loss="thresholded-binary", optimizer="search")
    true_line = np.mean(np.abs(points.y - 1 - 2 * points.x[:, 0]) > 1)
    assert helpers.play(search, 1000)[-1].cost <= true_line


@pytest.mark.parametrize("loss", [name for name, loss in LOSSES.items() if loss.convex])
def test_the_automatic_rate_suits_large_targets(helpers, loss):
    line = helpers.line()
    trainer = helpers.trainer(helpers.points(line.x, line.y * 1e6), "linear", loss=loss)
    last = helpers.play(trainer, 500)[-1]
    assert last.converged
    assert_allclose(last.model.data_weights[0] / 1e6, [1, 2], atol=0.4)


def test_sentences(helpers):
    points = helpers.points([-1, 1], [-1, 1])
    slow, high = (helpers.trainer(points, "linear", rate=rate) for rate in (1e-5, 2.5))
    assert helpers.says(slow, slow.start()) == "At zero weights the cost is 0.5."
    assert helpers.says(slow, helpers.play(slow, 1)[-1]) == "The cost fell from 0.5 to 0.49999."
    assert "oscillate" in helpers.says(high, helpers.play(high, 2)[-1])
    cornered = helpers.trainer(helpers.line(), "linear", loss="absolute")
    halved = next(frame for frame in helpers.play(cornered, 50) if frame.event is StepEvent.HALVED)
    assert "halved" in helpers.says(cornered, halved)


def carry(earlier, later, frame):
    return complete(later.carry(earlier, frame))


def test_an_edit_keeps_the_function_and_the_step(helpers):
    points = helpers.blobs(3)
    earlier = helpers.trainer(points.take(np.arange(50)), "softmax", degree=4)
    frame = helpers.play(earlier, 20)[-1]
    for later in (
        helpers.trainer(points, "softmax", degree=4, l2=1.0),
        helpers.trainer(points, "softmax", degree=4, scale=False),
        helpers.trainer(points.take(np.arange(0)), "softmax", degree=4),
        helpers.trainer(helpers.points(points.x, points.y, 4), "softmax", degree=4),
    ):
        taken = carry(earlier, later, frame)
        assert taken.step == 20
        assert_allclose(taken.model.logits(points.x)[:3], frame.model.logits(points.x), atol=1e-8)


def test_another_model_starts_afresh(helpers):
    points = helpers.blobs()
    earlier = helpers.trainer(points, "logistic")
    frame = helpers.play(earlier, 3)[-1]
    assert carry(earlier, helpers.trainer(points, "softmax"), frame) is None
    for change in ({"degree": 2}, {"start": "random"}, {"weights": frame.model.as_start()}):
        assert carry(earlier, helpers.trainer(points, "logistic", **change), frame) is None


def test_a_term_switched_off_leaves_the_closest_function(helpers):
    points = helpers.line()
    earlier = helpers.trainer(points, "linear", degree=2)
    frame = helpers.play(earlier, 30)[-1]
    taken = carry(earlier, helpers.trainer(points, "linear", degree=2, terms_off=((2,),)), frame)
    line = np.polyfit(points.x[:, 0], frame.model.logits(points.x)[0], 1)
    assert_allclose(taken.model.data_weights[0, ::-1], line)


def test_a_far_point_does_not_strand_a_high_degree(helpers):
    x, y = np.array([0, 0.1, 0.2, 9]), [0, 0, 1, 0]
    earlier = helpers.trainer(helpers.points(x[:3], y[:3], 2), "logistic", degree=10)
    frame = helpers.play(earlier, 20)[-1]
    taken = carry(earlier, helpers.trainer(helpers.points(x, y, 2), "logistic", degree=10), frame)
    assert taken.cost < 2


@pytest.mark.parametrize("gap", [1.1, 6.0])
def test_an_edit_after_finish_solves_again(helpers, gap):
    earlier, later = (
        helpers.trainer(helpers.blobs(gap=g), "logistic", degree=2) for g in (gap, 1.0)
    )
    taken = carry(earlier, later, helpers.finish(earlier))
    assert taken.solved
    assert np.abs(later.gradient(taken)).max() < 1e-7

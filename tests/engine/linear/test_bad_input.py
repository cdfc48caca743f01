import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine.base.errors import InputError
from engine.base.work import complete
from engine.models.linear import KINDS, LOSSES, OPTIMIZERS, StartWeights

by_hand = StartWeights.in_data_units
THREE = np.array([[0.0, 1.0], [1.0, 3.0], [2.0, 2.0]])

CLASSES = {
    "no points": (np.empty((0, 2)), []),
    "one class": (THREE, [1, 1, 1]),
    "identical points": (np.full((3, 2), 0.1), [0, 1, 1]),
    "a constant column": (THREE * [1, 0] + 0.1, [0, 1, 0]),
    "66 terms on 3 points": (THREE, [0, 1, 0]),
    "huge inputs": (THREE * 1e150, [0, 1, 0]),
    "tiny inputs": (THREE * 1e-150, [0, 1, 0]),
}

X = np.linspace(0, 1, 8)
NUMBERS = {
    "one point": ([2], [3], 1),
    "all x equal": ([0.1] * 3, [1, 2, 3], 2),
    "a constant target": (X, [0.7] * 8, 1),
    "more terms than points": ([0, 1, 2], [1, 3, 2], 9),
    "huge targets": (X, 1e9 * (1 + X), 1),
    "a huge offset": (X, 1e9 + 100 * X, 1),
    "tiny targets": (X, 1e-9 * (1 + X), 1),
}


def assert_sound(helpers, trainer, frame):
    model, far = frame.model, np.array([-1e300, 0, 1e6])
    near = model.predict(trainer.points.x)
    for values in (
        near.outputs,
        model.predict_grid(far, far).outputs,
        model.losses(near, trainer.points),
        model.data_weights,
        trainer.gradient(frame),
    ):
        assert np.isfinite(values).all()
    assert np.isfinite(frame.cost) == bool(len(trainer.points))
    assert "–" not in helpers.says(trainer, frame)
    trainer.load(json.loads(json.dumps(trainer.dump(frame), allow_nan=False)))


@pytest.mark.parametrize("case", CLASSES)
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("scale", [True, False])
def test_odd_points_simply_work(helpers, case, kind, scale):
    trainer = helpers.trainer(helpers.points(*CLASSES[case], 2), kind, degree=10, scale=scale)
    for frame in (helpers.play(trainer, 3)[-1], helpers.finish(trainer)):
        assert_sound(helpers, trainer, frame)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("loss", ["cross-entropy", "squared"])
def test_scores_of_a_million(helpers, optimizer, loss):
    start = by_hand([0, 1e6, 0, 0, -1e6, 0, 0, 0, 1e6])
    for kind in ("one-vs-all", "softmax"):
        trainer = helpers.trainer(
            helpers.blobs(3), kind, weights=start, optimizer=optimizer, loss=loss
        )
        assert_sound(helpers, trainer, helpers.play(trainer, 3)[-1])


@pytest.mark.parametrize("kind", ["one-vs-all", "softmax"])
def test_a_class_without_points_is_named_and_never_predicted(helpers, kind):
    blobs = helpers.blobs()
    trainer = helpers.trainer(
        helpers.points(blobs.x, blobs.y, 3), kind, l2=1.0, balance_classes=True
    )
    frame = helpers.finish(trainer)
    assert frame.model.predict(blobs.x).outputs[2].max() < 1e-6
    assert "C has no training points" in helpers.says(trainer, frame)


@pytest.mark.parametrize(
    ("kind", "rate"), [("linear", 9.0), ("linear", 1e300), ("logistic", 1e300)]
)
def test_an_absurd_rate_stops_at_a_finite_step(helpers, kind, rate):
    trainer = helpers.trainer(helpers.blobs(), kind, rate=rate)
    last = helpers.play(trainer, 100)[-1]
    assert_sound(helpers, trainer, last)
    assert trainer.step(last) is None
    assert "diverged" in helpers.says(trainer, last)
    assert complete(trainer.finish(last)).cost < trainer.start().cost


@pytest.mark.parametrize("case", NUMBERS)
@pytest.mark.parametrize("loss", [name for name, loss in LOSSES.items() if not loss.jumps])
def test_the_default_rate_converges_on_odd_targets(helpers, case, loss):
    x, y, degree = NUMBERS[case]
    points = helpers.points(x, y)
    trainer = helpers.trainer(points, "linear", degree=degree, loss=loss, loss_width=1.5)
    last = helpers.play(trainer, 3000)[-1]
    assert last.converged
    expected = np.full(3, 2) if case == "all x equal" else points.y
    spread = np.ptp(points.y) or points.y[0]
    assert_allclose(last.model.logits(points.x)[0], expected, rtol=0, atol=0.03 * spread)
    solved = helpers.finish(trainer).model
    assert_allclose(solved.logits(points.x)[0], expected, rtol=0, atol=1e-4 * spread)


@pytest.mark.parametrize(
    ("kind", "settings", "words"),
    [
        ("softmax", {"weights": by_hand([1, 2])}, "needs 9 weights"),
        ("softmax", {"output_weights": (1.0, 1.0)}, "needs 3 output weights"),
        ("softmax", {"output_weights": (1.0, 0.0, 1.0)}, "above 0"),
        ("softmax", {"degree": 11}, "at most 10"),
        ("softmax", {"loss_order": 3}, "even"),
        ("softmax", {"terms_off": ((0, 0), (1, 0), (0, 1))}, "one term"),
        ("logistic", {}, "2 classes"),
        ("linear", {"loss": "cross-entropy"}, "probabilities"),
    ],
)
def test_refusals_name_the_cause(helpers, kind, settings, words):
    with pytest.raises(InputError, match=words):
        helpers.trainer(helpers.blobs(3), kind, **settings)


def test_other_refusals(helpers):
    with pytest.raises(InputError, match="184,756 terms"):
        helpers.trainer(helpers.points(np.eye(10), range(10)), "linear", degree=10)
    with pytest.raises(InputError, match="finite"):
        by_hand([1, np.nan])
    with pytest.raises(InputError, match="predicts classes"):
        helpers.trainer(helpers.line(), "softmax")


@pytest.mark.parametrize("name", ["step", "weights", "cost", "rate", "event", "velocity", "calm"])
@pytest.mark.parametrize("value", ["text", -1, [[1, 2]], [[1], []], {}, 10**400])
def test_a_damaged_frame_is_refused(helpers, name, value):
    trainer = helpers.trainer(helpers.blobs(), "logistic")
    with pytest.raises(InputError, match=name):
        trainer.load(trainer.dump(trainer.start()) | {name: value})

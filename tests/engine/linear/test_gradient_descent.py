from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, special

from engine.models import optimizers
from engine.models.descent import gradient_descent
from engine.models.linear import OPTIMIZERS
from engine.models.optimizers import Iterate


def test_the_formulas_match_scipy_also_far_from_zero():
    z = np.array([[-1e6, -40, -1, 0, 2, 40, 1e6], [0, 1, 2, 3, 4, 5, 6]])
    assert_allclose(gradient_descent.sigmoid(z), special.expit(z), atol=1e-300)
    for d in (0.0, 0.3, 1.0):
        expected = -d * special.log_expit(z) - (1 - d) * special.log_expit(-z)
        assert_allclose(gradient_descent.cross_entropy(z, d), expected, atol=1e-300)
    y, log_y = gradient_descent.softmax(z)
    assert_allclose(y, special.softmax(z, axis=0), atol=1e-300)
    assert_allclose(log_y, special.log_softmax(z, axis=0), atol=1e-15)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_optimizer_steps_through_the_page(helpers, monkeypatch, optimizer):
    results, step = [], gradient_descent.step

    def recorded(*arguments):
        results.append(step(*arguments))
        return results[-1]

    monkeypatch.setattr(gradient_descent, "step", recorded)
    frame = helpers.play(helpers.trainer(helpers.blobs(), "logistic", optimizer=optimizer), 1)[-1]
    weights, cost, _ = results[-1]
    assert frame.model.weights is weights
    assert frame.cost == cost < np.log(2)


@pytest.mark.parametrize(
    "move",
    [
        lambda step, at, _: optimizers.plain(step, at, 0.002),
        lambda step, at, _: optimizers.momentum(step, at, 0.001, 0.9),
        lambda step, at, _: optimizers.backtrack(step, at, 2 * at.rate, at.gradient),
        lambda step, at, random: optimizers.try_move(
            step, at, optimizers.random_moves((2,), 0.1, random)[0]
        ),
    ],
)
def test_the_optimizers_need_no_model(move):
    def step(w, uphill, rate):
        w = w - rate * uphill
        return w, optimize.rosen(w), optimize.rosen_der(w)

    at, random = Iterate(*step(np.zeros(2), 0, 0), 1.0), np.random.default_rng(0)
    for _ in range(3000):
        at = move(step, at, random)
    assert_allclose(at.weights, [1, 1], atol=0.1)


def test_adam_follows_its_published_rule(helpers):
    trainer = helpers.trainer(helpers.blobs(), "logistic", optimizer="adam", rate=0.05)
    frames, m, v = helpers.play(trainer, 5), 0, 0
    for t, (frame, following) in enumerate(pairwise(frames), 1):
        m, v = 0.9 * m + 0.1 * frame.gradient, 0.999 * v + 0.001 * frame.gradient**2
        move = 0.05 * m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
        assert_allclose(following.model.weights, frame.model.weights - move)

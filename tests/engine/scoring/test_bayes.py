from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm

from engine.data.examples import EXAMPLES, make
from engine.data.mixture import GaussianCluster, Mixture
from engine.data.points import Set
from engine.scoring import BayesRule, Evaluation, bayes

GAUSSIAN = ["blobs", "xor", "three-classes", "five-classes", "unbalanced"]
GAUSSIAN += ["gaussian-holds", "gaussian-fails"]


def test_only_gaussian_examples_have_a_rule():
    assert [name for name, each in EXAMPLES.items() if bayes(each.recipe())] == GAUSSIAN


@pytest.mark.parametrize("noise", [0.5, 0.8, 2, 10])
def test_the_error_of_two_equal_clouds_is_the_normal_tail(noise):
    rule = bayes(replace(EXAMPLES["blobs"].recipe(), noise=noise))
    first, second = (np.array(cloud.mean) for cloud in rule.mixture.gaussians)
    expected = norm.cdf(-np.linalg.norm(first - second) / (2 * noise))
    assert rule.error == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("name", GAUSSIAN)
def test_the_error_is_met_on_a_large_sample(name):
    recipe = replace(EXAMPLES[name].recipe(), size=100_000)
    scores = Evaluation(bayes(recipe), make(recipe)).of(Set.TRAINING)
    assert scores.error == pytest.approx(bayes(recipe).error, abs=0.003)


def test_posteriors_and_losses_follow_bayes_theorem():
    recipe = EXAMPLES["unbalanced"].recipe()
    rule, points = bayes(recipe), make(recipe).points
    joint = np.array(
        [
            prior * multivariate_normal(cloud.mean, recipe.noise**2).pdf(points.x)
            for prior, cloud in zip([0.9, 0.1], rule.mixture.gaussians, strict=True)
        ]
    )
    posteriors = joint / joint.sum(axis=0)
    prediction = rule.predict(points.x)
    np.testing.assert_allclose(prediction.outputs, posteriors)
    own = posteriors[points.labels, np.arange(len(points))]
    np.testing.assert_allclose(rule.losses(prediction, points), -np.log(own), atol=1e-12)


def test_without_noise_the_nearest_centre_wins_row_after_row():
    rule = bayes(replace(EXAMPLES["xor"].recipe(), noise=0))
    prediction = rule.predict_grid(np.array([-1e300, -1, 1]), np.array([-1e200, 1e200]))
    assert np.isfinite(prediction.scores).all()
    best = rule.predict_grid(np.array([-2, -1, 1]), np.array([-1, 1])).best
    assert best.reshape(2, 3).tolist() == [[0, 0, 1], [1, 1, 0]]
    assert rule.error == 0


TILTED = Mixture(
    (
        GaussianCluster(0, (-1, 0), (1.5, 0.4), 30, weight=2),
        GaussianCluster(1, (0.5, 0.5), (0.3, 0.9), -20),
        GaussianCluster(1, (-2, -1), (0.5, 0.2), 75, weight=0.5),
    )
)


def test_spread_and_tilt_give_the_covariance():
    diagonal = GaussianCluster(0, (0, 0), (2, 1), 45)
    np.testing.assert_allclose(diagonal.covariance, [[2.5, 1.5], [1.5, 2.5]])


@pytest.mark.parametrize("axes", [(0, 1), (1, 0), (0,), (1,)])
def test_full_covariances_on_any_axes_agree_with_scipy_and_a_large_sample(axes):
    points = TILTED(100_000, 1.0, np.random.default_rng(0)).with_axes(axes).points
    joint = np.zeros((2, len(points)))
    for each in TILTED.gaussians:
        mean, covariance = np.take(each.mean, axes), each.covariance[np.ix_(axes, axes)]
        joint[each.label] += each.weight * multivariate_normal(mean, covariance).pdf(points.x)
    rule = BayesRule(TILTED.on_axes(axes))
    prediction = rule.predict(points.x)
    np.testing.assert_allclose(prediction.outputs, joint / joint.sum(axis=0), atol=1e-12)
    assert np.mean(prediction.best != points.labels) == pytest.approx(rule.error, abs=0.003)

import numpy as np
import pytest
from scipy.stats import norm

from engine.data.mixture import GaussianCluster, Mixture
from engine.scoring import BayesRule
from engine.scoring.densities import bayes_cuts, joint_densities, moved_cut


def rule_of(*gaussians):
    listed = enumerate(gaussians)
    return BayesRule(
        Mixture(tuple(GaussianCluster(k, (m,), (s,), 0, w) for k, (m, s, w) in listed))
    )


@pytest.mark.parametrize("threshold", [-3, 0, np.log(3) / 2, 1.5, 40])
def test_a_threshold_costs_its_two_tails(threshold):
    rule = rule_of((-1, 1, 3), (1, 1, 1))
    assert [cut.place for cut in bayes_cuts(rule)] == pytest.approx([np.log(3) / 2])
    tails = 0.75 * norm.sf(threshold, -1) + 0.25 * norm.cdf(threshold, 1)
    assert rule.error + moved_cut(rule, threshold).extra_error == pytest.approx(tails, abs=1e-6)


def test_a_narrow_class_inside_a_wide_one_has_two_cuts():
    rule, xs = rule_of((0, 100, 1), (7, 0.01, 1)), np.array([0, 7, 7.02])
    left, right = bayes_cuts(rule)
    assert (left.left, left.right, right.right) == (0, 1, 0)
    assert norm.pdf(right.place, 0, 100) == pytest.approx(norm.pdf(right.place, 7, 0.01), rel=1e-5)
    expected = [norm.pdf(xs, 0, 100) / 2, norm.pdf(xs, 7, 0.01) / 2]
    np.testing.assert_allclose(joint_densities(rule.mixture, xs), expected)
    assert moved_cut(rule, 9).low == right.place


def test_a_class_that_never_wins_leaves_no_cut():
    rule = rule_of((0, 1, 9), (0, 0.9, 1))
    assert moved_cut(rule, 0) is None and rule.error == pytest.approx(0.1)

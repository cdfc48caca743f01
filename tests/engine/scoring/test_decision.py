import numpy as np
import pytest
from scipy.special import logit

from engine.base.errors import InputError
from engine.scoring import NO_DECISION, DecisionRule


def test_the_default_threshold_keeps_each_models_own_tie_rule(outputs, logistic):
    assert DecisionRule().decide(logistic([0])).tolist() == [1]
    assert DecisionRule().decide(outputs([[0.5, 0.5]])).tolist() == [0]


def test_a_probability_at_the_threshold_is_positive(outputs):
    prediction = outputs([[0.3, 0.7], [1 / 5, 4 / 5], [0, 1]])
    assert DecisionRule(threshold=0.8).decide(prediction).tolist() == [0, 1, 1]


def test_the_threshold_is_ignored_beyond_two_classes(outputs):
    prediction = outputs([[0.5, 0.3, 0.2]])
    rule = DecisionRule(threshold=0.1)
    assert rule.decide(prediction).tolist() == [0]
    assert rule.margins(prediction) is prediction.scores


def test_rejection_by_level_and_by_margin(outputs):
    prediction = outputs([[0.6, 0.4, 0], [0.25, 0.25, 0.5], [0.1, 0.9, 0], [0.45, 0.1, 0.45]])
    no = NO_DECISION
    assert DecisionRule(reject_below=0.6).decide(prediction).tolist() == [0, no, 1, no]
    assert DecisionRule(reject_margin=0.2).decide(prediction).tolist() == [0, 2, 1, no]
    both = DecisionRule(reject_below=0.55, reject_margin=0.21)
    assert both.undecided(prediction).tolist() == [True, True, False, True]
    assert both.abstains and not DecisionRule(threshold=0.9).abstains


def test_the_linear_classifier_is_cut_on_its_outputs(outputs):
    prediction = outputs([[1.5, -0.5], [0.3, 0.7], [-2, 3]], probable=False)
    rule = DecisionRule(threshold=0.8, reject_below=0.9)
    assert rule.decide(prediction).tolist() == [0, NO_DECISION, 1]
    assert np.diff(rule.margins(prediction), axis=0)[0] == pytest.approx([-1.3, -0.1, 2.2])


def test_regression_is_never_undecided(outputs):
    rule = DecisionRule(reject_below=0.9, reject_margin=0.5)
    assert not rule.undecided(outputs([[0.1]], probable=False)).any()


@pytest.mark.parametrize("threshold", [0, 1e-9, 0.2, 0.5, 0.8, 1])
def test_the_largest_margin_names_the_class(outputs, logistic, threshold):
    rule = DecisionRule(threshold=threshold)
    leaves = [[1 - p, p] for p in (0, 0.2, 0.5, 0.8, 1)]
    for prediction in (logistic([-1e6, -50, -1, 0, 1, 50, 1e6]), outputs(leaves)):
        margins = rule.margins(prediction)
        assert np.isfinite(margins).all()
        assert margins.argmax(axis=0).tolist() == rule.decide(prediction).tolist()


def test_margins_under_a_threshold_stay_as_straight_as_the_logits(logistic):
    z = np.array([-1e6, -800, -40, -1, 0, 2, 20, 40, 800, 1e6])
    margins = DecisionRule(threshold=0.9).margins(logistic(z))
    assert margins[1] - margins[0] == pytest.approx(z - logit(0.9))


@pytest.mark.parametrize("name", ["threshold", "reject_below", "reject_margin"])
@pytest.mark.parametrize("value", [-0.1, 1.1, float("nan")])
def test_levels_outside_zero_to_one_are_refused(name, value):
    with pytest.raises(InputError, match="from 0 to 1"):
        DecisionRule(**{name: value})

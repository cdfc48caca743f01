from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics

from engine.data.points import Set
from engine.scoring import NO_DECISION, mae, mse, r2


def in_sets(*sets):
    return lambda data: replace(data, sets=np.array(sets))


def test_one_prediction_serves_every_set(judge, outputs):
    prediction = outputs([[1, 0], [0, 1], [0.25, 0.75], [1, 0], [0, 1]])
    evaluation = judge(prediction, [0, 0, 1, 1, 1], in_sets(0, 1, 0, 1, 0))
    assert evaluation.model.calls == 0
    training, validation = evaluation.of(Set.TRAINING), evaluation.of(Set.VALIDATION)
    assert evaluation.wrong.tolist() == [False, True, False, True, False]
    assert (training.rows, training.errors, training.error) == (3, 0, 0)
    assert (validation.rows, validation.errors, validation.error) == (2, 2, 1)
    assert (training.loss, validation.loss) == (pytest.approx(0.125 / 3), 2)
    assert validation.cell(1, 0).tolist() == [3]
    assert validation.auc[0].value == 0
    assert evaluation.model.calls == 1


def test_the_dummy_answers_the_training_sets_majority(judge, logistic):
    evaluation = judge(logistic([0] * 4), [1, 0, 0, 0], in_sets(0, 1, 1, 1))
    assert evaluation.of(Set.VALIDATION).dummy.counts.tolist() == [[0, 3], [0, 0]]


def test_undecided_points_are_not_wrong(judge, logistic):
    evaluation = judge(logistic([-5, 0.1, 5]), [0, 0, 0], reject_below=0.9)
    scores = evaluation.of(Set.TRAINING)
    assert evaluation.wrong.tolist() == [False, False, True]
    assert scores.confusion.counts.tolist() == [[1, 1, 1], [0, 0, 0]]
    assert scores.cell(0, 2).tolist() == scores.cell(0, NO_DECISION).tolist() == [1]
    assert scores.error == 0.5


def test_everything_rejected(judge, logistic):
    scores = judge(logistic([0, 0]), [0, 1], reject_margin=0.1).of(Set.TRAINING)
    assert (scores.error, scores.errors, scores.loss) == (None, 0, 0.5)


def test_soft_labels(judge, outputs):
    def soften(data):
        return data.with_soft_label(0, np.array([1, 0, 1])).with_soft_label(1, np.array([3, 1, 0]))

    evaluation = judge(outputs([[0, 0, 1], [0, 1, 0]]), [0, 0], soften)
    scores = evaluation.of(Set.TRAINING)
    assert scores.confusion.counts.tolist() == [[0, 0.75, 0.5], [0, 0.25, 0], [0, 0, 0.5]]
    assert evaluation.wrong.tolist() == [False, True]
    assert (scores.errors, scores.error) == (1, 0.625)
    assert scores.cell(0, 2).tolist() == scores.cell(2, 2).tolist() == [0]


def test_no_points_at_all(judge, outputs):
    evaluation = judge(outputs(np.empty((0, 3))), [], reject_margin=0.1)
    scores = evaluation.of(Set.TRAINING)
    assert (scores.rows, scores.loss, scores.error, scores.errors) == (0, None, None, 0)
    assert scores.confusion.counts.shape == (3, 4)
    assert scores.dummy.accuracy.value is None
    assert len(scores.coverage_by_level.error) == len(scores.cell(0, 0)) == 0


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_regression_scores_equal_scikit_learns(judge, outputs, scale):
    y, noise = np.random.default_rng(0).normal(size=(2, 50)) * scale
    fit = y + noise / 2
    evaluation = judge(outputs(fit[:, np.newaxis], probable=False), y)
    scores = evaluation.of(Set.TRAINING)
    np.testing.assert_allclose(scores.residuals, -noise / 2)
    np.testing.assert_allclose(
        [scores.mse.value, scores.mae.value, scores.r2.value],
        [
            metrics.mean_squared_error(y, fit),
            metrics.mean_absolute_error(y, fit),
            metrics.r2_score(y, fit),
        ],
    )
    assert scores.error is None and not evaluation.wrong.any()
    empty = evaluation.of(Set.TEST)
    assert {each.reason for each in (empty.mse, empty.mae, empty.r2)} == {"There are no points."}


def test_regression_formulas():
    residuals = np.array([1.0, -2.0])
    assert mse(residuals).formula.endswith("= 5 / 2 = 2.5")
    assert mae(residuals).formula.endswith("= 3 / 2 = 1.5")
    assert r2(residuals, np.array([0.0, 4.0])).formula.endswith("= 1 − 5 / 8 = 0.375")


@pytest.mark.parametrize("count", [1, 3])
def test_a_constant_target_has_no_r2(count):
    assert "does not vary" in r2(np.zeros(count), np.full(count, 0.1)).reason


def test_a_diverged_fit_is_undefined_rather_than_infinite():
    residuals = np.array([1e200, 1.0])
    assert "too large" in mse(residuals).reason
    assert "too large" in r2(residuals, np.array([0.0, 1.0])).reason


def test_points_and_cells_find_each_other(judge, logistic):
    def soften(data):
        return data.with_soft_label(3, np.array([0.5, 0.5]))

    evaluation = judge(logistic([-5, 0.1, 5, 5]), [0, 0, 0, 1], soften, reject_below=0.9)
    cells = [{(0, 0)}, {(0, 2)}, {(0, 1)}, {(0, 1), (1, 1)}]
    assert [evaluation.cells_of(point) for point in range(4)] == cells
    training = evaluation.of(Set.TRAINING)
    assert training.in_cells([(0, 1), (1, 1), (0, 2)]).tolist() == [1, 2, 3]
    assert training.in_cells([(1, 0)], dummy=True).tolist() == [3]


def test_the_rules_place_on_the_curves_ignores_rejection(judge, logistic):
    evaluation = judge(logistic([-5, 0.1, 5]), [0, 0, 1], reject_below=0.9)
    forced = evaluation.of(Set.TRAINING).forced
    assert forced.counts.tolist() == [[1, 1], [0, 1]]
    assert forced.false_positive_rate[1].value == 0.5


def test_the_dummys_auc_is_a_half_where_it_is_defined(judge, logistic):
    evaluation = judge(logistic([-5, 1, 5]), [0, 1, 1], in_sets(0, 0, 1))
    assert [evaluation.of(which).dummy_auc(1).value for which in Set] == [0.5, None, None]


@pytest.mark.parametrize("coverage", [0.25, 0.5, 0.75, 1])
def test_a_level_is_found_for_a_coverage(judge, logistic, coverage):
    prediction, y = logistic([-4, 3, -2, 1]), [0, 1, 1, 0]
    level = judge(prediction, y).of(Set.TRAINING).coverage_by_level.level_for(coverage + 0.05)
    confusion = judge(prediction, y, reject_below=level).of(Set.TRAINING).confusion
    assert confusion.coverage.value == coverage

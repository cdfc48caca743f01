import numpy as np
import pytest
from scipy.special import softmax
from sklearn import metrics

from engine.data.points import Set
from engine.models.learning import Prediction
from engine.scoring import ranking
from engine.scoring.curves import round_between


@pytest.mark.parametrize("seed", range(8))
def test_curves_equal_scikit_learns_with_ties(judge, outputs, seed):
    random = np.random.default_rng(seed)
    size = 2 + seed % 4
    p = random.multinomial(7, np.ones(size) / size, 120) / 7
    y = random.integers(size, size=120)
    scores = judge(outputs(p), y).of(Set.TRAINING)
    for label in range(size):
        true = y == label
        fpr, tpr, levels = metrics.roc_curve(true, p[:, label], drop_intermediate=False)
        roc = scores.roc(label)
        np.testing.assert_allclose([roc.x, roc.y], [fpr, tpr])
        np.testing.assert_allclose(roc.thresholds[1:], levels[1:])
        assert scores.auc[label].value == pytest.approx(metrics.roc_auc_score(true, p[:, label]))
        precision, recall, _ = metrics.precision_recall_curve(true, p[:, label])
        curve = scores.precision_recall(label)
        np.testing.assert_allclose([curve.x, curve.y], [recall[::-1], precision[::-1]])
        assert curve.area.value == pytest.approx(metrics.auc(recall, precision))


def test_a_soft_label_counts_by_its_shares(judge, logistic):
    prediction = logistic([-2, -1, 1, 2])
    evaluation = judge(
        prediction, [0, 1, 0, 1], lambda data: data.with_soft_label(1, np.array([3, 1]))
    )
    expected = metrics.roc_auc_score(
        [0, 0, 1, 0, 1], [-2, -1, -1, 1, 2], sample_weight=[1, 0.75, 0.25, 1, 1]
    )
    assert evaluation.of(Set.TRAINING).auc[1].value == pytest.approx(expected)


def test_all_scores_tied_make_the_diagonal(judge, logistic):
    roc = judge(logistic([0] * 4), [0, 0, 0, 1]).of(Set.TRAINING).roc(1)
    assert (roc.x.tolist(), roc.y.tolist(), roc.area.value) == ([0, 1], [0, 1], 0.5)


def test_saturated_probabilities_are_still_ranked(judge, logistic):
    scores = judge(logistic([50, 60, 1e5, 1e6]), [0, 0, 1, 1]).of(Set.TRAINING)
    assert [area.value for area in scores.auc] == [1, 1]
    logits = np.zeros((3, 9))
    logits[0] = [-1e6, -900, -800, -50, 0, 50, 60, 800, 1e6]
    prediction = Prediction(softmax(logits, axis=0), logits, logits.argmax(axis=0), True)
    assert (np.diff(ranking(prediction, 0)) > 0).all()


def test_one_vs_all_is_ranked_by_normalised_probability():
    sigmoids = np.array([[0.9, 0.6], [0.9, 0.1], [0.9, 0.1]])
    logits = np.log(sigmoids / (1 - sigmoids))
    prediction = Prediction(sigmoids / sigmoids.sum(axis=0), logits, np.zeros(2, int), True)
    assert np.diff(ranking(prediction, 0)) > 0


def test_every_corner_is_the_matrix_at_its_threshold(judge, logistic):
    random = np.random.default_rng(0)
    prediction, y = logistic(random.integers(-4, 5, 40) + 0.25), random.integers(2, size=40)
    roc = judge(prediction, y).of(Set.TRAINING).roc(1)
    for corner, place in enumerate(zip(roc.x, roc.y, strict=True)):
        threshold = roc.threshold_for(corner)
        matrix = judge(prediction, y, threshold=threshold).of(Set.TRAINING).confusion
        assert (1 - matrix.specificity[1].value, matrix.recall[1].value) == pytest.approx(place)
        assert roc.corner(threshold) == roc.nearest(*place) == corner


def test_undefined_curves_say_why(judge, logistic):
    evaluation = judge(logistic([1, 2]), [0, 0])
    scores = evaluation.of(Set.TRAINING)
    assert scores.roc(0).area.reason == "Every point belongs to “Class A”."
    assert scores.roc(1).area.reason == "No point belongs to “Class B”."
    assert scores.precision_recall(1).area.value is None
    assert scores.precision_recall(0).area.value == 1
    assert len(scores.roc(1).x) == 0
    assert evaluation.of(Set.TEST).roc(0).area.reason == "There are no points."


@pytest.mark.parametrize(
    ("curve", "name"),
    [("coverage_by_level", "reject_below"), ("coverage_by_margin", "reject_margin")],
)
def test_error_against_coverage_is_the_matrix_at_each_level(judge, outputs, curve, name):
    random = np.random.default_rng(1)
    prediction = outputs(random.multinomial(10, [0.5, 0.3, 0.2], 200) / 10)
    y = random.integers(3, size=200)
    found = getattr(judge(prediction, y).of(Set.TRAINING), curve)
    assert found.coverage[-1] == 1
    for level, coverage, error in zip(found.levels, found.coverage, found.error, strict=True):
        matrix = judge(prediction, y, **{name: float(level)}).of(Set.TRAINING).confusion
        assert (matrix.coverage.value, matrix.error.value) == pytest.approx((coverage, error))


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(0.611, 0.655, 0.63), (0.6201, 0.6243, 0.622), (0.62, 0.63, 0.625), (1.0, 1.0, 1.0)],
)
def test_a_dragged_value_is_as_round_as_its_neighbours_allow(low, high, expected):
    assert round_between(low, high) == expected

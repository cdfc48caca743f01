import numpy as np
import pytest
from sklearn import metrics

from engine.base.errors import InputError
from engine.data.dataset import default_classes
from engine.data.points import Points
from engine.scoring import CLASS_SCORES, MATRIX_SCORES, PRESETS, Confusion, read_matrix


def near(value):
    return pytest.approx(value, abs=5e-5)


def values(scores):
    return [np.nan if score.value is None else score.value for score in scores]


def every_score(matrix):
    yield from (getattr(matrix, name) for name in MATRIX_SCORES if name != "coverage")
    yield from (matrix.p_error(), matrix.p_error("uniform"))
    for name in CLASS_SCORES:
        yield from (*getattr(matrix, name), matrix.macro(name), matrix.weighted(name))


def test_the_dog_example():
    matrix = PRESETS["dog"].confusion
    assert matrix.outcomes(0) == (15, 2, 3, 7)
    assert matrix.precision[0].value == near(0.8824)
    assert matrix.recall[0].value == near(0.8333)
    assert matrix.specificity[0].value == near(0.7778)
    assert matrix.accuracy.value == near(0.8148)
    assert matrix.balanced_accuracy.value == near(0.8056)


def test_the_iris_example():
    assert PRESETS["iris"].confusion.accuracy.value == 0.9375


@pytest.mark.parametrize(
    ("name", "total", "errors", "recalls", "p_error"),
    [
        ("four-training", 68, 10, [15 / 16, 20 / 24, 10 / 13, 13 / 15], 0.1483),
        ("four-validation", 37, 11, [8 / 11, 3 / 7, 5 / 6, 10 / 13], 0.3104),
    ],
)
def test_the_four_class_examples(name, total, errors, recalls, p_error):
    matrix = PRESETS[name].confusion
    assert (matrix.total, matrix.errors) == (total, errors)
    assert values(matrix.recall) == near(recalls)
    assert matrix.rates.diagonal() == near(recalls)
    assert matrix.p_error("uniform").value == near(p_error)
    assert matrix.p_error("data").value == near(errors / total) == matrix.error.value
    assert matrix.p_error([3, 1, 0, 0]).value == near(1 - 0.75 * recalls[0] - 0.25 * recalls[1])


def test_always_cat():
    dummy = read_matrix("80 10 / 3 7").always(0)
    assert (dummy.accuracy.value, dummy.balanced_accuracy.value) == (0.9, 0.5)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(12))
def test_scores_equal_scikit_learns(seed):
    random = np.random.default_rng(seed)
    size = 2 + seed % 6
    # Few points, so that classes go missing from either side.
    true, predicted = random.integers(size, size=(2, 7 if seed < 6 else 200))
    points = Points(np.zeros((len(true), 1)), true.astype(float), size)
    matrix = Confusion.of(points, predicted, default_classes(size))
    labels = range(size)
    assert (matrix.counts == metrics.confusion_matrix(true, predicted, labels=labels)).all()
    assert matrix.accuracy.value == near(metrics.accuracy_score(true, predicted))
    assert matrix.balanced_accuracy.value == near(metrics.balanced_accuracy_score(true, predicted))
    for average in (None, "macro", "weighted"):
        expected = metrics.precision_recall_fscore_support(
            true, predicted, labels=labels, average=average, zero_division=np.nan
        )
        for name, theirs in zip(("precision", "recall", "f1"), expected, strict=False):
            ours = [getattr(matrix, average)(name)] if average else getattr(matrix, name)
            np.testing.assert_allclose(values(ours), theirs)
    tables = metrics.multilabel_confusion_matrix(true, predicted, labels=labels)
    for label, ((tn, fp), (fn, tp)) in enumerate(tables):
        assert matrix.outcomes(label) == (tp, fp, fn, tn)
        assert matrix.specificity[label].value == near(tn / (tn + fp))


def test_formulas_show_the_present_numbers():
    matrix = PRESETS["dog"].confusion
    assert matrix.precision[0].formula == "TP / (TP + FP) = 15 / (15 + 2) = 0.8824"
    assert matrix.f1[0].formula == "2·TP / (2·TP + FP + FN) = 2·15 / (2·15 + 2 + 3) = 0.8571"
    assert matrix.accuracy.formula == "correct / all = 22 / 27 = 0.8148"
    assert matrix.balanced_accuracy.formula == "mean recall = (0.8333 + 0.7778) / 2 = 0.8056"
    assert matrix.p_error("uniform").formula.endswith("(0.5 · 0.8333 + 0.5 · 0.7778) = 0.1944")
    assert all(score.reason is None for score in every_score(matrix))


def test_a_ratios_cells_add_up_to_it():
    matrix = Confusion(np.arange(1.0, 13).reshape(3, 4), ("a", "b", "c"))
    ratios = (*matrix.precision, *matrix.recall, *matrix.specificity)
    for score in (matrix.accuracy, matrix.error, matrix.coverage, *ratios):
        above = sum(matrix.counts[cell] for cell in score.numerator)
        assert above / sum(matrix.counts[cell] for cell in score.denominator) == score.value


def test_scores_count_the_decided_points_and_say_so():
    matrix = Confusion(np.array([[6.0, 2, 2], [0, 4, 6]]), ("a", "b"))
    assert (matrix.total, matrix.coverage.value, matrix.recall[1].value) == (20, 0.6, 1)
    assert matrix.rates[1].tolist() == [0, 0.4, 0.6]
    assert all("on the decided points" in score.formula for score in every_score(matrix))
    assert matrix.always(1).counts.tolist() == [[0, 10], [0, 10]]


@pytest.mark.parametrize(
    ("counts", "reason", "coverage"),
    [
        ([[0, 0], [0, 0]], "There are no points.", None),
        ([[0, 0, 3], [0, 0, 4]], "No point was given a decision.", 0),
    ],
)
def test_an_empty_set_or_everything_rejected(counts, reason, coverage):
    matrix = Confusion(np.array(counts, dtype=float), ("a", "b"))
    assert {(score.value, score.reason) for score in every_score(matrix)} == {(None, reason)}
    assert matrix.coverage.value == coverage
    assert np.isfinite(matrix.rates).all()


def test_a_missing_class():
    matrix = read_matrix("3 1 / 0 0", ("cat", "{dog}"))
    assert matrix.recall[1].reason == "No point belongs to “{dog}”."
    assert matrix.specificity[0].reason == "Every point belongs to “cat”."
    assert matrix.p_error("uniform").reason == matrix.recall[1].reason
    assert matrix.p_error([1, 0]).value == 0.25
    assert matrix.balanced_accuracy.value == 0.75
    assert "without 1 class" in matrix.balanced_accuracy.formula


def test_a_class_that_is_never_predicted():
    matrix = read_matrix("9 0 / 1 0", ("cat", "dog"))
    assert matrix.precision[1].reason == "No point was predicted as “dog”."
    assert (matrix.recall[1].value, matrix.f1[1].value) == (0, 0)


def test_priors_of_the_wrong_count_are_refused():
    with pytest.raises(InputError, match="each of the 2 classes"):
        PRESETS["dog"].confusion.p_error([1, 1, 1])

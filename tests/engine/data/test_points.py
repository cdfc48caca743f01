import numpy as np
import pytest
from sklearn.utils.class_weight import compute_sample_weight

from engine.data.points import Points


def points(y, classes=3, soft=None):
    x = np.arange(len(y), dtype=float)[:, np.newaxis]
    return Points(x, np.array(y, dtype=float), classes, None if soft is None else np.array(soft))


def test_targets_have_the_class_axis_first():
    assert points([2, 0]).targets.tolist() == [[0, 1], [0, 0], [1, 0]]
    assert points([2.5, -1], classes=0).targets.tolist() == [[2.5, -1]]
    assert points([]).targets.shape == (3, 0)


def test_soft_labels_count_by_their_shares():
    soft = points([0, 1], soft=[[0.5, 0, 0.5], [0, 1, 0]])
    assert soft.class_counts.tolist() == [0.5, 1, 0.5]
    assert soft.take(np.array([0])).targets.tolist() == [[0.5], [0], [0.5]]
    assert soft.balanced_weights().mean() == pytest.approx(1)


def test_balanced_weights_equal_scikit_learns_with_a_class_absent():
    y = [0, 0, 0, 2]
    assert points(y).balanced_weights() == pytest.approx(compute_sample_weight("balanced", y))
    assert len(points([]).balanced_weights()) == 0


def test_arrays_are_read_only():
    some = points([0, 1])
    assert not any(array.flags.writeable for array in (some.x, some.y, some.labels, some.targets))


def test_sameness():
    some = points([0, 1])
    assert some.same_as(points([0, 1], soft=[[1.0, 0, 0], [0, 1, 0]]))
    assert not some.same_as(points([0, 1], soft=[[0.6, 0.4, 0], [0, 1, 0]]))
    assert not some.same_as(points([0, 2]))
    assert not some.same_as(points([0, 1], classes=2))
    assert not some.same_as(points([0, 1, 1]))

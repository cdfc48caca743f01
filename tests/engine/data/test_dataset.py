import numpy as np
import pytest

from engine.base.errors import InputError
from engine.data.dataset import Dataset, default_columns
from engine.data.points import MAX_CLASSES, Set
from engine.data.sets import Shares


@pytest.fixture
def data():
    """Four rows, of which the first is no point while the second column is an axis."""
    table = np.array([[0, np.nan, 5], [1, 1, 6], [2, 2, 7], [3, 3, 8]])
    return Dataset.of(table, np.array([0, 0, 1, 2]), ("a", "b", "c"), axes=(0, 1))


def test_a_row_with_a_gap_returns_with_other_axes(data):
    assert data.points.x[:, 0].tolist() == [1, 2, 3]
    assert len(data.with_axes((0, 2)).points) == 4
    assert data.with_axes((2, 0)).features == ("x₃", "x₁")


def test_edits_count_points_and_leave_the_original_alone(data):
    assert data.removed(0).table[:, 0].tolist() == [0, 2, 3]
    assert data.removed(np.array([0, 2])).table[:, 0].tolist() == [0, 2]
    assert data.moved(0, np.array([9, 8])).table[1].tolist() == [9, 8, 6]
    assert data.relabelled(0, 2).y.tolist() == [0, 2, 1, 2]
    assert data.reassigned(1, Set.TEST).members(Set.TEST).tolist() == [1]
    assert data.cleared().table.shape == (0, 3)
    assert data.table[1].tolist() == [1, 1, 6] and data.y[1] == 0 and not data.sets.any()


def test_subsets_are_made_once(data):
    assert data.subset(Set.TRAINING) is data.subset(Set.TRAINING)
    assert len(data.subset(Set.TEST)) == 0


def test_gaps_do_not_disturb_the_shares():
    table = np.r_[np.full(7, np.nan), np.arange(20.0)][:, np.newaxis]
    resplit = Dataset.of(table, np.linspace(-5, 5, 27)).resplit(Shares(0.25), seed=0)
    assert (resplit.task, len(resplit.members(Set.VALIDATION))) == ("regress", 5)


def test_adding_points_keeps_the_others_sets(data):
    before = data.reassigned(0, Set.VALIDATION)
    after = before.added(np.ones((9, 2)), 1, Shares())
    assert (after.sets[:4] == before.sets).all()
    assert after.sets[4:].sum() == 2 and (after.y[4:] == 1).all()
    assert np.isnan(after.table[4:, 2]).all()


def test_adding_regression_points():
    empty = Dataset.of(np.empty((0, 1)), np.empty(0))
    assert empty.added(np.ones((2, 1)), np.array([0.5, -2]), Shares()).y.tolist() == [0.5, -2]


def test_soft_labels_come_and_go(data):
    soft = data.with_soft_label(0, np.array([1, 0, 3]))
    assert soft.points.soft[0].tolist() == [0.25, 0, 0.75] and soft.points.y[0] == 2
    assert soft.added(np.ones((1, 2)), 1, Shares()).soft[-1].tolist() == [0, 1, 0]
    assert soft.with_new_class().soft.shape == (4, 4)
    assert soft.relabelled(0, 1).soft is None


@pytest.mark.parametrize("shares", [[0, 0, 0], [-1, 2, 0], [np.nan, 1, 0]])
def test_bad_soft_labels(data, shares):
    with pytest.raises(InputError):
        data.with_soft_label(0, np.array(shares))


def test_removing_a_class(data):
    rest = data.without_class(1)
    assert (rest.classes, rest.y.tolist()) == (("a", "c"), [0, 0, 1])
    assert data.with_soft_label(1, np.array([0, 3, 1])).without_class(1).y.tolist() == [0, 0, 1, 1]
    with pytest.raises(InputError, match="at least two"):
        rest.without_class(0)


def test_new_classes_get_free_names_up_to_the_limit(data):
    data = data.with_class_name(0, "Class A")
    while len(data.classes) < MAX_CLASSES:
        data = data.with_new_class()
    assert len(set(data.classes)) == MAX_CLASSES
    with pytest.raises(InputError, match="at most"):
        data.with_new_class()


def test_renaming(data):
    assert data.with_class_name(1, " big\n dog ").classes == ("a", "big dog", "c")
    assert data.with_class_name(1, "b").classes == data.classes
    for name in ("  ", "a"):
        with pytest.raises(InputError):
            data.with_class_name(1, name)


def test_default_columns():
    assert default_columns(1) == ("x",)
    assert default_columns(12)[-1] == "x₁₂"

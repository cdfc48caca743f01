import numpy as np
import pytest

from engine.base.errors import InputError
from engine.data.points import Set
from engine.data.sets import ALWAYS_TRAIN, Shares, sets_for_new_points, stratified_split

GROUPS = np.repeat([0, 1, 2], [50, 30, 20])
NOBODY = np.empty(0, dtype=np.intp)


def test_the_split_is_stratified():
    sets = stratified_split(GROUPS, Shares(0.2, 0.1), seed=0)
    counts = [np.bincount(sets[np.equal(GROUPS, group)]).tolist() for group in range(3)]
    assert counts == [[35, 10, 5], [21, 6, 3], [14, 4, 2]]


def test_the_total_is_right_when_no_class_divides_evenly():
    assert stratified_split(np.repeat(np.arange(5), 7), Shares(0.2), seed=0).sum() == 7


def test_the_split_is_seeded():
    first = stratified_split(GROUPS, Shares(), seed=1)
    assert (first == stratified_split(GROUPS, Shares(), seed=1)).all()
    assert (first != stratified_split(GROUPS, Shares(), seed=2)).any()


def test_the_validation_share_never_changes_the_test_set():
    tests = [
        stratified_split(GROUPS, Shares(share, 0.2), seed=0) == Set.TEST for share in (0, 0.3, 0.8)
    ]
    assert (tests[0] == tests[1:]).all()


def test_every_class_keeps_a_training_point():
    groups = np.array([0, 2, 2, 3, 3, 3])
    sets = stratified_split(groups, Shares(0.5, 0.5), seed=0)
    assert set(groups[sets == Set.TRAINING]) == {0, 2, 3}
    assert len(stratified_split(NOBODY, Shares(), seed=0)) == 0


def test_shares_beyond_all_the_points_are_refused():
    with pytest.raises(InputError, match="more than all"):
        Shares(0.6, 0.5)


def test_newcomers_train_first_and_then_follow_the_shares():
    assert not sets_for_new_points(NOBODY, ALWAYS_TRAIN, Shares(0.9)).any()
    sets = sets_for_new_points(NOBODY, 100, Shares(0.2, 0.1))
    assert np.bincount(sets) == pytest.approx([70, 20, 10], abs=1)
    assert (sets_for_new_points(sets[:37], 63, Shares(0.2, 0.1)) == sets[37:]).all()

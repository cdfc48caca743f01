"""Permutation importance against scikit-learn, and the slice against plain predictions."""

import numpy as np
import pytest
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LinearRegression

from engine.base.work import complete
from engine.data.points import Set
from engine.data.slices import Slice
from engine.studies.importance import importances
from engine.training.run import Run
from tests.gui.features.tables import weather


def finished(scene):
    run = Run(scene)
    return complete(run.finish(run.origin)).frame.model


def test_the_drops_are_those_of_scikit_learn():
    scene = weather((0, 1, 3, 4), "regress", 5000)
    training, held_out = (scene.data.subset(each) for each in (Set.TRAINING, Set.VALIDATION))
    theirs = LinearRegression().fit(training.x, training.y)
    expected = permutation_importance(theirs, held_out.x, held_out.y, random_state=0)
    found = complete(importances(scene, finished(scene)))
    assert found.score == pytest.approx(theirs.score(held_out.x, held_out.y))
    assert found.means == pytest.approx(expected.importances_mean, abs=0.06)
    assert found.means[0] > 0.8


def test_a_text_column_is_shuffled_whole_and_an_unused_one_drops_nothing():
    scene = weather(count=600).changed(model="tree", max_depth=2)
    found = complete(importances(scene, finished(scene)))
    assert found.drops.shape == (5, 5)
    assert (found.means[[0, 2]] > 0.1).all() and not found.drops[[1, 3, 4]].any()


def test_without_validation_points_there_is_none():
    scene = weather().changed(validation=0.0)
    assert complete(importances(scene, finished(scene))) is None


@pytest.mark.parametrize("shown", [("warmth", "damp"), ("sky", "warmth"), ("windy", "sky")])
def test_the_rectangles_of_a_slice_hold_the_places_of_their_leaves(shown):
    random = np.random.default_rng(0)
    scene = weather(task="regress", count=300).changed(model="tree", max_depth=7)
    tree = finished(scene)
    leaves = [node for node in tree.nodes if node.is_leaf]
    cut = Slice.of(scene.data, dict(zip(("slice.across", "slice.up"), shown, strict=True)))
    low, high, owners = cut.boxes(
        *(np.array([getattr(n, end) for n in leaves]) for end in ("low", "high"))
    )
    positions = scene.data.values[:, cut.shown] + random.uniform(-0.49, 0.49, (300, 2))
    for position, place in zip(positions, cut.places(positions), strict=True):
        (inside,) = np.flatnonzero(((low < position) & (position <= high)).all(axis=1))
        assert leaves[owners[inside]].id == tree.path(place)[-1][0].id

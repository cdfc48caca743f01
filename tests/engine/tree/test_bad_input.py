"""Degenerate data and limits: each gives a finite tree and a plain sentence."""

import numpy as np
import pytest

from engine.base.sentence import plain
from engine.models.tree import HandCut, Stop, question

HUGE = np.finfo(float).max


@pytest.mark.parametrize("classes", [0, 3])
@pytest.mark.parametrize("cuts", [(), (HandCut((), 0, 1.0),)])
def test_no_points(table, train, classes, cuts):
    data = table(np.zeros((0, 2)), [], classes)
    cart, last = train(data, cuts=cuts, balance_leaves=True, prune_p=0.05, ccp_alpha=0.1)
    assert last.step == len(cuts) and np.isnan(last.cost)
    assert np.allclose(last.model.predict(np.ones((4, 2))).outputs, 1 / 3 if classes else 0)
    assert last.model.predict(data.points.x).best.shape == (0,)
    assert cart.search(last.model, 0).stop is Stop.EMPTY
    assert "nan" not in plain(cart.describe(last, data))


@pytest.mark.parametrize(
    ("x", "y", "classes", "stop", "words"),
    [
        ([1, 2, 3], [1, 1, 1], 2, Stop.PURE, "one class"),
        ([1], [4.5], 0, Stop.PURE, "one value"),
        ([1, 2, 3], [0.1, 0.1, 0.1], 0, Stop.PURE, "one value"),
        ([1, 1, 1], [0, 0, 1], 2, Stop.IDENTICAL, "one spot"),
        ([1, 1, 1], [1, 2, 6], 0, Stop.IDENTICAL, "one spot"),
    ],
)
def test_data_that_allow_no_split(table, train, x, y, classes, stop, words):
    data = table(x, y, classes)
    cart, last = train(data)
    assert last.step == 0 and last.model.node(0).stop is stop
    assert last.model.node(0).value[-1] == pytest.approx(np.mean(y))
    assert words in plain(cart.describe(last, data))
    assert cart.search(last.model, 0).best is None


@pytest.mark.parametrize(
    ("limit", "label"),
    [
        ({"min_samples_split": 6}, "Fewest points to split"),
        ({"min_samples_leaf": 3}, "Fewest points in a leaf"),
        ({"min_samples_leaf": 10**30}, "Fewest points in a leaf"),
        ({"min_weight_fraction_leaf": 0.5}, "Least weight in a leaf"),
    ],
)
def test_a_limit_that_allows_no_split_is_named(table, train, limit, label):
    data = table(range(5), [0, 0, 1, 1, 1])
    cart, last = train(data, **limit)
    assert last.step == 0 and label in plain(cart.describe(last, data))


def test_contradictory_labels_at_one_spot(table, train):
    data = table([0, 1, 1], [1, 1, 0])
    cart, last = train(data, max_depth=None)
    assert list(last.model.predict(data.points.x).best) == [1, 0, 0]
    assert "identical points" in plain(cart.describe(last, data))


@pytest.mark.parametrize("rare", range(1, 12))
def test_rounding_in_weights_does_not_settle_a_tie(table, train, rare):
    root = train(table([0] * 37, [0] * rare + [1] * (37 - rare)), balance_leaves=True)[
        1
    ].model.node(0)
    assert list(root.value) == [0.5, 0.5] and root.prediction == 0


def test_xor_is_split_without_gain(table, train):
    tree = train(table([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]))[1].model
    assert tree.leaves == 4 and tree.node(0).feature == 0


def test_a_constant_column_is_never_drawn(table, train):
    for seed in range(8):
        assert train(table([[7, 0], [7, 1]], [0, 1]), seed, max_features=1)[1].cost == 0


@pytest.mark.parametrize("start", [0.0, -1e-323, 1e-9, 1.0, -0.3, 1e9, 1.7e308, -HUGE])
def test_neighbouring_floats_are_parted(table, train, start):
    x = [start]
    for _ in range(5):
        x.append(np.nextafter(x[-1], np.inf))
    data = table(x, [0, 1] * 3)
    tree = train(data, max_depth=None)[1].model
    assert list(tree.predict(data.points.x).best) == [0, 1] * 3
    for node in tree.nodes:
        if not node.is_leaf:
            assert float(question(node, ["x"])[4:].replace("−", "-")) == node.threshold


def test_the_whole_range_of_floats(table, train):
    data = table([-HUGE, 1e308, HUGE], [HUGE, -HUGE, 1.0], classes=0)
    cart, last = train(data, ccp_alpha=1e-3)
    assert list(last.model.predict(data.points.x).outputs[0]) == list(data.y)
    first = cart.start()
    assert np.isfinite(first.model.losses(first.model.predict(data.points.x), data.points).mean())
    assert np.isfinite([first.cost, *cart.search(first.model, 0).curves[0].costs]).all()


@pytest.mark.parametrize(("offset", "scale"), [(1e9, 1), (0, 1e-9), (0, 1e-200), (0, 1e200)])
def test_the_targets_units_do_not_change_the_tree(table, train, offset, scale):
    rng = np.random.default_rng(0)
    x, y = rng.random((100, 2)), rng.integers(0, 1024, 100) / 1024
    ordinary = train(table(x, y, 0), max_depth=5)[1].model.nodes
    extreme = train(table(x, offset + scale * y, 0), max_depth=5)[1].model.nodes
    assert [node.threshold for node in extreme] == [node.threshold for node in ordinary]
    if 1e-100 < scale < 1e100:
        expected = [node.impurity * scale**2 for node in ordinary]
        np.testing.assert_allclose([node.impurity for node in extreme], expected, rtol=1e-9)


def test_a_tree_thousands_of_levels_deep(table, train):
    data = table(range(2100), [0, 1] * 1050)
    cart, last = train(data, max_depth=None, ccp_alpha=1.0)
    tree = cart.load({"step": 2099}).model
    assert tree.depth == 2099 and len(tree.nodes) == 4199
    assert np.array_equal(tree.predict(data.points.x).best, data.y)
    deepest = tree.path(np.array([2099.0]))[-1][0]
    assert deepest.depth == 2099 and cart.search(tree, deepest.parent).best.threshold == 2098.5
    assert last.model.leaves == 1

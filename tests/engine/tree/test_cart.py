"""The trainer as the window uses it."""

import tracemalloc

import msgspec
import numpy as np
import pytest

from engine.base.errors import InputError
from engine.base.sentence import Strong, plain, without_unit
from engine.base.settings import Number, declared
from engine.base.work import complete
from engine.models.tree import Cart, HandCut, Stop, TreeSettings, cut_by_hand, question


def cuts_of(tree):
    return [(node.feature, node.threshold) for node in tree.nodes if not node.is_leaf]


def test_iris_at_depth_two(iris, train):
    cart, last = train(iris, max_depth=2)
    tree = last.model
    np.testing.assert_allclose(cuts_of(tree), [(0, 2.45), (1, 1.75)])
    assert [node.stop for node in tree.nodes] == [None, "pure", None, "depth limit", "depth limit"]
    assert (tree.leaves, tree.depth, tree.parameters, tree.impurity_name) == (3, 2, 10, "Gini")

    path = tree.path(np.array([5, 1.5]))
    assert [answer for _, answer in path] == [False, True, None]
    leaf = path[-1][0]
    assert list(leaf.counts) == [0, 49, 5] and leaf.prediction == 1
    np.testing.assert_allclose([leaf.low, leaf.high], [[2.45, -np.inf], [np.inf, 1.75]])

    prediction = tree.predict(iris.points.x)
    assert (prediction.best == iris.y).mean() == 0.96
    assert tree.losses(prediction, iris.points).mean() == pytest.approx(last.cost)

    sentence = cart.describe(last, iris)
    assert plain(sentence) == (
        "Best cut: petal width ≤ 1.75. J = 54/100 × 0.168 + 46/100 × 0.043 = 0.110, "
        "down from 0.500. Done: depth limit reached."
    )
    assert [p for p in sentence if isinstance(p, Strong)] == ["petal width ≤ 1.75", "0.110"]


def test_a_grid_runs_row_after_row(iris, train):
    tree = train(iris, max_depth=2)[1].model
    grid = tree.predict_grid(np.array([1.0, 4, 6]), np.array([1.0, 2]))
    assert list(grid.best) == [0, 1, 1, 0, 2, 2]


def test_earlier_frames_do_not_change_as_training_goes_on(iris, play):
    def look(frame):
        tree = frame.model
        leaves = tree.leaf_ids(iris.points.x)
        for node in tree.nodes:
            if node.is_leaf:
                assert np.array_equal(leaves == node.id, tree.inside(node.id, iris.points.x))
        return [(n.id, n.left, n.stop) for n in tree.nodes], frame.cost, tree.depth, frame.converged

    settings = TreeSettings(max_depth=None, max_leaf_nodes=7, prune_p=0.05, ccp_alpha=0.02)
    cart = Cart(iris.points, settings, 0)
    seen, frame = [], cart.start()
    while frame:
        seen.append(look(frame))
        frame = cart.step(frame)
    frames = play(cart)
    assert [look(frame) for frame in frames] == seen
    assert [frame.converged for frame in frames] == [False] * (len(frames) - 1) + [True]
    sentences = [plain(cart.describe(frame, iris)) for frame in frames]
    assert "p = " in sentences[7] and "α = " in sentences[-1]
    assert max(map(len, sentences)) < 150
    assert frames[-1].model.node(frames[-1].node).stop is Stop.PRUNED
    assert frames[6].node + 100 not in frames[6].model


def test_dropped_work_loses_nothing(iris, train):
    cart = Cart(iris.points, TreeSettings(max_depth=None), 0)
    work = cart.finish(cart.start())
    next(work), next(work), work.close()
    finished = complete(cart.finish(cart.start()))
    assert cuts_of(finished.model) == cuts_of(train(iris, max_depth=None)[1].model)


def test_carry_regrows_as_far_or_fully_or_to_the_new_cut(iris, train):
    cart, last = train(iris, max_depth=2)
    deeper = Cart(iris.points, TreeSettings(max_depth=None), 0)
    assert complete(deeper.carry(cart, cart.load({"step": 1}))).step == 1
    assert complete(deeper.carry(cart, last)).cost < 0.01

    settings = cut_by_hand(cart.settings, last.model, 1, 1, 0.3)
    frame = complete(Cart(iris.points, settings, 0).carry(cart, last))
    assert (frame.step, frame.converged) == (2, False)
    assert frame.model.node(frame.node).threshold == 0.3


@pytest.mark.parametrize("stored", [{}, {"step": -1}, {"step": True}, {"step": 1.0}, {"step": 99}])
def test_load_refuses_what_dump_never_gives(iris, train, stored):
    cart, last = train(iris)
    assert cuts_of(Cart(iris.points, cart.settings, 0).load(cart.dump(last)).model) == cuts_of(
        last.model
    )
    with pytest.raises(InputError):
        cart.load(stored)


def test_frames_keep_no_copy_of_their_tree(table, train, play):
    rng = np.random.default_rng(0)
    data = table(rng.random((400, 2)), rng.random(400), classes=0)
    cart, _ = train(data, max_depth=None)
    tracemalloc.start()
    frames = play(cart)
    for frame in frames[::4]:
        assert frame.model.nodes and frame.model.predict(data.points.x).outputs.size
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 700 * len(frames)


def test_drawn_features_follow_the_seed_and_not_the_other_limits(iris, train):
    def root(seed, **limits):
        return cuts_of(train(iris, seed, max_features=1, **limits)[1].model)

    assert {root(seed)[0][0] for seed in range(10)} == {0, 1}
    for seed in range(10):
        assert set(root(seed, max_depth=3)) <= set(root(seed, max_depth=None))
    cart, last = train(iris, max_features=1)
    other = cart.search(last.model, 0).curves[1 - last.model.node(0).feature]
    assert other.forbidden[Stop.NOT_DRAWN].all() and other.best is None


def test_the_search_names_the_limit_that_forbids_a_threshold(table, train):
    data = table(range(10), [0] + [1] * 9)
    cart, last = train(data, min_samples_leaf=2, min_weight_fraction_leaf=0.3)
    search = cart.search(last.model, 0)
    forbidden = search.curves[0].forbidden
    assert list(np.flatnonzero(forbidden[Stop.SMALL_LEAF])) == [0, 8]
    assert list(np.flatnonzero(forbidden[Stop.LIGHT_LEAF])) == [1, 7]
    reasons = [search.trial(0, threshold).forbidden for threshold in (-1, 0, 1.9, 2, 9)]
    assert reasons == [Stop.EMPTY, Stop.SMALL_LEAF, Stop.LIGHT_LEAF, None, Stop.EMPTY]
    trial = search.trial(0, 3.2)
    assert (trial.left.samples, trial.shares, list(trial.left.value)) == (
        4,
        (0.4, 0.6),
        [0.25, 0.75],
    )
    assert trial.cost == pytest.approx(0.4 * 0.375)


def test_a_person_beats_cart_on_a_chequerboard(table, train):
    x = np.random.default_rng(3).uniform(-1, 1, (200, 2))
    data = table(x, x.prod(axis=1) > 0)
    cart, last = train(data, max_depth=2, cuts=(HandCut((), 0, 0.0),))
    assert last.cost == 0 < train(data, max_depth=2)[1].cost
    assert "CART's best is" in plain(cart.describe(cart.load({"step": 1}), data))


def test_cuts_by_hand_ignore_limits_and_pruning(iris, train):
    cuts = (HandCut((), 0, 2.45), HandCut((0,), 1, 0.3), HandCut((0, 1), 1, 0.5))
    limits = {"max_depth": 1, "max_leaf_nodes": 2, "prune_p": 0.0, "ccp_alpha": 9.0}
    cart, last = train(iris, cuts=cuts, **limits)
    assert cuts_of(last.model) == [(0, 2.45), (1, 0.3), (1, 0.5)]
    assert "as good as" in plain(cart.describe(cart.load({"step": 1}), iris))
    assert "would not cut here (pure)" in plain(cart.describe(last, iris))


def test_an_empty_side_predicts_as_its_parent(iris, train):
    cuts = (
        HandCut((), 0, 99.0),
        HandCut((1,), 0, 5.0),
        HandCut((0, 0), 0, 1.0),
        HandCut((0,), 7, 1),
    )
    cart, last = train(iris, cuts=cuts, greedy=False)
    assert last.step == 2 and last.model.node(1).stop is None
    for node in last.model.nodes[2:]:
        assert node.samples == 0 and np.allclose(node.value, 1 / 3) and all(node.low <= node.high)
        assert cart.search(last.model, node.id).trial(0, 1.0).cost == 0
    assert last.model.path(np.array([100.0, 0]))[-1][0].stop is Stop.EMPTY
    assert plain(cart.describe(last, iris))


def test_a_cut_under_carts_own_keeps_its_rectangle(iris, train):
    cart, last = train(iris, max_depth=2)
    settings = cut_by_hand(cart.settings, last.model, 3, 0, 4.95)
    assert [cut.route for cut in settings.cuts] == [(), (1,), (1, 0)]
    tree = train(iris.removed(np.arange(100)), cuts=settings.cuts)[1].model
    np.testing.assert_allclose(cuts_of(tree), [(0, 2.45), (1, 1.75), (0, 4.95)])
    assert cut_by_hand(settings, tree, 2, 0, 5).cuts[1:] == (HandCut((1,), 0, 5.0),)


def test_settings_are_storable_and_checked():
    settings = TreeSettings(max_depth=None, cuts=(HandCut((), 0, 1.5), HandCut((1,), 1, -2.0)))
    assert msgspec.json.decode(msgspec.json.encode(settings), type=TreeSettings) == settings
    for each in declared(TreeSettings).values():
        if isinstance(each.domain, Number):
            assert each.default in each.domain.stops
            assert all(map(each.domain.admits, each.domain.stops))
    for bad in [((2,), 0, 1.0), ((), -1, 1.0), ((), 0, float("nan"))]:
        with pytest.raises(InputError):
            HandCut(*bad)


@pytest.mark.parametrize(
    ("x", "text"),
    [
        ([1, 2.46912], "x ≤ 1.735"),
        ([2010, 2011], "x ≤ 2010.5"),
        ([1e9, 1e9 + 1], "x ≤ 1000000000.5"),
        ([-1.00002, -1.00001], "x ≤ −1.000015"),
    ],
)
def test_a_question_has_the_digits_that_the_data_need(table, train, x, text):
    assert question(train(table(x, [0, 1]))[1].model.node(0), ["x (cm)"]) == text


def test_a_question_can_be_made_true_of_another_place(table, train):
    root = train(table([1, 2.46912], [0, 1]))[1].model.node(0)
    assert question(root, ["x"], np.array([1.7348])) == "x ≤ 1.7346"


def test_only_a_unit_is_left_out():
    names = ["mass [kg]", "petal width (cm)", "log(x)", "(a)"]
    assert [without_unit(name) for name in names] == ["mass", "petal width", "log(x)", "(a)"]

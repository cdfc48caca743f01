"""The words and comparisons that the window's views of a tree ask for."""

import numpy as np

from engine.base.sentence import feature_labels, plain
from engine.base.work import complete
from engine.data.dataset import Dataset
from engine.models.tree import Cart, HandCut, TreeSettings
from engine.models.tree.wording import against_cart, compared_value, contest, trial_verdict
from engine.report.facts import facts
from engine.report.text import as_text
from engine.training.design import Design
from engine.training.run import Run
from engine.training.scene import Scene

DATA = Dataset.of(np.arange(4.0)[:, None], np.array([0, 0, 1, 1]), ("a", "b"))


def finished(**settings):
    cart = Cart(DATA.points, TreeSettings(**settings), 0)
    return cart, complete(cart.finish(cart.start())).model


def test_a_cut_by_hand_is_held_against_cart_alone():
    cart, tree = finished(cuts=(HandCut((), 0, 0.5),), greedy=False)
    assert against_cart(tree, tree.node(0)) == "J = 0.333; CART's best is 0.000."
    assert plain(contest(tree, complete(cart.unaided(2)))) == (
        "CART is ahead. With your cuts, 2 leaves have Gini 0.333; CART alone gets 0.000 with 2."
    )
    assert complete(cart.unaided(50)).leaves == 2


def test_only_carts_own_splits_are_announced():
    cart, _ = finished(cuts=(HandCut((), 0, 0.5),))
    assert [cart.load({"step": step}).model.next_split for step in range(3)] == [None, 2, None]


def test_the_least_cost_is_known_where_a_limit_forbids_every_cut():
    cart, tree = finished(min_samples_split=5)
    assert cart.search(tree, 0).lowest == (0, 1.5)


def test_a_value_is_never_rounded_onto_the_threshold():
    root = finished()[1].node(0)
    assert compared_value(root, np.array([1.5000012])) == "1.500001"
    assert compared_value(root, np.array([2.123456])) == "2.123"


def test_a_small_gain_is_shown_with_enough_digits(table, train):
    data = table(range(600), np.isin(np.arange(600), [200, 390]))
    cart, last = train(data, max_depth=1)
    said = plain(cart.describe(last, data))
    assert "391/600 × 0.01018 + 209/600 × 0.00000 = 0.00663, down from 0.00664." in said


def test_units_stay_where_only_they_tell_two_features_apart():
    assert feature_labels(["mass (g)", "wing\nspan (cm)"]) == ["mass", "wing span"]
    assert feature_labels(["span (cm)", "span (in)"]) == ["span (cm)", "span (in)"]


def test_a_line_break_in_a_name_does_not_break_a_report():
    data = Dataset.of(DATA.table, DATA.y, ("a\r\nb", "c"), ("wing\nspan",))
    run = Run(Scene(data, Design("tree")))
    text = as_text(facts(complete(run.finish(run.origin))))
    assert "wing span ≤ 1.5" in text and "→ a b" in text
    assert "\r" not in text and "wing\n" not in text


def test_close_costs_are_told_apart_wherever_they_are_compared(table, train):
    data = table(range(600), np.isin(np.arange(600), [200, 390]))
    cart, last = train(data, cuts=(HandCut((), 0, 199.5),), greedy=False)
    tree, search = last.model, cart.search(last.model, 0)
    assert against_cart(tree, tree.node(0)) == "J = 0.0066333; CART's best is 0.0066326."
    assert trial_verdict(search, search.trial(0, 199.5)) == "the least J is 0.0066326"
    assert "0.0066333; CART alone gets 0.0066326" in plain(contest(tree, complete(cart.unaided(2))))


def test_a_p_value_is_written_on_its_side_of_the_level(train):
    cart, last = train(DATA, prune_p=0.0455)  # χ² = 4
    assert "p = 0.0455003, above 0.0455," in plain(cart.describe(last, DATA))

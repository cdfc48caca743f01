"""Random data and limits, against a brute-force search and scikit-learn."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from scipy import stats
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from engine.base.work import complete
from engine.models.tree import HandCut, Stop, TreeSettings, fast, fit_tree, growth
from engine.models.tree.chi_squared import p_value, tail


def random_problem(table, seed, coarse):
    """Coarse features repeat their values. All are exact in scikit-learn's float32."""
    rng = np.random.default_rng(seed)
    size, width, classes = rng.integers(2, 60), rng.integers(1, 4), rng.choice([0, 2, 3, 5])
    if not coarse:
        size += 60
    x = rng.integers(0, 6 if coarse else 2**14, (size, width)) / 4
    y = rng.integers(0, classes, size) if classes else rng.normal(size=size)
    limits = {
        "max_depth": rng.choice([1, 2, 3, 4, None]),
        "min_samples_split": int(rng.choice([2, 2, 5, 20])),
        "min_samples_leaf": int(rng.choice([1, 1, 3, 8])),
        "min_weight_fraction_leaf": float(rng.choice([0, 0, 0.0731, 0.2113])),
        "max_leaf_nodes": rng.choice([None, None, 3, 7]),
        "impurity": str(rng.choice(["gini", "entropy"])),
        "balance_leaves": bool(rng.random() < 0.4),
    }
    return table(x, y, classes), limits


class BruteForce:
    def __init__(self, points, limits):
        self.points, self.limits = points, limits
        balanced = points.classes and limits["balance_leaves"]
        self.weights = points.balanced_weights() if balanced else np.ones(len(points))

    def impurity(self, mask):
        if not self.points.classes:
            return self.points.y[mask].var()
        p = self.points.targets[:, mask] @ self.weights[mask] / self.weights[mask].sum()
        p = p[p > 0]
        return 1 - p @ p if self.limits["impurity"] == "gini" else -p @ np.log2(p)

    def splits(self, mask, depth):
        """Every allowed (J, feature, threshold), by feature and then threshold."""
        limits, weights = self.limits, self.weights
        if depth == limits["max_depth"] or mask.sum() < limits["min_samples_split"]:
            return []
        if self.impurity(mask) < 1e-14:
            return []
        found = []
        for feature, column in enumerate(self.points.x.T):
            values = np.unique(column[mask])
            for threshold in (values[:-1] + values[1:]) / 2:
                sides = mask & (column <= threshold), mask & (column > threshold)
                lightest = min(weights[side].sum() for side in sides) / weights.sum()
                if min(side.sum() for side in sides) < limits["min_samples_leaf"]:
                    continue
                if lightest >= limits["min_weight_fraction_leaf"]:
                    cost = sum(weights[side].sum() * self.impurity(side) for side in sides)
                    found.append((cost / weights[mask].sum(), feature, threshold))
        return found


@pytest.mark.parametrize("batch", range(6))
def test_every_step_is_the_best_split_of_the_best_leaf(table, train, play, batch):
    for seed in range(50 * batch, 50 * batch + 50):
        data, limits = random_problem(table, seed, coarse=True)
        if data.classes and seed % 4 == 0:
            soft = np.random.default_rng(seed).dirichlet(np.ones(len(data.classes)), len(data.y))
            data = replace(data, soft=soft, y=soft.argmax(axis=1).astype(float))
        cart, last = train(data, **limits)
        brute, x, gains = BruteForce(data.points, limits), data.points.x, {}

        for node in last.model.nodes:
            mask = last.model.inside(node.id, x)
            assert node.samples == mask.sum()
            assert node.impurity == pytest.approx(brute.impurity(mask), abs=1e-12)
            splits = brute.splits(mask, node.depth)
            if not splits:
                assert node.is_leaf and node.stop not in (None, Stop.LEAF_LIMIT)
                continue
            least = min(splits)[0]
            gains[node.id] = (node.impurity - least) * brute.weights[mask].sum() / len(x)
            if node.is_leaf:
                assert node.stop is Stop.LEAF_LIMIT
                assert last.model.leaves == limits["max_leaf_nodes"]
            else:
                first = next(split for split in splits if split[0] <= least + 1e-12)
                assert (node.feature, node.threshold) == first[1:]

        frames = play(cart)
        for before, after in pairwise(frames):
            best = max(gains.get(node.id, 0) for node in before.model.nodes if node.is_leaf)
            assert before.cost - after.cost == pytest.approx(best, abs=1e-9)


def test_the_search_curves_are_the_brute_force_costs(table, train):
    for seed in range(60):
        data, limits = random_problem(table, seed, coarse=True)
        cart, last = train(data, **limits)
        for impurity, node in zip(["gini", "entropy"] * 2, last.model.nodes, strict=False):
            search = cart.search(last.model, node.id, impurity)
            if node.stop is Stop.PURE:
                continue
            brute = BruteForce(data.points, limits | {"impurity": impurity})
            expected = brute.splits(last.model.inside(node.id, data.points.x), node.depth)
            found = [
                (curve.costs[at], curve.feature, curve.thresholds[at])
                for curve in search.curves
                for at in np.flatnonzero(curve.allowed)
            ]
            np.testing.assert_allclose(found, expected, atol=1e-12)
            for cost, feature, threshold in expected:
                trial = search.trial(feature, threshold)
                assert trial.cost == pytest.approx(cost, abs=1e-12) and trial.forbidden is None
            if expected:
                curve = search.curves[search.best.feature]
                assert curve.thresholds[curve.best] == search.best.threshold
                assert search.best.cost == pytest.approx(min(expected)[0], abs=1e-12)


def has_ties(cart, last, frames):
    """Whether scikit-learn, which settles ties at random, could grow another tree."""
    for node in last.model.nodes:
        if not node.is_leaf:
            curves = cart.search(last.model, node.id).curves
            costs = np.sort(np.concatenate([curve.costs[curve.allowed] for curve in curves]))
            if len(costs) > 1 and costs[1] - costs[0] < 1e-9:
                return True
    if cart.settings.max_leaf_nodes != last.model.leaves:
        return False
    tree = last.model
    waiting = [node for node in tree.nodes if node.stop is Stop.LEAF_LIMIT]
    gains = [n.weight * (n.impurity - cart.search(tree, n.id).best.cost) for n in waiting]
    missed = [gain / len(cart.points) for gain in gains]
    return np.isclose(np.diff([frame.cost for frame in frames])[:, None], -np.array(missed)).any()


def pre_order(tree):
    ids, waiting = [], [0]
    while waiting:
        ids.append(waiting.pop())
        if tree.children_left[ids[-1]] >= 0:
            waiting += [tree.children_right[ids[-1]], tree.children_left[ids[-1]]]
    return ids


def test_trees_without_ties_equal_scikit_learns(table, train, play):
    compared = pruned = 0
    for seed in range(400):
        data, limits = random_problem(table, seed, coarse=False)
        limits["max_depth"] = limits["max_depth"] or 5
        cart, grown = train(data, **limits)
        if has_ties(cart, grown, play(cart)):
            continue
        limits["ccp_alpha"] = [0.0, 0.00713, 0.0213][seed % 3]
        _, last = train(data, **limits)
        criterion, balanced = limits.pop("impurity"), limits.pop("balance_leaves")
        if data.classes:
            weight = "balanced" if balanced else None
            peer = DecisionTreeClassifier(criterion=criterion, class_weight=weight, **limits)
        else:
            peer = DecisionTreeRegressor(**limits)
        x = data.points.x
        theirs, nodes = peer.fit(x, data.y).tree_, last.model.nodes
        ids = pre_order(theirs)
        if any(theirs.children_left[id] >= 0 and theirs.impurity[id] < 1e-12 for id in ids):
            continue  # rounding in the weights made scikit-learn split a pure node
        assert [node.samples for node in nodes] == list(theirs.n_node_samples[ids])
        np.testing.assert_allclose([n.impurity for n in nodes], theirs.impurity[ids], atol=1e-9)
        for node, id in zip(nodes, ids, strict=True):
            if not node.is_leaf:
                assert (node.feature, node.threshold) == (theirs.feature[id], theirs.threshold[id])
        places = np.random.default_rng(seed).integers(0, 2**15, (50, x.shape[1])) / 8
        expected = peer.predict_proba(places).T if data.classes else [peer.predict(places)]
        np.testing.assert_allclose(last.model.predict(places).outputs, expected, atol=1e-9)
        assert last.model.depth == peer.get_depth()
        assert last.model.leaves == peer.get_n_leaves()
        compared, pruned = compared + 1, pruned + last.pruned
    assert compared > 200 and pruned > 50


def test_each_pruning_names_scikit_learns_alpha(table, train):
    rng = np.random.default_rng(0)
    data = table(rng.permutation(80), rng.normal(size=80), classes=0)
    _, last = train(data, max_depth=None, ccp_alpha=100)
    path = DecisionTreeRegressor().cost_complexity_pruning_path(data.points.x, data.y)
    alphas = [event.alpha for event in last.model.history.events[79:]]
    np.testing.assert_allclose(alphas, path.ccp_alphas[1:], atol=1e-12)


def test_searching_features_one_by_one_changes_nothing(table, train, monkeypatch):
    def tests(seed):
        data, limits = random_problem(table, seed, coarse=True)
        return [(n.feature, n.threshold, n.stop) for n in train(data, **limits)[1].model.nodes]

    together = [tests(seed) for seed in range(30)]
    monkeypatch.setattr(growth, "LARGE", 0)
    monkeypatch.setattr(fast, "BATCH", 1)
    assert [tests(seed) for seed in range(30)] == together


def test_the_fast_path_takes_the_same_steps(table, train, monkeypatch):
    def grown(seed, large):
        monkeypatch.setattr(growth, "LARGE", large)
        data, limits = random_problem(table, seed, coarse=seed % 2)
        if data.classes and seed % 5 == 0:
            soft = np.random.default_rng(seed).dirichlet(np.ones(len(data.classes)), len(data.y))
            data = replace(data, soft=soft, y=soft.argmax(axis=1).astype(float))
        cuts = (HandCut((), 0, 0.6), HandCut((1,), 0, -1.0)) if seed % 7 == 0 else ()
        tree = train(data, seed, cuts=cuts, max_features=[None, None, 1][seed % 3], **limits)[
            1
        ].model
        tests = [(n.id, n.feature, n.threshold, n.gap, n.stop, n.samples) for n in tree.nodes]
        return tests, tree.history.costs

    for seed in range(100):
        (plain, costs), (quick, quick_costs) = grown(seed, np.inf), grown(seed, 0)
        assert quick == plain
        np.testing.assert_allclose(quick_costs, costs, atol=1e-12)


@pytest.mark.parametrize("large", [0, np.inf])
@pytest.mark.parametrize("criterion", ["gini", "entropy", "mse"])
def test_plain_arrays_with_weights_give_scikit_learns_tree(monkeypatch, large, criterion):
    monkeypatch.setattr(growth, "LARGE", large)
    rng = np.random.default_rng(0)
    x, y = rng.integers(0, 2**14, (300, 3)) / 4, rng.integers(0, 3, 300)
    weights = rng.random(300) ** 3 * (rng.random(300) > 0.2)
    limits = {"max_depth": 3, "min_samples_leaf": 10, "min_weight_fraction_leaf": 0.02}
    if criterion == "mse":
        targets, peer = y[np.newaxis] * 1.0, DecisionTreeRegressor(**limits)
        expected = [peer.fit(x, y, weights).predict(x)]
    else:
        targets, peer = np.eye(3)[y].T, DecisionTreeClassifier(criterion=criterion, **limits)
        expected = peer.fit(x, y, weights).predict_proba(x).T
    tree = complete(fit_tree(x, targets, criterion, TreeSettings(**limits), weights))
    np.testing.assert_allclose(tree.predict(x).outputs, expected, atol=1e-12)


def test_a_late_cost_is_not_lost_in_a_huge_early_one(table, train, play):
    cart, _ = train(table(range(5), [1e100, 0, 2, 10, 10], classes=0), max_depth=None)
    assert [frame.cost for frame in play(cart)][2:] == [pytest.approx(0.4), 0]


@pytest.mark.parametrize("freedom", range(1, 10))
def test_the_chi_squared_tail_matches_scipy(freedom):
    for statistic in [0, 1e-12, 0.01, 1, 3.84, 10, 100, 1000, 1e6]:
        expected = stats.chi2.sf(statistic, freedom)
        assert tail(statistic, freedom) == pytest.approx(expected, rel=1e-10, abs=1e-300)


def test_p_values_match_scipy_and_leave_absent_classes_out():
    rng = np.random.default_rng(0)
    for _ in range(50):
        counts = rng.integers(1, 30, (2, rng.integers(2, 10))).astype(float)
        expected = stats.chi2_contingency(counts, correction=False).pvalue
        assert p_value(np.insert(counts, 1, 0, axis=1)) == pytest.approx(expected, rel=1e-10)
    assert p_value(np.array([[3.0, 0], [4, 0]])) == p_value(np.array([[0.0, 0], [4, 2]])) == 1


def test_significance_pruning_leaves_only_supported_twigs(table, train, play):
    rng = np.random.default_rng(1)
    x = rng.normal(size=(300, 2))
    data = table(x, x[:, 0] + rng.normal(size=300) > 0)
    cart, last = train(data, max_depth=None, prune_p=0.01, balance_leaves=True)

    def p(tree, node):
        counts = [
            np.bincount(data.points.labels[tree.inside(c, x)], None, 2) for c in node.children
        ]
        return stats.chi2_contingency(counts, correction=False).pvalue

    frames = play(cart)
    assert last.pruned and last.model.leaves > 1
    for frame in frames:
        if frame.pruned:
            before = frames[frame.step - 1].model
            assert before.leaves == frame.model.leaves + 1
            assert p(before, before.node(frame.node)) > 0.01
    for node in last.model.nodes:
        if node.children and all(last.model.node(child).is_leaf for child in node.children):
            assert p(last.model, node) <= 0.01

"""`cart.grow` for large data: the same tree and the same order of steps, in far fewer numpy calls.

The points are sorted once. All the nodes of a level then lie side by side in one array, and are
searched together. A node's best split does not depend on when it is made, so the best-first order
is worked out afterwards.
"""

import heapq
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base.arrays import Floats, Ints, Mask
from ...base.work import Work
from .cart import OpenLeaf, midpoint, rounding
from .history import NodeTable, TreeHistory
from .settings import TreeSettings
from .stopping import STOPS, Stop, drawn_features, hashed_features, node_rules, too_light, too_small
from .training_set import Rows, TrainingSet, priority

# Between two yields: features are taken together up to this many values, and this many steps made.
BATCH = 30_000
STEPS_AT_ONCE = 500


@dataclass(eq=False)
class TreeLevel:
    """s nodes, none of them empty, with m points in all.

    seed   one for all, or with hashed draws (s,) that of each node's tree
    order  (d, m) the points, node after node, and within a node by each feature's rising value
    sizes  (s,) the number of points in each node
    paths  (s,) Python integers, as in `OpenLeaf`
    tied   (d,) whether a feature has equal values within any node; if not, they need no reading
    rows   (s,) filled in by `search`
    """

    data: TrainingSet
    settings: TreeSettings
    seed: Any
    order: Ints
    sizes: Ints
    paths: NDArray[Any]
    depths: Ints
    tied: Mask

    def __post_init__(self) -> None:
        self.ends = self.sizes.cumsum()
        self.starts = self.ends - self.sizes
        self.rows: Rows
        self.rows, y = self.data.summarise(self.order[0], self.sizes)
        self.rows["depth"] = self.depths
        self._targets = self.data.targets
        if self.data.criterion == "mse":
            self._targets = np.empty_like(self._targets)  # only this level's points are read
            self._targets[0, self.order[0]] = y[0]

    def search(self) -> Work[None]:
        """Write each node's best split into its row, or the reason that it has none."""
        data, settings, rows, order = self.data, self.settings, self.rows, self.order
        features = np.arange(len(order))[:, np.newaxis]
        varying = (
            data.x[features, order[:, self.starts]] < data.x[features, order[:, self.ends - 1]]
        )
        pure, identical = rows["pure"] == 1, ~varying.any(axis=0)
        rules = node_rules(self.sizes, self.depths, pure, identical, settings)
        for reason, holds in reversed(rules.items()):
            rows["stop"][holds] = STOPS.index(reason)
        if rows["stop"].all():
            return
        if (most := settings.max_features) is not None and settings.hashed_draws:
            varying = hashed_features(varying, self.paths, most, self.seed)
        elif most is not None:
            for node in np.flatnonzero((rows["stop"] == 0) & (varying.sum(axis=0) > most)):
                varying[:, node] = drawn_features(
                    varying[:, node], self.paths[node], most, self.seed
                )
                yield

        # Entry i of a feature is the split after its point i. A node's last point has none.
        gains, large_enough = np.zeros(order.shape), np.zeros(len(rows), dtype=np.bool_)
        for some in self._batches():
            yield
            allowed = np.ones(order[some].shape, dtype=np.bool_)
            if self.tied[some].any():
                values = data.x[some].take(order[some] + features[: len(allowed)] * data.x.shape[1])
                np.less(values[:, :-1], values[:, 1:], out=allowed[:, :-1])
            allowed[:, self.ends - 1] = False
            if settings.max_features is not None:
                allowed &= self._spread(varying[some])
            if settings.min_samples_leaf > 1:
                allowed &= ~too_small(
                    self._ranks.astype(np.intp), self._spread(self.sizes), settings
                )
            left = self._ranks if data.weights is None else self._running(data.weights[order[some]])
            if settings.min_weight_fraction_leaf:
                large_enough |= np.logical_or.reduceat(allowed.any(axis=0), self.starts)
                allowed &= ~too_light(left, self._weights, data.weight, settings)
            if data.labels is None or (data.criterion == "gini" and len(data.targets) == 2):
                yield from self._add_gains(gains[some], order[some], left)
            else:
                gains[some] = self._counted_gains(data.labels.take(order[some]))
            gains[some][~allowed] = -1
        yield
        self._choose(gains, large_enough)

    def children(self) -> Work["TreeLevel"]:
        """The left children of the nodes that have a split, in order, and then the right ones."""
        forks, order = self.rows["stop"] == 0, self.order
        # Each node's points in the order of its own feature: the first so many go left.
        side = np.empty(self.data.x.shape[1], dtype=np.int8)
        counts = np.column_stack([self._left_sizes, self.sizes - self._left_sizes])
        sides = np.where(forks[:, np.newaxis], [0, 1], 2).astype(np.int8)
        side[order.take(self._chosen)] = sides.ravel().repeat(counts.ravel())
        sizes = counts[forks].T
        divided = np.empty((len(order), sizes.sum()), dtype=np.intp)
        for some in self._batches():
            yield
            goes = side.take(order[some]).ravel()
            for turn, half in enumerate(np.split(divided[some], [sizes[0].sum()], axis=1)):
                half[:] = order[some].take((goes == turn).nonzero()[0]).reshape(half.shape)
        yield
        paths, depths = 2 * self.paths[forks], np.tile(self.depths[forks] + 1, 2)
        paths = np.concatenate([paths, paths + 1])
        return replace(self, order=divided, sizes=sizes.ravel(), paths=paths, depths=depths)

    def priorities(self) -> list[float]:
        return list(
            map(priority, (self.rows["weight"] / self.data.weight * self.rows["gain"]).tolist())
        )

    def _add_gains(self, total: Floats, order: Ints, left: Floats) -> Work[None]:
        """Write G − J of each split into the zeros `total`. `left` is the weight W_l on its left.

        With S the weighted sum of a target, the gain in MSE is (S_l − W_l S/W)² / (W_l W_r), and
        Gini is the MSE of the labels. For entropy, W G = W log₂ W − Σ S log₂ S.
        """
        data, weight = self.data, self._weights
        # With two classes, each has the same MSE.
        twice = data.criterion == "gini" and len(self._targets) == 2
        for target, mean in zip(
            self._targets[int(twice) :], self.rows["value"].T[int(twice) :], strict=True
        ):
            amounts = target.take(order, mode="clip").astype(float, copy=False)
            if data.weights is not None:
                amounts *= data.weights.take(order)
            sums = self._running(amounts)
            if data.criterion == "entropy":
                total += _x_log_x(sums) + _x_log_x(self._spread(sums[:, self.ends - 1]) - sums)
            else:
                if data.criterion == "gini":  # regression targets have the mean 0
                    sums -= left * self._spread(mean)
                total += np.square(sums, out=sums)
            yield
        if data.criterion == "entropy":
            total -= _x_log_x(left) + _x_log_x(weight - left)
            total /= weight
            total += self._spread(self.rows["impurity"])
        else:
            right = weight - left
            right[..., self.ends - 1] = 1
            if data.weights is not None:  # rounding can swallow the weight of very light points
                right = np.maximum(right, 1e-13 * weight)
            right *= left
            total /= right
            total *= 2 if twice else 1

    def _counted_gains(self, labels: NDArray[np.uint8]) -> Floats:
        """G − J for plain labels of weight one, in a time that does not grow with the classes.

        Both impurities depend on a side's class counts c only through Σ φ(c), with φ(c) = c² or
        c log₂ c. As the threshold passes a point, one count changes on each side.
        """
        joining, leaving = np.empty((2, *labels.shape))
        for row, by_class in enumerate(labels.argsort(axis=1, kind="stable")):
            joining[row][by_class], leaving[row][by_class] = self._changes
        left, right = self._running(joining), self._running(leaving)
        np.subtract(self._spread(right[:, self.ends - 1]), right, out=right)
        on_left, on_right = self._ranks, self._weights - self._ranks
        if self.data.criterion == "gini":  # m G = m − Σ c² / m
            saved = left / on_left + right / np.maximum(on_right, 1) - self._weights
        else:  # m G = φ(m) − Σ φ(c)
            saved = left + right - _x_log_x(on_left) - _x_log_x(on_right)
        return np.asarray(saved / self._weights + self._spread(self.rows["impurity"]))

    def _choose(self, gains: Floats, large_enough: Mask) -> None:
        """The first split of each node whose gain is the greatest within rounding."""
        rows, size = self.rows, gains.shape[1]
        by_feature = np.maximum.reduceat(gains, self.starts, axis=1)
        most = by_feature.max(axis=0)
        enough = most - rounding(self.sizes)
        feature = (by_feature >= enough).argmax(axis=0)
        self._chosen = self._spread(feature * size) + np.arange(size)
        ties = np.flatnonzero(gains.take(self._chosen) >= self._spread(enough))
        at = ties[ties.searchsorted(self.starts)]
        self._left_sizes = at + 1 - self.starts

        limit = np.where(large_enough, STOPS.index(Stop.LIGHT_LEAF), STOPS.index(Stop.SMALL_LEAF))
        rows["stop"] = np.where((rows["stop"] == 0) & (most == -1), limit, rows["stop"])
        gap = self.data.x[feature, self.order[feature, [at, np.minimum(at + 1, size - 1)]]]
        rows["feature"], rows["gap"], rows["threshold"] = feature, gap.T, midpoint(*gap)
        before = 1 if self.data.criterion == "mse" else rows["impurity"]
        found = np.array([before - most, most])
        rows["cost"], rows["gain"] = self.data.unscaled(found, self.sizes, rows["impurity"])

    def _running(self, amounts: Floats) -> Floats:
        """Running sums that begin again at each node, in place.

        Each node's total is taken off where the next begins, and then what rounding left of it,
        so that a small node's sums are as exact as if it stood alone.
        """
        first = amounts[:, self.starts]
        amounts[:, self.starts[1:]] -= np.add.reduceat(amounts, self.starts, axis=1)[:, :-1]
        amounts.cumsum(axis=1, out=amounts)
        if (residue := amounts[:, self.starts] - first).any():
            amounts -= self._spread(residue)
        return amounts

    def _spread(self, by_node: NDArray[Any]) -> NDArray[Any]:
        """Each node's entry, repeated for each of its points."""
        return by_node.repeat(self.sizes, axis=-1)

    def _batches(self) -> list[slice]:
        step = max(1, BATCH // self.order.shape[1])
        return [slice(first, first + step) for first in range(0, len(self.order), step)]

    @cached_property
    def _changes(self) -> tuple[Floats, Floats]:
        """(m,) by class and then by node: each point's change to Σ φ on the left and the right.

        The i-th of c takes the left count from i to i + 1, and the right from c − i to c − i − 1.
        """
        counts = self.rows["counts"].T.astype(np.intp).ravel()
        n = np.arange(counts.max() + 1.0)
        rise = np.diff(n * n if self.data.criterion == "gini" else _x_log_x(n))
        i = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
        return rise.take(i), rise.take((counts - 1).repeat(counts) - i)

    @cached_property
    def _ranks(self) -> Floats:
        """(m,) the number of points left of each split."""
        return np.asarray(np.arange(1.0, self.order.shape[1] + 1) - self._spread(self.starts * 1.0))

    @cached_property
    def _weights(self) -> Floats:
        return self._spread(self.rows["weight"])


def first_level(
    data: TrainingSet, leaves: list[OpenLeaf], settings: TreeSettings, seed: int
) -> Work[TreeLevel]:
    """Sort the points of these leaves."""
    sizes = np.array([len(leaf.members) for leaf in leaves])
    order = np.empty((len(data.x), sizes.sum()), dtype=np.intp)
    tied = np.zeros(len(data.x), dtype=np.bool_)
    for leaf, part in zip(leaves, np.split(order, sizes.cumsum()[:-1], axis=1), strict=True):
        for feature, values in enumerate(leaf.x):
            rising = values.argsort()
            part[feature] = leaf.members.take(rising)
            tied[feature] |= (values.take(rising[1:]) == values.take(rising[:-1])).any()
            yield
    paths = np.array([leaf.path for leaf in leaves], dtype=object)
    depths = np.array([leaf.path.bit_length() - 1 for leaf in leaves])
    return TreeLevel(data, settings, seed, order, sizes, paths, depths, tied)


def grow(history: TreeHistory, level: TreeLevel, ids: list[int], most_splits: float) -> Work[None]:
    """Record the splits, best first, below the searched `level`, whose nodes have these ids.

    The next level is searched only when a step needs it. `found` has the rows of all levels.
    """
    found = NodeTable(level.rows)
    priorities, stops = level.priorities(), level.rows["stop"].tolist()
    queue = sorted((-priorities[row], id, row) for row, id in enumerate(ids) if not stops[row])
    # The rows of the children of every row above the last level.
    lefts: list[int] = []
    rights: list[int] = []
    while queue and most_splits > 0:
        if queue[0][2] >= len(lefts):
            forks_so_far = (level.rows["stop"] == 0).cumsum()
            lefts += (len(stops) - 1 + forks_so_far).tolist()
            rights += (len(stops) - 1 + forks_so_far + forks_so_far[-1]).tolist()
            level = yield from level.children()
            yield from level.search()
            found.append(level.rows)
            priorities += level.priorities()
            stops += level.rows["stop"].tolist()
        split: list[int] = []
        made: list[int] = []
        first, room = len(history.rows), min(most_splits, STEPS_AT_ONCE)
        while queue and queue[0][2] < len(lefts) and len(split) < room:
            _, id, row = heapq.heappop(queue)
            split.append(id)
            for child in lefts[row], rights[row]:
                if not stops[child]:
                    heapq.heappush(queue, (-priorities[child], first + len(made), child))
                made.append(child)
        history.record_splits(split, found.rows.take(made))
        most_splits -= len(split)
        yield


def _x_log_x(x: Floats) -> Floats:
    """x log₂ x, which is 0 at 0."""
    return np.asarray(x * np.log2(np.maximum(x, 1e-300)))

"""The fast path for many points: a k-d tree, searched for a whole batch of places at once.

It gives exactly the rows of `knn.nearest`, as it measures with the same function.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.work import Work
from .knn import powered_distances

_LEAF = 16  # the most points in one
_MOST_PAIRS = 50_000  # of a place and a node, at one time


@dataclass(frozen=True, eq=False)
class Level:
    """The nodes at one depth. The children of node i are 2i and 2i + 1 of the next level.

    edges      (nodes + 1,) where each node's points begin, in the tree's order
    low, high  (d, nodes) the box around its points
    feature    (nodes,) the one along which it is halved
    """

    edges: Ints
    low: Floats
    high: Floats
    feature: Ints


@dataclass(frozen=True, eq=False)
class KdTree:
    """`x` is (d, points) in the tree's order, and `rows` says which row each of them is."""

    x: Floats
    rows: Ints
    levels: list[Level]
    spread: Floats
    p: int
    k: int

    @classmethod
    def build(cls, x: Floats, spread: Floats, p: int, k: int) -> Work["KdTree"]:
        """Of the (d, m) points. Each node is halved across its widest side."""
        rows = _without_spare_copies(x, k)
        m = len(rows)
        levels: list[Level] = []
        ranks = np.empty((len(x), x.shape[1]), dtype=np.intp)
        for rank, column in zip(ranks, x, strict=True):
            rank[column.argsort()] = np.arange(len(column))
            yield
        while True:
            nodes, ordered = 2 ** len(levels), x.take(rows, axis=1)
            edges = np.arange(nodes + 1) * m // nodes
            low, high = (f.reduceat(ordered, edges[:-1], axis=1) for f in (np.minimum, np.maximum))
            feature = ((high / 2 - low / 2) / spread[:, np.newaxis]).argmax(axis=0)
            levels.append(Level(edges, low, high, feature))
            if m <= nodes * _LEAF:
                return cls(ordered, rows, levels, spread, p, k)
            node = np.repeat(np.arange(nodes), np.diff(edges))
            rows = rows[np.argsort(node * x.shape[1] + ranks[feature[node], rows])]
            yield

    def nearest(self, places: Floats) -> Ints:
        """(n, k) rows, in row order, for (d, n) places."""
        return self._search(places, self._reach(places))

    def _reach(self, places: Floats) -> Floats:
        """(n,) a distance that holds at least k points: the k-th in a small node near the place."""
        n, m = places.shape[1], len(self.rows)
        depth = min(len(self.levels), max(m // (2 * self.k), 1).bit_length()) - 1
        node, each = np.zeros(n, dtype=np.intp), np.arange(n)
        for level, below in zip(self.levels[:depth], self.levels[1:], strict=False):
            feature = level.feature[node]
            node = 2 * node + (places[feature, each] > below.high[feature, 2 * node])
        members = self.levels[depth].edges[node, np.newaxis] + np.arange(m >> depth)
        distances = self._measure(places[..., np.newaxis], _columns(self.x, members))
        return np.partition(distances, self.k - 1, axis=1)[:, self.k - 1]

    def _search(self, places: Floats, reach: Floats) -> Ints:
        """Go down with every pair of a place and a node whose box is within the place's reach."""
        n = len(reach)
        place, node = np.arange(n), np.zeros(n, dtype=np.intp)
        for level in self.levels[1:]:
            if len(place) > _MOST_PAIRS // 2 and n > 1:
                halves = (slice(n // 2), slice(n // 2, n))
                return np.vstack([self._search(places[:, half], reach[half]) for half in halves])
            place, node = place.repeat(2), (2 * node).repeat(2)
            node[1::2] += 1
            at = _columns(places, place)
            sides = zip(at, _columns(level.low, node), _columns(level.high, node), strict=True)
            to_box = self._measure(at, [np.minimum(np.maximum(x, a), b) for x, a, b in sides])
            near = np.flatnonzero(to_box <= reach.take(place))
            place, node = place.take(near), node.take(near)

        edges = self.levels[-1].edges
        sizes = edges.take(node + 1) - edges.take(node)
        point = np.arange(sizes.sum()) + (edges.take(node + 1) - sizes.cumsum()).repeat(sizes)
        place = place.repeat(sizes)
        distances = self._measure(_columns(places, place), _columns(self.x, point))
        near = np.flatnonzero(distances <= reach.take(place))
        return self._first(place.take(near), distances.take(near), self.rows[point.take(near)], n)

    def _first(self, place: Ints, distances: Floats, rows: Ints, n: int) -> Ints:
        """Each place's first k candidates, by distance and then by row. `place` is ascending."""
        # One sort of a combined key is several times as fast as np.lexsort.
        values, rank = np.unique(distances, return_inverse=True)
        base = rows.max() + 1
        keys = np.sort((place * len(values) + rank) * base + rows)
        starts = np.searchsorted(place, np.arange(n))
        return np.sort(keys[starts[:, np.newaxis] + np.arange(self.k)] % base, axis=1)

    def _measure(self, a: Iterable[Floats], b: Iterable[Floats]) -> Floats:
        return powered_distances(a, b, self.spread, self.p)


def _columns(x: Floats, which: Ints) -> list[Floats]:
    """x[:, which], a feature at a time, which is quicker."""
    return [feature.take(which) for feature in x]


def _without_spare_copies(x: Floats, k: int) -> Ints:
    """The rows that can be neighbours: of the points in one spot, only the first k."""
    first = np.sort(x[0])
    if not (first[k:] == first[:-k]).any():
        return np.arange(len(first))
    rows = np.lexsort(x)
    spare = (x[:, rows[k:]] == x[:, rows[:-k]]).all(axis=0)
    return np.delete(rows, k + np.flatnonzero(spare))

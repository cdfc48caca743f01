"""Finished trees in flat arrays, so that one numpy call takes a step in all of them."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ...base.arrays import Floats, Ints
from ..tree import Tree

_LEVELS_AT_ONCE = 4  # between two checks for the places that have reached their leaves


@dataclass(frozen=True, eq=False)
class Trees:
    """t trees among N nodes. A leaf asks "≤ ∞?" and is its own left child.

    roots      (t,)
    feature    (N,)
    threshold  (N,)
    left       (N,) the child where feature ≤ threshold; the other is the next node
    value      (N, K) what a leaf answers
    depth      no tree is deeper
    """

    roots: Ints
    feature: Ints
    threshold: Floats
    left: Ints
    value: Floats
    depth: int

    @classmethod
    def of(cls, tree: Tree) -> Self:
        forks = tree.history.forks(tree.step)
        rows = tree.history.rows[: len(forks)]
        return cls(
            np.zeros(1, dtype=np.intp),
            rows["feature"].astype(np.intp),
            np.where(forks, rows["threshold"], np.inf),
            np.where(forks, rows["left"], np.arange(len(forks))),
            rows["value"].copy(),
            tree.depth,
        )

    def __len__(self) -> int:
        return len(self.roots)

    def __getitem__(self, which: slice) -> Self:
        return replace(self, roots=self.roots[which])

    def leaves(self, x: Floats) -> Ints:
        """(t, n) the leaf that each of the (n, d) places reaches in each tree."""
        cells, ids = np.ravel(x), self.roots.repeat(len(x))
        at, moving = ids, np.arange(len(ids))
        row_starts = moving % max(len(x), 1) * x.shape[1]
        for level in range(0, self.depth, _LEVELS_AT_ONCE):
            if level:
                going = np.flatnonzero(self.left.take(at) != at)
                at, moving, row_starts = at.take(going), moving.take(going), row_starts.take(going)
            for _ in range(min(_LEVELS_AT_ONCE, self.depth - level) if len(at) else 0):
                no = cells.take(row_starts + self.feature.take(at)) > self.threshold.take(at)
                at = self.left.take(at) + no
            ids[moving] = at
        return ids.reshape(len(self), len(x))

    def answers(self, x: Floats) -> Floats:
        """(t, K, n) each tree's value at each place."""
        return self.value.take(self.leaves(x), axis=0).transpose(0, 2, 1)

    def leaf_means(self, x: Floats, y: Floats, leaves: Ints) -> Floats:
        """For one tree: the mean y of the (n, d) points in each of these leaves, none empty."""
        ids, which = np.unique(self.leaves(x), return_inverse=True)
        means = np.bincount(which.ravel(), y) / np.bincount(which.ravel())
        return np.asarray(means[ids.searchsorted(leaves)])

    def leaf_counts(self) -> Ints:
        """(t,)"""
        at, owners = self.roots, np.arange(len(self))
        counts = np.ones(len(self), dtype=np.intp)
        while len(at):
            forks = self.left.take(at) != at
            left, owners = self.left.take(at[forks]), owners[forks]
            counts += np.bincount(owners, minlength=len(self))
            at, owners = np.concatenate([left, left + 1]), np.concatenate([owners, owners])
        return counts

    def boxes(self, features: int) -> tuple[Ints, Floats, Floats]:
        """The (l,) leaves, and the (l, d) corners of their boxes low < x ≤ high."""
        at, low = self.roots, np.full((len(self), features), -np.inf)
        high, found = -low, []
        while True:
            leaf = self.left.take(at) == at
            found.append((at[leaf], low[leaf], high[leaf]))
            if leaf.all():
                leaves, lows, highs = map(np.concatenate, zip(*found, strict=True))
                return leaves, lows, highs
            at, low, high = at[~leaf], low[~leaf], high[~leaf]
            cut = self.feature.take(at)[:, np.newaxis] == np.arange(features)
            threshold, left = self.threshold.take(at)[:, np.newaxis], self.left.take(at)
            at = np.concatenate([left, left + 1])
            low = np.concatenate([low, np.where(cut, threshold, low)])
            high = np.concatenate([np.where(cut, threshold, high), high])

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """(K, n) the sum of the trees at every (x, y) of two rising axes, row after row.

        Each leaf's value is added and taken off at the corners of its rectangle. Running sums down
        and across then fill all the rectangles at once.
        """
        leaves, low, high = self.boxes(2)
        shape = len(ys) + 1, len(xs) + 1
        first, last = (xs.searchsorted(each[:, 0], "right") for each in (low, high))
        bottom, top = (ys.searchsorted(each[:, 1], "right") * shape[1] for each in (low, high))
        corners = np.concatenate([bottom + first, top + last, bottom + last, top + first])
        values = self.value.take(leaves, axis=0).T
        signed = np.concatenate([values, values, -values, -values], axis=1)
        field = np.array(
            [np.bincount(corners, each, shape[0] * shape[1]) for each in signed], float
        )
        filled = field.reshape(-1, *shape).cumsum(axis=1).cumsum(axis=2)
        return filled[:, :-1, :-1].reshape(len(values), -1)


class TreeStore:
    """Trees that can be added to in amortised constant time. Those handed out never change."""

    def __init__(self, outputs: int) -> None:
        none = np.zeros(0, dtype=np.intp)
        self._arrays: list[Any] = [none, np.zeros(0), none, np.zeros((0, outputs))]
        self._roots: list[int] = []
        self._leaves = [0]  # of the first so many trees, as far as anyone has asked
        self.nodes = self.depth = 0

    def __len__(self) -> int:
        return len(self._roots)

    def leaves(self, count: int) -> int:
        """Of the first `count` trees together."""
        if count >= len(known := self._leaves):
            more = self[len(known) - 1 : count].leaf_counts().cumsum() + known[-1]
            self._leaves = known = known + more.tolist()
        return known[count]

    def add(self, trees: Trees) -> None:
        old, new = self.nodes, self.nodes + len(trees.left)
        if new > len(self._arrays[0]):
            self._arrays = [np.resize(each, (2 * new, *each.shape[1:])) for each in self._arrays]
        added = trees.feature, trees.threshold, trees.left + old, trees.value
        for array, part in zip(self._arrays, added, strict=True):
            array[old:new] = part
        self._roots += (trees.roots + old).tolist()
        self.nodes, self.depth = new, max(self.depth, trees.depth)

    def __getitem__(self, which: slice) -> Trees:
        feature, threshold, left, value = self._arrays
        roots = np.array(self._roots[which], dtype=np.intp)
        return Trees(roots, feature, threshold, left, value, self.depth)

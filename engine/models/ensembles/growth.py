"""Grows an ensemble's trees with the code of a single tree.

`tree.fit_tree` can grow any member. Two shortcuts give the same trees without the history that a
single tree keeps: a forest's trees share the levels of `tree.fast`, and a small tree calls
`cart.best_split` directly.
"""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Ints, Mask
from ...base.work import Work
from ...data.points import Points
from ..tree import Cart, TreeSettings, fit_tree
from ..tree.cart import best_split
from ..tree.fast import BATCH, TreeLevel
from ..tree.growth import LARGE
from ..tree.stopping import too_small
from ..tree.training_set import IMPURITIES, TrainingSet
from .trees import Trees

_SHALLOW = 4  # so that a tree is grown well within one slice


@dataclass(frozen=True, eq=False)
class TreeTask:
    """All that decides one member: a sample, residuals or weighted points."""

    points: Points
    settings: TreeSettings
    seed: int
    weights: Floats | None = None

    @property
    def criterion(self) -> str:
        return self.settings.impurity if self.points.classes else "mse"

    def trainer(self) -> Cart:
        """Grows the same tree with its whole history, for the Tree and Splits panels."""
        return Cart(self.points, self.settings, self.seed, self.weights)


def tree_seed(seed: int, index: int) -> int:
    """The seed of an ensemble's tree: another for each tree and each seed of the scene."""
    return seed << 16 | index


def grow_one(task: TreeTask) -> Work[Trees]:
    points, settings = task.points, task.settings
    shallow = (settings.max_depth or np.inf) <= _SHALLOW and settings.max_features is None
    if shallow and _local(settings) and points.x.size <= LARGE:
        return _small_tree(task)
    work = fit_tree(points.x, points.targets, task.criterion, settings, task.weights, task.seed)
    return Trees.of((yield from work))


def batch_size(points: Points, settings: TreeSettings) -> int:
    """How many trees `grow_together` should be given at once."""
    return max(BATCH // max(points.x.size, 1), 1) if _local(settings) else 1


def grow_together(
    points: Points, samples: Ints, settings: TreeSettings, seeds: list[int]
) -> Work[Trees]:
    """A tree for each row of the (t, m) `samples`. All their nodes of one depth are one level."""
    drawn = points.take(samples.ravel())
    task = TreeTask(drawn, settings, seeds[0])
    if not _local(settings):
        return (yield from grow_one(task))
    targets = drawn.targets > 0 if drawn.classes and drawn.soft is None else drawn.targets
    data = TrainingSet(np.ascontiguousarray(drawn.x.T), targets, task.criterion)
    (count, size), order = samples.shape, np.empty(data.x.shape, dtype=np.intp)
    starts = size * np.arange(count)[:, np.newaxis]
    for rising, values in zip(order, data.x, strict=True):
        rising[:] = (values.reshape(count, size).argsort(axis=1) + starts).ravel()
        yield
    sizes, paths, depths = np.full(count, size), np.ones(count, object), np.zeros(count, np.intp)
    tied = np.ones(len(order), dtype=np.bool_)
    level = TreeLevel(data, settings, np.array(seeds), order, sizes, paths, depths, tied)

    # A level lists all left children and then all right ones, but siblings get neighbouring ids.
    ids, made, levels = np.arange(count), count, []
    while True:
        yield from level.search()
        rows, forks, left = level.rows, level.rows["stop"] == 0, ids.copy()
        left[forks] = children = made + 2 * np.arange(forks.sum())
        threshold = np.where(forks, rows["threshold"], np.inf)
        levels.append((ids, rows["feature"].astype(np.intp), threshold, left, rows["value"]))
        if not len(children):
            break
        level = yield from level.children()
        level.seed = np.tile(level.seed[forks], 2)
        ids, made = np.concatenate([children, children + 1]), made + 2 * len(children)
    ids, *columns = map(np.concatenate, zip(*levels, strict=True))
    by_id = ids.argsort()
    feature, threshold, left, value = (column[by_id] for column in columns)
    return Trees(np.arange(count), feature, threshold, left, value, len(levels) - 1)


def _local(settings: TreeSettings) -> bool:
    """Whether every limit can be judged in a node, without the rest of its tree."""
    whole = settings.max_leaf_nodes or settings.min_weight_fraction_leaf or settings.ccp_alpha
    return not whole and settings.prune_p is None


def _small_tree(task: TreeTask) -> Trees:
    points, settings, impurity = task.points, task.settings, IMPURITIES[task.criterion]
    weights = np.ones(len(points)) if task.weights is None else task.weights
    waiting, nodes = [(points.x.T, points.targets, weights, 0)], []
    for id, (x, y, weights, depth) in enumerate(waiting):
        size, total = len(weights), weights.sum()
        value = y @ weights / total
        if points.classes:  # rounding in the weights must not settle a tie
            value[value >= value.max() * (1 - 1e-12)] = value.max()
        nodes.append((0, np.inf, id, value))
        if depth == settings.max_depth or size < settings.min_samples_split:
            continue
        if np.count_nonzero(value) == 1 if points.classes else y.min() == y.max():
            continue
        allowed: Mask | bool = True
        if settings.min_samples_leaf > 1:
            allowed = ~too_small(np.arange(1, size), size, settings)
        split = best_split(x, y if points.classes else _moments(y[0]), weights, impurity, allowed)
        if split.cost < np.inf:
            nodes[id] = (split.feature, split.threshold, len(waiting), value)
            yes = x[split.feature] <= split.threshold
            for side in yes, ~yes:
                waiting.append((x.compress(side, 1), y.compress(side, 1), weights[side], depth + 1))
    feature, threshold, left, value = map(np.array, zip(*nodes, strict=True))
    return Trees(np.zeros(1, dtype=np.intp), feature, threshold, left, value, waiting[-1][3])


def _moments(y: Floats) -> Floats:
    """(2, m) y and y², standardised, as `cart` reads a regression's targets."""
    y = y - y.sum() / len(y)
    y /= np.abs(y).max()
    y /= np.sqrt(y @ y / len(y))
    return np.array([y, y * y])

"""The stopping rules: which nodes are not searched, and which thresholds are forbidden."""

from enum import StrEnum
from typing import Any

import numpy as np

from ...base.arrays import Floats, Ints, Mask
from .cart import OpenLeaf
from .settings import TreeSettings


class Stop(StrEnum):
    """Why a leaf is not split, or why a threshold is forbidden. The value can be shown as it is."""

    EMPTY = "no points"
    PURE = "pure"
    IDENTICAL = "identical points"
    DEPTH = "depth limit"
    FEW_POINTS = "too few points"
    SMALL_LEAF = "leaves too small"
    LIGHT_LEAF = "leaves too light"
    LEAF_LIMIT = "leaf limit"
    NOT_DRAWN = "feature not drawn"
    PRUNED = "pruned"


STOPS = (None, *Stop)
_PRIME = 2**64 - 59  # a path can have more than 64 bits

# The setting behind each reason that is a limit.
LIMITS = {
    Stop.DEPTH: "max_depth",
    Stop.FEW_POINTS: "min_samples_split",
    Stop.SMALL_LEAF: "min_samples_leaf",
    Stop.LIGHT_LEAF: "min_weight_fraction_leaf",
    Stop.LEAF_LIMIT: "max_leaf_nodes",
    Stop.NOT_DRAWN: "max_features",
}


def node_rules(
    samples: Any, depth: Any, pure: Any, identical: Any, settings: TreeSettings
) -> dict[Stop, Any]:
    """The reasons not to search one node, or each of many. The first that holds counts."""
    return {
        Stop.EMPTY: samples == 0,
        Stop.PURE: pure,
        Stop.IDENTICAL: identical,
        Stop.DEPTH: settings.max_depth is not None and depth >= settings.max_depth,
        Stop.FEW_POINTS: samples < settings.min_samples_split,
    }


def too_small(left: Ints, size: int | Ints, settings: TreeSettings) -> Mask:
    """Whether either side has too few points, when `left` of `size` go left."""
    return np.asarray(np.minimum(left, size - left) < settings.min_samples_leaf)


def too_light(left: Floats, weight: float | Floats, total: float, settings: TreeSettings) -> Mask:
    """Whether either side has too small a share of the `total` weight, beyond rounding."""
    least = settings.min_weight_fraction_leaf * total * (1 - 1e-11)
    return np.asarray(np.minimum(left, weight - left) < least)


def drawn_features(varying: Mask, path: int, most: int, seed: int) -> Mask:
    """(d,) up to `most` of the features that vary in the node at `path`.

    The draw depends on the node's place, not on when it is made, so changing another limit does
    not change it.
    """
    bits = path.bit_length()
    generator = np.random.default_rng([abs(seed), bits - 1, path << -bits % 8])
    shuffled = generator.permutation(len(varying))
    drawn = np.zeros_like(varying)
    drawn[shuffled[varying[shuffled]][:most]] = True
    return drawn


def hashed_features(varying: Mask, paths: Any, most: int, seeds: Any) -> Mask:
    """(d, s) as `drawn_features`, for s nodes of any trees at once: a hash ranks the features."""
    keys = _mixed(_mixed(np.array(seeds, np.uint64, ndmin=1)) + (paths % _PRIME).astype(np.uint64))
    ranks = _mixed(keys + np.arange(len(varying), dtype=np.uint64)[:, np.newaxis])
    ranks[~varying] = 2**64 - 1
    last = min(most, len(varying)) - 1
    return np.asarray(varying & (ranks <= np.partition(ranks, last, axis=0)[last]))


def _mixed(keys: Any) -> Any:
    """The SplitMix64 hash of 64-bit whole numbers."""
    keys = keys + 0x9E3779B97F4A7C15
    keys = (keys ^ keys >> 30) * 0xBF58476D1CE4E5B9
    keys = (keys ^ keys >> 27) * 0x94D049BB133111EB
    return keys ^ keys >> 31


def forbidden_splits(
    leaf: OpenLeaf, row: Any, total: float, settings: TreeSettings, seed: int
) -> tuple[Stop | None, dict[Stop, Mask]]:
    """Why a leaf is not split, or None; and which of its (d, m − 1) splits each limit forbids."""
    size, depth, pure = len(leaf.members), leaf.path.bit_length() - 1, bool(row["pure"])
    identical = not pure and not np.count_nonzero(leaf.x != leaf.x[:, :1])
    rules = node_rules(size, depth, pure, identical, settings)
    stop = next((reason for reason, holds in rules.items() if holds), None)
    limits: dict[Stop, Mask] = {}
    if settings.max_features is not None:
        varying = (leaf.x != leaf.x[:, :1]).any(axis=1)
        if settings.hashed_draws:
            paths = np.array([leaf.path], dtype=object)
            drawn = hashed_features(varying[:, None], paths, settings.max_features, seed)[:, 0]
        else:
            drawn = drawn_features(varying, leaf.path, settings.max_features, seed)
        limits[Stop.NOT_DRAWN] = ~drawn[:, np.newaxis]
    if settings.min_samples_leaf > 1:
        limits[Stop.SMALL_LEAF] = too_small(np.arange(1, size), size, settings)
    if settings.min_weight_fraction_leaf:
        left = leaf.weights.take(leaf.x.argsort(axis=1)).cumsum(axis=1)[:, :-1]
        limits[Stop.LIGHT_LEAF] = too_light(left, row["weight"], total, settings)
    if limits and not stop:
        values = np.sort(leaf.x, axis=1)
        remaining = values[:, :-1] < values[:, 1:]
        for limit, forbidden in limits.items():
            remaining &= ~forbidden
            if not remaining.any():
                return limit, limits
    return stop, limits

"""k nearest neighbours. Nothing is trained: the m training points are the model.

To predict at a place:

1. measure its distance to every training point        `powered_distances`
2. keep the k nearest                                  `nearest`
3. give each of them a weight                          `weights`
4. take the weighted mean of their targets             `average`

A class is a one-hot target, so that the mean is each class's share of the vote.
For many points, `kd_tree` finds the same neighbours without measuring every distance.
"""

from collections.abc import Iterable
from functools import reduce

import numpy as np

from ...base.arrays import Floats, Ints

POWERS = {"euclidean": 2, "manhattan": 1}


def powered_distances(a: Iterable[Floats], b: Iterable[Floats], spread: Floats, p: int) -> Floats:
    """Σⱼ |(aⱼ − bⱼ) / spreadⱼ|ᵖ, the distance to the power p. It ranks points as the distance does.

    `a` and `b` hold one array for each feature j. Places of shape (n, 1) against points of shape
    (m,) give (n, m). Dividing by a feature's deviation standardises it, since its mean cancels.
    """
    size = np.square if p == 2 else np.abs
    terms = (size((aj - bj) / s) for aj, bj, s in zip(a, b, spread, strict=True))
    return np.asarray(reduce(np.add, terms))


def nearest(distances: Floats, k: int) -> Ints:
    """(n, k) the rows of each place's k nearest points, in row order, from (n, m) distances.

    They lie in the smallest circle about the place that holds k points. If its edge has more
    points than there is room for, the earlier rows are taken.
    """
    n, m = distances.shape
    radius = np.partition(distances, k - 1, axis=1)[:, [k - 1]]
    taken = distances <= radius
    if np.count_nonzero(taken) > n * k:
        inside, on_edge = distances < radius, distances == radius
        room = k - inside.sum(axis=1, keepdims=True)
        taken = inside | (on_edge & (on_edge.cumsum(axis=1) <= room))
    return np.asarray(np.flatnonzero(taken).reshape(n, k) % m)


def weights(distances: Floats) -> Floats:
    """(n, k) weights in proportion to 1 / distance, with 1 for the nearest neighbour.

    If any neighbours are at distance zero, they take the whole vote.
    """
    least = distances.min(axis=1, keepdims=True)
    w = np.ones_like(distances)
    np.divide(least, distances, out=w, where=distances > least)
    return w


def average(targets: Floats, w: Floats) -> Floats:
    """(K, n) outputs y = Σᵢ wᵢ dᵢ / Σᵢ wᵢ, from the neighbours' (K, n, k) targets d."""
    return np.asarray(np.einsum("cnk,nk->cn", targets, w) / np.einsum("nk->n", w))


def winner(outputs: Floats) -> Ints:
    """(n,) the class with the largest share. A tied vote goes to the first class."""
    return np.asarray(outputs.argmax(axis=0))

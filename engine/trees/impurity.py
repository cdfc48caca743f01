"""How mixed a node is, G, and how much a split gains: G − J, with J = (W_l G_l + W_r G_r) / W.

W is a weight of points: their number, unless the classes are balanced. The class axis is first.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints, Mask

NAMES = {"gini": "Gini", "entropy": "entropy", "mse": "MSE"}

# Squares of huge targets are capped here, which leaves room to add them up.
CEILING = 1e300
EPSILON = float(np.finfo(np.float64).eps)


def gini(shares: Sequence[float]) -> float:
    """1 − Σ p² of the K class shares, as Σ p (1 − p), which rounding cannot make negative."""
    return sum([p * (1 - p) for p in shares])


def entropy(shares: Sequence[float]) -> float:
    """−Σ p log₂ p of the K class shares, in bits."""
    return sum([-p * math.log2(p) for p in shares if p], 0.0)


def squared_gain(
    left: Floats | Ints, total: Floats | Ints, left_weight: Floats, weight: float
) -> Floats:
    """The gain in MSE, and in Gini, which is the MSE of one-hot labels.

    With S the weighted sum of the targets, it is Σₖ (S_l − W_l S/W)² / (W_l W_r).

    left         (K, f, t) S_l at t thresholds of f features
    total        (K, f, 1) S
    left_weight  (f, t) or (t,) W_l
    """
    excess = left_weight * (total / weight)
    excess -= left
    gain: Floats = np.einsum("kft,kft->ft", excess, excess)
    gain /= left_weight * (weight - left_weight)
    return gain


def entropy_gain(left: Floats, total: Floats, left_weight: Floats, weight: float) -> Floats:
    """The gain in entropy, from W G = W log₂ W − Σₖ S log₂ S. Shapes as in `squared_gain`."""

    def weighted_entropy(sums: Floats, weights: Floats) -> Floats:
        return np.asarray(_x_log_x(weights) - _x_log_x(sums).sum(axis=0))

    before = weighted_entropy(total, np.array([weight]))
    after = weighted_entropy(left, left_weight)
    after += weighted_entropy(total - left, weight - left_weight)
    return (before - after) / weight


def two_class_gini_gain(in_class: Mask) -> Floats:
    """(f, m − 1) for two classes of plain labels, where Gini is twice the MSE of either class.

    in_class  (f, m) which points are of one of the classes, in each feature's order
    """
    size = in_class.shape[1]
    sums, left = in_class.cumsum(axis=1, dtype=np.int32), np.arange(1.0, size)
    gain: Floats = left * (sums[:, -1:] / size)  # as in `squared_gain`, and in place
    gain -= sums[:, :-1]
    gain *= gain
    gain /= left * left[::-1]
    gain *= 2
    return gain


def counted_gain(labels: NDArray[np.uint8], counts: Sequence[int], criterion: str) -> Floats:
    """(f, m − 1) either gain for plain labels of weight one, in a time that does not grow with K.

    Both impurities depend on a side's class counts c only through Σₖ φ(cₖ), with φ(c) = c² or
    c log₂ c. As the threshold passes a point, just one count changes on each side, so only the
    change of that one term is added up.

    labels  (f, m) the points' classes, in each feature's order
    counts  the K class counts
    """
    size = labels.shape[1]
    n = np.arange(size + 1.0)
    phi = n * n if criterion == "gini" else _x_log_x(n)
    rise = phi[1:] - phi[:-1]
    # Class by class: the i-th of its c points takes the left count from i and the right from c − i.
    joining = np.concatenate([rise[:count] for count in counts])
    leaving = np.concatenate([rise[:count][::-1] for count in counts])
    changes = np.empty((2, *labels.shape))
    for row, by_class in enumerate(labels.argsort(axis=1, kind="stable")):
        changes[0, row][by_class] = joining
        changes[1, row][by_class] = leaving
    sums = changes.cumsum(axis=2, out=changes)
    whole = sums[1, 0, -1]
    left, right = sums[0, :, :-1], whole - sums[1, :, :-1]

    on_left, on_right = slice(1, size), slice(size - 1, 0, -1)
    if criterion == "gini":  # m G = m − Σ c² / m
        left /= n[on_left]
        right /= n[on_right]
        whole /= size
    else:  # m G = φ(m) − Σ φ(c)
        left -= phi[on_left]
        right -= phi[on_right]
        whole -= phi[size]
    right += left
    right -= whole
    right /= size
    return np.asarray(right)


def _x_log_x(x: Floats) -> Floats:
    """x log₂ x, which is 0 at 0."""
    result: Floats = np.maximum(x, 1e-300)
    np.log2(result, out=result)
    result *= x
    return result

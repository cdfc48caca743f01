"""How mixed a node is, G, and how much a split gains: G − J, with J = (W_l G_l + W_r G_r) / W.

W is a weight of points: their number, unless the classes are balanced. The class axis is first.
"""

import numpy as np

from ..arrays import Floats

NAMES = {"gini": "Gini", "entropy": "entropy", "mse": "MSE"}

# Squares of huge targets are capped here, which leaves room to add them up.
CEILING = 1e300
EPSILON = float(np.finfo(np.float64).eps)


def gini(shares: Floats) -> float:
    """1 − Σ p² of the (K,) class shares."""
    return float(shares @ (1 - shares))


def entropy(shares: Floats) -> float:
    """−Σ p log₂ p of the (K,) class shares, in bits."""
    return 0.0 - float(_x_log_x(shares).sum())


def squared_gain(left: Floats, total: Floats, left_weight: Floats, weight: float) -> Floats:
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


def _x_log_x(x: Floats) -> Floats:
    """x log₂ x, which is 0 at 0."""
    result: Floats = np.maximum(x, 1e-300)
    np.log2(result, out=result)
    result *= x
    return result

"""Pearson's χ² test: could chance alone have shared the classes out so unevenly?"""

import math

import numpy as np

from ..arrays import Floats


def p_value(table: Floats) -> float:
    """Of a (2, K) table of counts, with χ² = Σ (observed − expected)² / expected.

    Absent classes are left out and there is no continuity correction. A table with an empty row
    or a single class shows nothing: p = 1.
    """
    observed = table[:, table.sum(axis=0) > 0]
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0) / max(observed.sum(), 1e-300))
    if observed.shape[1] < 2 or not expected.all():
        return 1.0
    return tail(float(((observed - expected) ** 2 / expected).sum()), observed.shape[1] - 1)


def tail(statistic: float, freedom: int) -> float:
    """P(χ² > statistic) with that many degrees of freedom.

    It is the incomplete gamma function Q(freedom/2, h) at h = statistic/2, built up from
    Q(0, h) = 0 or Q(½, h) = erfc √h by Q(a + 1, h) = Q(a, h) + hᵃ e⁻ʰ / Γ(a + 1).
    """
    h = statistic / 2
    if h <= 0:
        return 1.0
    odd = freedom % 2
    q = math.erfc(math.sqrt(h)) if odd else 0.0
    for twice_a in range(odd, freedom, 2):
        a = twice_a / 2
        q += math.exp(a * math.log(h) - h - math.lgamma(a + 1))
    return min(q, 1.0)

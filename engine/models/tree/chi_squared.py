"""Pearson's χ² test: could chance alone have shared the classes out so unevenly?"""

import math

from ...base.arrays import Floats


def p_value(table: Floats) -> float:
    """Of a (2, K) table of counts, with χ² = Σ (observed − expected)² / expected.

    Absent classes are left out and there is no continuity correction. A table with an empty row
    or a single class shows nothing: p = 1.
    """
    columns = [column for column in zip(*table.tolist(), strict=True) if sum(column) > 0]
    left, right = sum(a for a, _ in columns), sum(b for _, b in columns)
    if len(columns) < 2 or not left or not right:
        return 1.0
    # With two rows, a class's two terms add up to this.
    statistic = sum((a * right - b * left) ** 2 / (a + b) for a, b in columns) / (left * right)
    return tail(statistic, len(columns) - 1)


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

"""Round numbers for axes."""

import math
from collections.abc import Sequence
from functools import lru_cache

from engine.base.sentence import number

Ticks = Sequence[tuple[float, str]]  # values, each with its label


def ticks(low: float, high: float, most: float, whole: bool = False) -> list[tuple[float, str]]:
    """At most about `most` round values between low and high, each with its text."""
    span = high - low
    if not 0 < span < math.inf:
        return []
    least = max(span / max(most, 1.5), 1 if whole else 1e-300)
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * 0.999)
    largest = max(abs(low), abs(high), step)
    digits = min(15, math.floor(math.log10(largest)) - math.floor(math.log10(step) + 1e-9) + 1)
    indexes = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return list(_labelled(indexes, step, max(digits, 1)))


@lru_cache(maxsize=64)
def _labelled(indexes: range, step: float, digits: int) -> tuple[tuple[float, str], ...]:
    return tuple((index * step, number(index * step, digits)) for index in indexes)

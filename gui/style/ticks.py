"""Round numbers for axes."""

import math
from collections.abc import Sequence
from functools import lru_cache

from engine.base.sentence import number

Ticks = Sequence[tuple[float, str]]  # values, each with its label


def ticks(low: float, high: float, most: float, whole: bool = False) -> list[tuple[float, str]]:
    """At most about `most` round values between low and high, each with its text.

    One value alone gives no scale, so there are two at least, if `whole` allows it.
    """
    span = high - low
    if not 0 < span < math.inf:
        return []
    least = max(span / max(most, 1.5), 1 if whole else 1e-300)
    power = 10.0 ** math.floor(math.log10(least))
    steps = [power * each for each in (0.2, 0.5, 1, 2, 5, 10) if power * each >= whole]
    step = next(each for each in steps if each >= least * 0.999)
    finer = (each for each in reversed(steps) if each <= step)
    step = next((each for each in finer if len(_indexes(low, high, each)[:2]) == 2), step)
    largest = max(abs(low), abs(high), step)
    digits = min(15, math.floor(math.log10(largest)) - math.floor(math.log10(step) + 1e-9) + 1)
    return list(_labelled(_indexes(low, high, step), step, max(digits, 1)))


def _indexes(low: float, high: float, step: float) -> range:
    return range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)


@lru_cache(maxsize=64)
def _labelled(indexes: range, step: float, digits: int) -> tuple[tuple[float, str], ...]:
    return tuple((index * step, number(index * step, digits)) for index in indexes)

"""How large a number may grow, and how much work is done between two yields."""

import math
from collections.abc import Iterator
from typing import TypeVar

import numpy as np

from ...base.arrays import Floats
from ...base.sentence import number
from ...base.work import Work
from ...data.points import Points
from .settings import GradientSettings

T = TypeVar("T")

HUGE = 1e150  # the largest term or score: its square can still be summed over a million points
LARGEST = 1e300  # the largest weight, loss or cost

_NUMBERS_AT_ONCE = 200_000  # a millisecond or two of array arithmetic


def bounded(values: Floats, limit: float = LARGEST) -> Floats:
    """Values held within ±limit. A NaN, which only ∞ − ∞ or 0 · ∞ can have made, becomes 0."""
    if not values.size or (-limit <= values.min() and values.max() <= limit):
        return values
    return np.clip(np.nan_to_num(values), -limit, limit)


def slices(count: int, numbers_each: int) -> Iterator[slice]:
    """Cut `count` items into slices that each take a millisecond or two."""
    size = max(1, _NUMBERS_AT_ONCE // max(1, numbers_each))
    return (slice(first, first + size) for first in range(0, count, size))


def without_warnings(work: Work[T]) -> Work[T]:
    """Silence overflow within each slice of the work, but not in whatever runs between them."""
    while True:
        with np.errstate(all="ignore"):
            try:
                next(work)
            except StopIteration as done:
                result: T = done.value
                return result
        yield


def target_refusal(points: Points, settings: GradientSettings) -> str:
    """Why the loss would overflow or vanish at these targets, or ""."""
    size = 0.0 if points.classes else float(np.abs(points.targets).max(initial=0))
    limit = 280 // (settings.loss_order if settings.loss == "high-order" else 2)
    if not size or abs(math.log10(size)) <= limit:
        return ""
    return (
        f"This loss needs a largest target between 1e-{limit} and 1e{limit} in size, not "
        f"{number(size, 2)}. Give the target in other units."
    )

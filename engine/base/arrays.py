"""Names for the kinds of array that the engine passes around."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]

_Array = TypeVar("_Array", bound=NDArray[Any])


def frozen(array: _Array) -> _Array:
    """Make an array read-only, so that values may share it and caches may trust its identity."""
    array.flags.writeable = False
    return array


# For code that runs at every step. On a small array, converting a Python number takes numpy as long
# as the arithmetic does.
ZERO: Floats = frozen(np.array(0.0))
ONE: Floats = frozen(np.array(1.0))


def plain_counts(counts: Floats) -> list[float]:
    """Whole numbers, except where soft labels count by their shares."""
    return [int(count) if count.is_integer() else count for count in counts.tolist()]

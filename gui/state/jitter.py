"""Spreads the points of a text axis over their bands. It is for display only."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import Floats
from engine.data.dataset import Dataset

_WIDTH = 0.72  # of a band
_STEPS = np.array([0.7548776662, 0.5698402910])  # whose multiples fill a square evenly
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@lru_cache(maxsize=2)
def jitter(data: Dataset, columns: tuple[int, ...]) -> Floats:
    """(n, 2) offsets across and up, for a picture of these columns.

    They come from a row's other cells, so that moving or removing a point leaves the rest still.
    """
    factors = np.random.default_rng(0).integers(2**64, size=len(data.columns), dtype=np.uint64)
    factors[list(columns)] = 0
    bits: NDArray[np.uint64] = data.table.view(np.uint64)
    label: NDArray[np.uint64] = data.y.view(np.uint64)
    keys = np.asarray(
        (bits ^ (bits >> np.uint64(32))) @ factors + (label ^ (label >> np.uint64(32))) * _MIXER,
        np.uint64,
    )
    keys = np.asarray((keys ^ (keys >> np.uint64(32))).take(data.rows) * _MIXER, np.uint64)
    order = np.argsort(keys, kind="stable")
    repeats = np.empty(len(keys))  # how many earlier points have the same cells
    repeats[order] = np.arange(len(keys)) - keys[order].searchsorted(keys[order])
    starts = np.column_stack([keys >> np.uint64(48), keys >> np.uint64(32)]) % 2**16 / 2**16
    return np.asarray(((starts + np.outer(repeats, _STEPS)) % 1 - 0.5) * _WIDTH)

"""Layers that are kept from one pass to the next, as making their arrays is slow."""

from functools import lru_cache
from threading import get_ident

import numpy as np

from ...base.arrays import Floats
from .backpropagation import DenseLayer, count_weights, make_layers


def reused_layers(w: Floats, sizes: tuple[int, ...], n: int) -> tuple[list[DenseLayer], Floats]:
    """Layers with the weights w for n points, and the vector of their gradients.

    This thread's next call may write over them, so copy what must last.
    """
    weights, layers, gradient = _kept(sizes, n, get_ident())
    weights[...] = w
    return layers, gradient


@lru_cache(maxsize=8)
def _kept(sizes: tuple[int, ...], n: int, thread: int) -> tuple[Floats, list[DenseLayer], Floats]:
    w, gradient = np.zeros((2, count_weights(sizes)))
    return w, make_layers(w, gradient, sizes, n), gradient

"""Kernels: the dot product of two points after a lift, worked out without lifting them."""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats

_FARTHEST = 200.0  # e⁻²⁰⁰ is as good as 0, and smaller numbers make the arithmetic slow


@dataclass(frozen=True)
class Kernel:
    """`linear` is x·x′, `poly` (γ x·x′ + 1)^degree, and `rbf` exp(−γ‖x − x′‖²)."""

    name: str
    gamma: float = 1.0
    degree: int = 1

    def __call__(self, x: Floats, others: Floats) -> Floats:
        """(n, s) between the (n, d) and the (s, d) points."""
        values: Floats = x @ others.T
        if self.name == "rbf":
            values *= 2 * self.gamma
            values -= self.gamma * np.vecdot(x, x)[:, np.newaxis]
            values -= self.gamma * np.vecdot(others, others)
            return np.exp(values.clip(-_FARTHEST, 0, out=values), out=values)
        return self._from_products(values)

    def diagonal(self, x: Floats) -> Floats:
        """(n,) between each point and itself."""
        return np.ones(len(x)) if self.name == "rbf" else self._from_products(np.vecdot(x, x))

    def _from_products(self, products: Floats) -> Floats:
        if self.name == "linear":
            return products
        power = base = self.gamma * products + 1
        for _ in range(self.degree - 1):  # many times as fast as **
            power = power * base
        return power

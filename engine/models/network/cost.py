"""A network's cost and its gradient on the training points, by one pass forward and one back."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...base.arrays import ZERO, Floats, Ints
from ..descent.limits import slices
from .backpropagation import backward, forward
from .model import Architecture
from .reuse import reused_layers


@dataclass(frozen=True, eq=False)
class NetworkCost:
    """J(w) on m points: (d, m) scaled inputs, (rows, m) targets and (m,) shares of the mean.

    decay  λ/m for each weight and 0 for each bias; None without a penalty
    """

    architecture: Architecture
    inputs: Floats
    targets: Floats
    shares: Floats
    decay: Floats | None

    @cached_property
    def _blocks(self) -> list[tuple[int, Floats, Floats, Floats]]:
        """(n, x, d, shares) of as many points as fit the processor's cache."""
        parts = slices(max(len(self.shares), 1), 4 * max(self.architecture.sizes))
        x, d, shares = self.inputs, self.targets, self.shares
        return [(len(shares[p]), x[:, p], d[:, p], shares[np.newaxis, p]) for p in parts]

    def at(self, w: Floats) -> tuple[float, Floats]:
        """J = mean loss + λ/(2m) Σ w², and ∇J.

        The weights of a neuron that is off count as zero, and do not move.
        """
        own, cost, uphill = self.architecture, 0.0, ZERO
        if own.off:
            w = w * own.in_use
        if self.decay is not None:
            uphill = self.decay * w
            cost = float(uphill.dot(w)) / 2
        for n, x, d, shares in self._blocks:
            layers, gradient = reused_layers(w, own.sizes, n)
            losses, slopes = own.criterion.losses_and_slopes(forward(layers, own.activation, x), d)
            backward(layers, own.activation, slopes * shares)
            cost += sum(losses.dot(shares[0]).tolist())
            uphill = gradient.copy() if uphill is ZERO else uphill + gradient
        return cost, uphill * own.in_use if own.off else uphill

    def step(self, w: Floats, uphill: Floats, rate: float) -> tuple[Floats, float, Floats]:
        """w ← w − α∇J, with J and ∇J there."""
        w = w - rate * uphill
        cost, gradient = self.at(w)
        return w, cost, gradient

    def sample(self, which: Ints) -> "NetworkCost":
        """The cost as estimated from some of the points."""
        shares = self.shares[which] * (len(self.shares) / len(which))
        return replace(
            self, inputs=self.inputs[:, which], targets=self.targets[:, which], shares=shares
        )

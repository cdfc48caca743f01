"""A known process: one or more Gaussians for each class, in one or two features."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from ..base.arrays import Floats
from .dataset import Dataset, default_classes


@dataclass(frozen=True)
class GaussianCluster:
    """One Gaussian of the class `label`. Its share of all points is in proportion to `weight`.

    spread  the standard deviation along each of its own axes
    tilt    the angle from the first feature to its first axis, in degrees, anticlockwise
    """

    label: int
    mean: tuple[float, ...]
    spread: tuple[float, ...] = (1.0, 1.0)
    tilt: float = 0.0
    weight: float = 1.0

    @property
    def rotation(self) -> Floats:
        """(d, d) R, whose columns are its own axes."""
        if len(self.mean) == 1:
            return np.eye(1)
        cos, sin = math.cos(math.radians(self.tilt)), math.sin(math.radians(self.tilt))
        return np.array([[cos, -sin], [sin, cos]])

    @property
    def factor(self) -> Floats:
        """(d, d) A = R · diag(spread). For standard normal z, mean + A z has this Gaussian."""
        return np.asarray(self.rotation * self.spread)

    @property
    def covariance(self) -> Floats:
        """(d, d) Σ = A Aᵀ."""
        return self.factor @ self.factor.T

    def on_axes(self, axes: tuple[int, ...]) -> "GaussianCluster":
        """As seen on some of its features, in the given order."""
        mean = tuple(self.mean[axis] for axis in axes)
        if len(axes) == 1:
            deviation = math.sqrt(self.covariance[axes[0], axes[0]])
            return replace(self, mean=mean, spread=(deviation,), tilt=0.0)
        return self if axes == (0, 1) else replace(self, mean=mean, tilt=90 - self.tilt)


@dataclass(frozen=True)
class Mixture:
    """A class's prior is the sum of the shares of its Gaussians."""

    gaussians: tuple[GaussianCluster, ...]

    @property
    def classes(self) -> int:
        return 1 + max(each.label for each in self.gaussians)

    @property
    def features(self) -> int:
        return len(self.gaussians[0].mean)

    @property
    def shares(self) -> Floats:
        """(G,) each Gaussian's share of all points."""
        weights = np.array([each.weight for each in self.gaussians])
        return np.asarray(weights / weights.sum())

    @property
    def priors(self) -> Floats:
        """(K,) πₖ."""
        labels = [each.label for each in self.gaussians]
        return np.bincount(labels, self.shares).astype(np.float64)

    @property
    def corners(self) -> Floats:
        """(2G, d) the corners of a box round each Gaussian, two deviations from its mean."""
        means = np.array([each.mean for each in self.gaussians])
        reach = 2 * np.sqrt([each.covariance.diagonal() for each in self.gaussians])
        return np.vstack([means - reach, means + reach])

    def members(self, label: int) -> list[int]:
        """The indexes of one class's Gaussians."""
        return [index for index, each in enumerate(self.gaussians) if each.label == label]

    def scaled(self, noise: float) -> "Mixture":
        """With every spread multiplied by the noise."""
        return Mixture(
            tuple(
                replace(each, spread=tuple(noise * spread for spread in each.spread))
                for each in self.gaussians
            )
        )

    def on_axes(self, axes: tuple[int, ...]) -> "Mixture":
        if axes == tuple(range(self.features)):
            return self
        return Mixture(tuple(each.on_axes(axes) for each in self.gaussians))

    def __call__(self, size: int, noise: float, random: Generator) -> Dataset:
        """Points from the process with its spreads multiplied by the noise."""
        # Exact shares rather than drawn ones, so that 90/10 is 90/10.
        which = np.searchsorted(np.cumsum(self.shares), (np.arange(size) + 0.5) / max(size, 1))
        x = random.standard_normal((size, self.features))
        for index, each in enumerate(self.gaussians):
            x[which == index] = each.mean + noise * x[which == index] @ each.factor.T
        labels = np.array([each.label for each in self.gaussians])[which]
        return Dataset.of(x, labels, default_classes(self.classes))

"""The random processes behind the generated examples.

Each takes a size, a noise and a generator, and gives a data set of training points only. The noise
is always the standard deviation of a Gaussian, in the data's units. It is drawn last and only
scaled, so that changing it moves the same points instead of drawing others.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..base.arrays import Floats, Ints
from .dataset import Dataset, default_classes
from .mixture import GaussianCluster, Mixture

Process = Callable[[int, float, Generator], Dataset]


def ring(classes: int, radius: float) -> Mixture:
    """One cluster a class, evenly round a circle, clockwise from the top."""
    angles = np.pi / 2 - 2 * np.pi * np.arange(classes) / classes
    centres = _polar(radius, angles).tolist()
    return Mixture(tuple(GaussianCluster(label, (x, y)) for label, (x, y) in enumerate(centres)))


def moons(size: int, noise: float, random: Generator) -> Dataset:
    """Two half circles of radius one that interlock."""
    labels, along = _two_class_positions(size, random)
    arc = _polar(1.0, np.pi * along)
    places = np.where(labels[:, np.newaxis] == 0, arc, np.array([1.0, 0.5]) - arc)
    return _with_noise(places, labels, noise, random)


def circles(size: int, noise: float, random: Generator) -> Dataset:
    """The first class inside the unit circle, and the second round it."""
    labels, along = _two_class_positions(size, random)
    return _with_noise(_polar(0.55 + 0.9 * labels, 2 * np.pi * along), labels, noise, random)


def spirals(size: int, noise: float, random: Generator) -> Dataset:
    """Two arms of a turn and a half, half a turn apart."""
    labels, along = _two_class_positions(size, random)
    outward = np.sqrt(0.01 + 0.99 * along)  # spaces the points evenly along an arm
    places = _polar(2.5 * outward, 3 * np.pi * outward + np.pi * labels)
    return _with_noise(places, labels, noise, random)


def chequerboard(size: int, noise: float, random: Generator) -> Dataset:
    """4 × 4 unit squares with equally many points, so that no good cut gains anything at first."""
    row, column = np.divmod(np.arange(size) % 16, 4)
    places = np.column_stack([column, row]) - 2 + random.uniform(0.1, 0.9, (size, 2))
    return _with_noise(places, (row + column) % 2, noise, random)


@dataclass(frozen=True)
class Regression:
    """y = curve(x) + noise, for x from −3 to 3 in each feature.

    curve     from (n, d) places to (n,) values
    outliers  the share of points that are moved far above the curve, all on the right
    """

    curve: Callable[[Floats], Floats]
    features: int = 1
    outliers: float = 0.0

    def __call__(self, size: int, noise: float, random: Generator) -> Dataset:
        x = np.column_stack([6 * _spread(size, random) - 3 for _ in range(self.features)])
        y = self.curve(x)
        right = np.flatnonzero(x[:, 0] > 0.75)
        outlying = random.permutation(right)[: round(self.outliers * size)]
        y[outlying] += random.uniform(4, 6, len(outlying))
        return Dataset.of(x, y + noise * random.standard_normal(size))


def line(x: Floats) -> Floats:
    return 0.5 + 0.8 * x[:, 0]


def falling_line(x: Floats) -> Floats:
    return -0.5 - 0.6 * x[:, 0]


def sine(x: Floats) -> Floats:
    """One whole period."""
    return np.asarray(1.5 * np.sin(np.pi * x[:, 0] / 3))


def parabola(x: Floats) -> Floats:
    return np.asarray(0.5 * x[:, 0] ** 2 + 0.5 * x[:, 0] - 1.5)


def steps(x: Floats) -> Floats:
    return np.array([-1.5, 0.5, 2.0, -0.5])[np.digitize(x[:, 0], [-1.5, 0.0, 1.5])]


def hills(x: Floats) -> Floats:
    """A high hill and a lower one."""
    high = 3 * np.exp(-np.square(x - [1.2, 1.0]).sum(axis=1) / 2.5)
    low = 2 * np.exp(-np.square(x - [-1.4, -1.2]).sum(axis=1) / 2)
    return np.asarray(high + low)


def crossing_lines(size: int, noise: float, random: Generator) -> Dataset:
    """Three points in five on y = x and the others on y = −x, so there is no single true curve."""
    x = np.sort(6 * _spread(size, random) - 3)
    slopes = np.array([1.0, -1.0, 1.0, -1.0, 1.0])[np.arange(size) % 5]
    return Dataset.of(x[:, np.newaxis], slopes * x + noise * random.standard_normal(size))


def _spread(size: int, random: Generator) -> Floats:
    """(size,) numbers from 0 to 1 in random order, one in each equal part: no clumps or gaps."""
    return np.asarray((random.permutation(size) + random.random(size)) / max(size, 1))


def _two_class_positions(size: int, random: Generator) -> tuple[Ints, Floats]:
    """Labels for two equal classes, and how far along its class's shape each point lies."""
    counts = [size - size // 2, size // 2]
    return np.repeat([0, 1], counts), np.concatenate([_spread(count, random) for count in counts])


def _polar(radius: float | Floats, angles: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles)])


def _with_noise(places: Floats, labels: Ints, noise: float, random: Generator) -> Dataset:
    x = places + noise * random.standard_normal(places.shape)
    return Dataset.of(x, labels, default_classes(2))

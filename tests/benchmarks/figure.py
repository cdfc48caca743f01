"""One measured figure, and the data that several benchmarks share."""

from time import perf_counter
from typing import NamedTuple

import numpy as np

from engine.data.dataset import Dataset, default_classes
from engine.training.scene import Scene


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    note: str = ""


def milliseconds(work):
    began = perf_counter()
    work()
    return 1000 * (perf_counter() - began)


def median_of(work, repeats):
    return float(np.median([milliseconds(work) for _ in range(repeats)]))


def moons(size, **settings):
    return Scene.example("moons").changed(**({"size": size, "degree": 3} | settings))


def ring(size, classes, spread=0.5, **settings):
    """Overlapping Gaussian clouds on a circle."""
    labels = np.arange(size) % classes
    angles = 2 * np.pi * labels / classes
    centres = 2 * np.column_stack([np.cos(angles), np.sin(angles)])
    x = centres + np.random.default_rng(0).normal(0, spread, (size, 2))
    return Scene.of(Dataset.of(x, labels, default_classes(classes))).changed(**settings)

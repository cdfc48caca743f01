"""Labelled points: what a model is trained on and judged by."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from ..base.arrays import Floats, Ints, Mask, frozen

MAX_CLASSES = 10
MAX_TARGETS = 10


class Set(IntEnum):
    TRAINING = 0
    VALIDATION = 1
    TEST = 2

    @property
    def label(self) -> str:
        return self.name.lower()


@dataclass(frozen=True, eq=False)
class Points:
    """n points with d features, all finite. The arrays are read-only.

    x        (n, d) features
    y        (n,) the target: a number, or a class's index (for a soft label, its likeliest)
    classes  K, or 0 for regression
    soft     (n, K) label distributions, or None while every label is one class
    vector   (n, M) the targets of a regression that has several. `y` is then the one that is shown.
    """

    x: Floats
    y: Floats
    classes: int
    soft: Floats | None = None
    vector: Floats | None = None

    def __post_init__(self) -> None:
        for array in (self.x, self.y, self.soft, self.vector):
            if array is not None:
                frozen(array)

    def __len__(self) -> int:
        return len(self.y)

    @property
    def outputs(self) -> int:
        """K for classes, and for regression the number of targets."""
        return self.classes or (1 if self.vector is None else self.vector.shape[1])

    @cached_property
    def labels(self) -> Ints:
        """(n,) class indexes."""
        return frozen(self.y.astype(np.intp))

    @cached_property
    def targets(self) -> Floats:
        """(K, n) label distributions d, class axis first; (M, n) values for regression."""
        if self.vector is not None:
            return frozen(np.ascontiguousarray(self.vector.T))
        if not self.classes:
            return self.y[np.newaxis]
        if self.soft is not None:
            return frozen(np.ascontiguousarray(self.soft.T))
        return frozen(np.array(self.labels == np.arange(self.classes)[:, np.newaxis], np.float64))

    @cached_property
    def class_counts(self) -> Floats:
        """(K,) how many points each class has; a soft label counts by its shares."""
        if self.soft is not None:
            return frozen(np.asarray(self.soft.sum(axis=0)))
        return frozen(np.bincount(self.labels, minlength=self.classes).astype(np.float64))

    def balanced_weights(self) -> Floats:
        """(n,) weights with mean one under which every class that is present weighs the same."""
        counts = self.class_counts
        present = counts > 0
        by_class = np.zeros(self.classes)
        by_class[present] = len(self) / (present.sum() * counts[present])
        return by_class @ self.targets

    def take(self, which: Ints | Mask) -> "Points":
        rows = np.flatnonzero(which) if which.dtype == np.bool_ else which
        soft = None if self.soft is None else self.soft.take(rows, axis=0)
        vector = None if self.vector is None else self.vector.take(rows, axis=0)
        return Points(self.x.take(rows, axis=0), self.y.take(rows), self.classes, soft, vector)

    def same_as(self, other: "Points") -> bool:
        if self is other:
            return True
        if self.classes != other.classes or not np.array_equal(self.x, other.x):
            return False
        if all(each is None for each in (self.soft, other.soft, self.vector, other.vector)):
            return np.array_equal(self.y, other.y)
        return np.array_equal(self.targets, other.targets)

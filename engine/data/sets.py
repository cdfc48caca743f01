"""Splitting points into the training, validation and test sets."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Ints
from ..base.errors import InputError
from ..base.settings import Number, Settings, setting
from .points import Set

ALWAYS_TRAIN = 4  # so that the first clicks of a class always move the boundary
_SHARE = Number(0, 0.9, tuple(step / 20 for step in range(11)), share=True)


@dataclass(frozen=True)
class Shares(Settings):
    validation: float = setting(
        0.2,
        "Held out for validation",
        _SHARE,
        "Points that the model never trains on, drawn hollow. They show how it does on new data.",
    )
    test: float = setting(
        0.0,
        "Held out for the test",
        _SHARE,
        "Points that stay hidden until the design is frozen, for one honest final score.",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.validation + self.test > 1:
            raise InputError("The validation and test shares add up to more than all the points.")


def stratified_split(groups: Ints, shares: Shares, seed: int) -> Ints:
    """A stratified split: (n,) sets for points in the given (n,) groups, usually their classes.

    Each group is shuffled; the test set is taken from one end and the validation set from the
    other, so that changing the validation share never changes the test set. Every group keeps at
    least one training point.
    """
    sets = np.full(len(groups), Set.TRAINING, dtype=np.intp)
    sizes = np.bincount(groups)
    spare = np.maximum(sizes - 1, 0)
    tests = np.minimum(_apportion(sizes, shares.test), spare)
    validations = np.minimum(_apportion(sizes, shares.validation), spare - tests)
    for group, size in enumerate(sizes):
        members = np.random.default_rng([seed, group]).permutation(np.flatnonzero(groups == group))
        sets[members[: validations[group]]] = Set.VALIDATION
        sets[members[size - tests[group] :]] = Set.TEST
    return sets


def _apportion(sizes: Ints, share: float) -> Ints:
    """Whole numbers near share × sizes with the right total (largest remainders first)."""
    exact = np.round(sizes * share, 9)
    counts = np.floor(exact).astype(np.intp)
    missing = int(np.floor(exact.sum() + 0.5)) - int(counts.sum())
    counts[np.argsort(counts - exact, kind="stable")[:missing]] += 1
    return counts


def sets_for_new_points(present: Ints, count: int, shares: Shares) -> Ints:
    """Sets for `count` points that join a group whose points are in the (n,) `present` sets.

    A held-out set takes a new point when it is a whole point short of its share.
    """
    sizes = np.bincount(present, minlength=len(Set))
    chosen = np.full(count, Set.TRAINING, dtype=np.intp)
    for index in range(count):
        total = sizes.sum() + 1
        short = np.array([0, shares.validation * total, shares.test * total]) - sizes
        if sizes[Set.TRAINING] >= ALWAYS_TRAIN and short.max() >= 1 - 1e-9:
            chosen[index] = short.argmax()
        sizes[chosen[index]] += 1
    return chosen

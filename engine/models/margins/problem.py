"""The training points as both models see them: scaled, with a row of ±1 for each classifier."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...base.arrays import Floats, Mask
from ...data.points import Points
from ..descent.limits import bounded
from ..descent.scaling import centre_and_spread

LARGEST_INPUT = 1e100  # its square, summed over any number of features, is finite


def signs(points: Points) -> Floats:
    """(rows, n) t. Two classes have one row, with +1 for the second; more have a row each.

    A soft label counts as its likeliest class.
    """
    own = np.arange(points.classes) if points.classes > 2 else np.array([1])
    return np.where(points.labels == own[:, np.newaxis], 1.0, -1.0)


@dataclass(frozen=True, eq=False)
class Inputs:
    """The models work on (x − centre) / spread. `present` marks the classes that have points."""

    centre: Floats
    spread: Floats
    present: Mask

    def of(self, x: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return bounded((x - self.centre) / self.spread, LARGEST_INPUT)


@dataclass(frozen=True, eq=False)
class Problem:
    """`shift` centres unscaled points too, for a model that it does not change but for rounding."""

    points: Points
    scale: bool
    shift: bool = False

    @cached_property
    def inputs(self) -> Inputs:
        x = self.points.x
        centre, spread = np.zeros(x.shape[1]), np.ones(x.shape[1])
        if len(x) and (self.scale or self.shift):
            centre, deviations = centre_and_spread(x)
            spread = deviations if self.scale else spread
        return Inputs(
            centre, spread, np.bincount(self.points.labels, None, self.points.classes) > 0
        )

    @cached_property
    def x(self) -> Floats:
        return self.inputs.of(self.points.x)

    @cached_property
    def t(self) -> Floats:
        return signs(self.points)

    def emptied(self) -> "Problem":
        return Problem(self.points.take(np.arange(0)), self.scale)

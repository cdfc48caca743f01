"""The error on the decided points against the share decided."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats
from .curves import descending_runs, round_between


@dataclass(frozen=True, eq=False)
class CoverageCurve:
    """One corner for each distinct confidence, the highest first; none without points.

    levels    (c,) the level or margin that decides just the points at least this confident
    coverage  (c,) the share decided, rising to one
    error     (c,) the error rate on those points
    """

    levels: Floats
    coverage: Floats
    error: Floats

    def level_for(self, coverage: float) -> float:
        """A level from 0 to 1 that gives the nearest corner, between its two points."""
        corner = int(np.abs(self.coverage - coverage).argmin())
        if corner == len(self.levels) - 1:
            return 0.0
        high, low = np.clip(self.levels[corner : corner + 2], 0, 1).tolist()
        return round_between(low, high)


def error_against_coverage(confidence: Floats, mistakes: Floats) -> CoverageCurve:
    """From each point's (n,) confidence, and the (n,) share of its label that the choice misses."""
    if not len(confidence):
        return CoverageCurve(np.empty(0), np.empty(0), np.empty(0))
    confidence = np.round(confidence, 12)  # the rule cannot tell closer ones apart either
    order, ends = descending_runs(confidence)
    decided = ends + 1.0
    errors = np.cumsum(mistakes[order])[ends]
    return CoverageCurve(confidence[order][ends], decided / len(confidence), errors / decided)

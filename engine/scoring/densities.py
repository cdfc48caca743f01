"""A known process on one feature: its densities, its cuts, and the cost of moving one."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..base.arrays import Floats
from ..data.mixture import Mixture
from .bayes import NARROWEST, BayesRule

_REACH = 6  # deviations, beyond which a Gaussian has a billionth of its points
_HALVINGS = 40


def gaussian_densities(mixture: Mixture, xs: Floats) -> Floats:
    """(G, n) share · N(x; μ, σ²) for each Gaussian."""
    means, spreads = _means_and_spreads(mixture)
    z = np.clip((np.clip(xs, -1e100, 1e100) - means) / spreads, -40, 40)
    shares = mixture.shares[:, np.newaxis]
    return np.asarray(shares * np.exp(-z * z / 2) / (spreads * math.sqrt(2 * math.pi)))


def joint_densities(mixture: Mixture, xs: Floats) -> Floats:
    """(K, n) πₖ p(x | k)."""
    each = gaussian_densities(mixture, xs)
    return np.array([each[mixture.members(label)].sum(axis=0) for label in range(mixture.classes)])


def places_near(mixture: Mixture, count: int) -> Floats:
    """Sorted places, `count` over each Gaussian, so that even a narrow one is not missed."""
    means, spreads = _means_and_spreads(mixture)
    return np.unique(means + spreads * np.linspace(-_REACH, _REACH, count))


@dataclass(frozen=True)
class BayesCut:
    """A place where the Bayes rule's answer changes from the class `left` to the class `right`."""

    place: float
    left: int
    right: int


@lru_cache(maxsize=8)
def bayes_cuts(rule: BayesRule) -> tuple[BayesCut, ...]:
    """From left to right, each found by bisection."""
    xs = places_near(rule.mixture, 601)
    best = rule.predict(xs[:, np.newaxis]).best
    at = np.flatnonzero(np.diff(best))
    low, high = xs[at], xs[at + 1]
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        same = rule.predict(middle[:, np.newaxis]).best == best[at]
        low, high = np.where(same, middle, low), np.where(same, high, middle)
    places = np.round(high, 9) + 0.0
    return tuple(map(BayesCut, places.tolist(), best[at].tolist(), best[at + 1].tolist()))


@dataclass(frozen=True)
class MovedCut:
    """The Bayes rule with the cut nearest to a threshold moved there.

    From `low` to `high`, it then answers `chosen` where the Bayes rule answers `best`.
    """

    low: float
    high: float
    best: int
    chosen: int
    extra_error: float


def moved_cut(rule: BayesRule, threshold: float) -> MovedCut | None:
    """None if the Bayes rule has no cut, as it always gives the same answer."""
    cut = min(bayes_cuts(rule), key=lambda each: abs(each.place - threshold), default=None)
    if cut is None:
        return None
    low, high = sorted((cut.place, threshold))
    best, chosen = (cut.right, cut.left) if threshold > cut.place else (cut.left, cut.right)
    extra = _mass(rule.mixture, best, low, high) - _mass(rule.mixture, chosen, low, high)
    return MovedCut(low, high, best, chosen, max(extra, 0.0))


def _mass(mixture: Mixture, label: int, low: float, high: float) -> float:
    """∫ πₖ p(x | k) dx from low to high."""
    means, spreads = _means_and_spreads(mixture)
    ends = (np.clip((low, high), -1e100, 1e100) - means) / (spreads * math.sqrt(2))
    masses = mixture.shares * [(math.erf(last) - math.erf(first)) / 2 for first, last in ends]
    return float(masses[mixture.members(label)].sum())


def _means_and_spreads(mixture: Mixture) -> tuple[Floats, Floats]:
    """Each (G, 1)."""
    spreads = np.maximum([each.spread for each in mixture.gaussians], NARROWEST)
    return np.array([each.mean for each in mixture.gaussians]), spreads

"""Gaussians as lines to draw: an ellipse with two features, a bell with one."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...base.arrays import Floats
from ...data.mixture import GaussianCluster
from .model import GaussianModel

RADIUS = 2.0  # of an ellipse, in standard deviations; it then holds 86% of its Gaussian
_TURN = np.linspace(0, 2 * np.pi, 73)
_CIRCLE = RADIUS * np.column_stack([np.cos(_TURN), np.sin(_TURN)])
_ALONG = np.linspace(-4, 4, 81)  # standard deviations


class GaussianShape(NamedTuple):
    """A Gaussian in the data's units. Its covariance is rootᵀ root, which could overflow."""

    label: int
    weight: float
    mean: Floats  # (d,)
    root: Floats  # (d, d)

    @property
    def peak(self) -> float:
        """With one feature, the greatest value of weight × density."""
        return self.weight / (math.sqrt(2 * math.pi) * max(abs(float(self.root[0, 0])), 1e-300))

    def ellipse(self, features: Sequence[int] = (0, 1)) -> Floats:
        """(n, 2) a closed line: of the Gaussian of two features, whatever the others are."""
        root = self.root[:, features]
        if len(root) > 2:
            root = np.linalg.qr(root).R  # the same rootᵀ root, from two rows
        with np.errstate(over="ignore"):
            return np.asarray(self.mean.take(features) + _CIRCLE @ root)

    def bell(self, unit: float) -> Floats:
        """(n, 2) x, and weight × density in multiples of `unit`. It is cut off at a height of 1."""
        heights = min(self.peak / unit, 1e300) * np.exp(-np.square(_ALONG) / 2)
        with np.errstate(over="ignore"):
            return np.column_stack([self.mean + _ALONG * self.root.item(), heights.clip(0, 1)])


def estimated_shapes(model: GaussianModel) -> list[GaussianShape]:
    """One for each class that has points, whatever the step."""
    own = model.estimates
    means = own.centre + own.means * own.spread
    return [
        GaussianShape(label, prior, mean, _root(covariance) * own.spread)
        for label, prior, mean, covariance in zip(
            own.labels.tolist(), own.priors.tolist(), means, own.covariances, strict=True
        )
    ]


def true_shapes(gaussians: Sequence[GaussianCluster]) -> list[GaussianShape]:
    return [
        GaussianShape(
            each.label, each.weight, np.array(each.mean), _root(np.array(each.covariance))
        )
        for each in gaussians
    ]


def tallest_peak(model: GaussianModel, others: Sequence[GaussianShape] = ()) -> float:
    """With one feature. The spike of a class in one place is left out, if there is any other."""
    shapes, ranks = estimated_shapes(model), model.estimates.ranks
    wide = [shape.peak for shape, rank in zip(shapes, ranks, strict=True) if rank and shape.weight]
    peaks = [*wide, *(each.peak for each in others)] if wide else [each.peak for each in shapes]
    return max([*peaks, 1e-300])


def _root(covariance: Floats) -> Floats:
    variances, axes = np.linalg.eigh(covariance)
    return np.asarray((axes * np.sqrt(variances.clip(0))).T)

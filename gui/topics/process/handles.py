"""Where each Gaussian's outline and handles are on the canvas, and what dragging a handle does."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.base.arrays import Floats
from engine.base.sentence import number
from engine.data.mixture import GaussianCluster, Mixture
from engine.data.mixture_edits import with_values
from engine.scoring.bayes import NARROWEST
from engine.scoring.densities import gaussian_densities

_DEVIATIONS = 2  # from the mean to an ellipse
_TALLEST = 0.8  # with one feature, the height of the highest bell
_ANGLES = np.linspace(0, 2 * np.pi, 65)
_ALONG_BELL = np.linspace(-3.5, 3.5, 71)


@dataclass(frozen=True, eq=False)
class Handle:
    """`index` is its Gaussian's, and `axis` is the Gaussian's own axis that it lies on."""

    index: int
    part: Literal["mean", "spread", "tilt"]
    position: Floats  # (2,) in the picture's units
    axis: int = 0

    def dragged(self, mixture: Mixture, to: Floats) -> Mixture:
        gaussian, features = mixture.gaussians[self.index], mixture.features
        if self.part == "mean":
            return with_values(mixture, self.index, mean=tuple(to[:features].round(3).tolist()))
        offset = to[:features] - gaussian.mean
        if self.part == "tilt":
            tilt = round(math.degrees(math.atan2(-offset[1], -offset[0])))
            return with_values(mixture, self.index, tilt=float(tilt))
        reach = abs(float(offset @ gaussian.rotation[:, self.axis]))
        spread = list(gaussian.spread)
        spread[self.axis] = round(reach / (_DEVIATIONS if features == 2 else 1), 3)
        return with_values(mixture, self.index, spread=tuple(spread))

    def describe(self, gaussian: GaussianCluster) -> str:
        if self.part == "mean":
            return "mean " + ", ".join(number(each, 3) for each in gaussian.mean)
        if self.part == "tilt":
            return f"tilt {number(gaussian.tilt, 3)}°"
        return f"spread {number(gaussian.spread[self.axis], 3)}"


def handles_of(mixture: Mixture) -> list[Handle]:
    """The means come first, so that they win where handles coincide."""
    means, others = [], []
    for index, each in enumerate(mixture.gaussians):
        if mixture.features == 1:
            middle, side = _on_bell(mixture, index, np.array([0.0, 1.0]))
            others.append(Handle(index, "spread", side))
        else:
            middle, arms = np.array(each.mean), _DEVIATIONS * each.factor.T
            others += [Handle(index, "spread", middle + arms[axis], axis) for axis in (0, 1)]
            others.append(Handle(index, "tilt", middle - arms[0]))
        means.append(Handle(index, "mean", middle))
    return means + others


def outline_of(mixture: Mixture, index: int) -> Floats:
    """(n, 2) a Gaussian's ellipse at two deviations, or with one feature its bell."""
    if mixture.features == 1:
        return _on_bell(mixture, index, _ALONG_BELL)
    gaussian, circle = mixture.gaussians[index], np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
    return np.asarray(gaussian.mean + _DEVIATIONS * circle @ gaussian.factor.T)


def _on_bell(mixture: Mixture, index: int, deviations: Floats) -> Floats:
    """(n, 2) places on a bell, whose height is in proportion to share · density."""
    gaussian = mixture.gaussians[index]
    xs = gaussian.mean[0] + deviations * max(gaussian.spread[0], NARROWEST)
    peak = gaussian_densities(mixture, np.array([each.mean[0] for each in mixture.gaussians])).max()
    return np.column_stack([xs, _TALLEST * gaussian_densities(mixture, xs)[index] / peak])

"""The live numbers of a known process."""

from typing import Any

import numpy as np

from ..base.errors import InputError
from ..base.measures import Facts, index_among
from ..base.work import Work
from ..data.mixture import GaussianCluster
from ..scoring import BayesRule
from ..scoring.densities import joint_densities, moved_cut
from ..studies.paths import SIZES, path_curve
from ..training.scene import Scene
from .changes import with_settings


def process_facts(scene: Scene, rule: BayesRule) -> Facts:
    """Gaussians and axes count from 1."""
    mixture, classes = rule.mixture, scene.data.classes

    def gaussian(number: float) -> GaussianCluster | None:
        there = number in range(1, len(mixture.gaussians) + 1)
        return mixture.gaussians[int(number) - 1] if there else None

    def along(values: tuple[float, ...], axis: float) -> float | None:
        return values[int(axis) - 1] if axis in range(1, len(values) + 1) else None

    def density(label: str | float, x: float) -> float | None:
        if mixture.features > 1:
            return None
        return float(joint_densities(mixture, np.array([x]))[index_among(classes, label), 0])

    def extra_error(threshold: float | None) -> float | None:
        if threshold is None or mixture.features > 1:
            return None
        moved = moved_cut(rule, threshold)
        return moved.extra_error if moved else None

    def mean_error(size: float, **settings: Any) -> Work[float]:
        if size not in SIZES:
            raise InputError(f"“mean_error” needs one of the sizes {', '.join(map(str, SIZES))}.")
        return path_curve(with_settings(scene, settings), rule).mean_at(int(size))

    return {
        "gaussians": lambda: len(mixture.gaussians),
        "prior": lambda label: float(mixture.priors[index_among(classes, label)]),
        "mean": lambda number, axis=1: (found := gaussian(number)) and along(found.mean, axis),
        "spread": lambda number, axis=1: (found := gaussian(number)) and along(found.spread, axis),
        "tilt": lambda number: (found := gaussian(number)) and found.tilt,
        "density": density,
        "extra_error": extra_error,
        "mean_error": mean_error,
    }

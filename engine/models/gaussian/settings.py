"""The settings of the Gaussian classifiers."""

import math
from dataclasses import dataclass

from ...base.settings import Number, Numbers, Settings, setting
from ...data.points import MAX_CLASSES
from ..family import ModelSpec


@dataclass(frozen=True)
class GaussianSettings(Settings):
    class_priors: tuple[float, ...] | None = setting(
        None,
        "Class priors",
        Numbers(Number(0, math.inf, ()), MAX_CLASSES, none="from the data"),
        "How common each class is taken to be: one number a class, such as 0.9, 0.1 or 9 : 1. "
        "A commoner class gets a larger region.",
    )
    shrinkage: float = setting(
        0.0,
        "Shrinkage",
        Number(0, 1, tuple(tenths / 10 for tenths in range(11))),
        "Moves each covariance towards its diagonal, which takes the tilt out of the ellipses. "
        "It helps when there are few points.",
    )


GaussianSpec = ModelSpec[GaussianSettings]

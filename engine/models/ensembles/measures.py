"""The live numbers of an ensemble, for lessons."""

import math
from collections.abc import Callable

import numpy as np

from ...base.measures import Facts, undefined
from ..family import ModelSpec
from .ensemble import Ensemble
from .forest import Forest, sample
from .growth import tree_seed
from .settings import ForestSettings

_NAMES = ("trees", "oob_error", "left_out", "say", "weighted_error")


def measures(spec: ModelSpec[ForestSettings], model: Ensemble | None) -> Facts:
    """All but `trees` are of a step, counted from 1; by default of the present one."""
    if model is None:
        return undefined(_NAMES)

    def of_step(read: Callable[[int], float]) -> Callable[..., float | None]:
        def fact(step: float = model.step) -> float | None:
            value = read(int(step)) if step in range(1, model.step + 1) else math.nan
            return None if math.isnan(value) else value

        return fact

    def left_out(step: int) -> float:
        if not isinstance(model, Forest):
            return math.nan
        m = len(spec.training)
        return m - len(np.unique(sample(m, spec.settings, tree_seed(spec.seed, step - 1))))

    steps = model.members.steps
    return {
        "trees": lambda: model.count,
        "oob_error": of_step(lambda step: steps[step].out_of_bag_error),
        "left_out": of_step(left_out),
        "say": of_step(lambda step: steps[step].say),
        "weighted_error": of_step(lambda step: steps[step].weighted_error),
    }

"""The live numbers of a linear model, for lessons."""

from functools import partial

import numpy as np

from ...base.arrays import Floats
from ...base.measures import Facts, index_among, undefined
from ...data.dataset import Dataset
from ...data.points import Set
from ..learning import mean_loss
from .frame import DescentFrame
from .model import LinearModel
from .settings import LinearSpec


def measures(spec: LinearSpec, frame: DescentFrame | None) -> Facts:
    own: Facts = {name: partial(fact, frame, spec.data) for name, fact in _MEASURES.items()}
    return (own if frame else undefined(own)) | {
        "by_hand": lambda: spec.settings.weights is not None
    }


def _penalty(frame: DescentFrame, data: Dataset) -> float | None:
    points = data.subset(Set.TRAINING)
    return frame.cost - mean_loss(frame.model, points) if len(points) else None


def _entry(values: Floats | None, data: Dataset, term: float, which: object = None) -> object:
    if values is None or term not in range(values.shape[1]):
        return None
    several = len(values) > 1 and which is not None
    return values[index_among(data.output_names, which) if several else 0, int(term)]


def _own_output(model: LinearModel, data: Dataset, which: object, *x: float) -> object:
    outputs = model.own_outputs(model.predict(np.array([x], dtype=np.float64)))
    return outputs[index_among(data.output_names, which) if model.rows > 1 else 0, 0]


_MEASURES: Facts = {
    "penalty": _penalty,
    "weight": lambda frame, data, *which: _entry(frame.model.data_weights, data, *which),
    "trained_weight": lambda frame, data, *which: _entry(frame.model.weights, data, *which),
    "gradient": lambda frame, data, *which: _entry(frame.gradient, data, *which),
    "largest_weight": lambda frame, data: abs(frame.model.weights).max(),
    "nonzero": lambda frame, data: np.count_nonzero(frame.model.slopes),
    "own_output": lambda frame, data, *rest: _own_output(frame.model, data, *rest),
    "terms": lambda frame, data: len(frame.model.exponents),
    "learning_rate": lambda frame, data: frame.rate,
    "diverged": lambda frame, data: frame.diverged,
    "event": lambda frame, data: frame.event.value,
}

"""The live numbers of a network, for lessons. Layers and neurons are counted from 1."""

from functools import partial

import numpy as np

from ...base.arrays import Floats
from ...base.measures import Facts, undefined
from .diagnosis import Diagnosis
from .problem import NetworkFrame, NetworkProblem
from .settings import NetworkSpec
from .trace import PointTrace, shown_rate


def measures(spec: NetworkSpec, frame: NetworkFrame | None) -> Facts:
    own: Facts = {name: partial(fact, spec, frame) for name, fact in _MEASURES.items()}
    return own if frame else undefined(own)


def _entry(layers: list[Floats], layer: float, neuron: float, *column: float) -> object:
    """None outside the network."""
    if layer not in range(len(layers)):
        return None
    values, where = layers[int(layer)], (neuron - 1, *column)
    inside = len(where) == values.ndim and all(
        map(range.__contains__, map(range, values.shape), where)
    )
    return values[tuple(map(int, where))] if inside else None


def _diagnosis(spec: NetworkSpec, frame: NetworkFrame) -> Diagnosis:
    return Diagnosis.of(NetworkProblem(spec.training, spec.settings, spec.seed), frame)


def _traced(part: str, spec: NetworkSpec, frame: NetworkFrame, row: float, *where: float) -> object:
    """A number of the backpropagation for the point in a row, counted from 1."""
    if row - 1 not in range(len(spec.data.points)):
        return None
    point = spec.data.points.take(np.array([int(row) - 1]))
    found = getattr(PointTrace.of(frame.model, point, shown_rate(spec.settings)), part)
    return _entry(found, *where) if isinstance(found, list) else found


def _layer_gradient(spec: NetworkSpec, frame: NetworkFrame, layer: float) -> float | None:
    sizes = _diagnosis(spec, frame).gradients
    return sizes[int(layer) - 1] if layer - 1 in range(len(sizes)) else None


_MEASURES: Facts = {
    "hidden_layers": lambda spec, frame: len(spec.settings.widths),
    "hidden_neurons": lambda spec, frame: sum(spec.settings.widths),
    "neurons_switched_off": lambda spec, frame: len(spec.settings.neurons_off),
    "neurons_alike": lambda spec, frame: _diagnosis(spec, frame).alike,
    "dead_neurons": lambda spec, frame: len(_diagnosis(spec, frame).dead),
    "layer_gradient": _layer_gradient,
    "neuron_weight": lambda spec, frame, *where: _entry(
        [np.empty((0, 0)), *frame.model.layers], *where
    ),
    "neuron_score": partial(_traced, "z"),
    "neuron_output": partial(_traced, "a"),
    "neuron_delta": partial(_traced, "delta"),
    "point_gradient": partial(_traced, "gradients"),
    "updated_weight": partial(_traced, "after"),
    "traced_loss": partial(_traced, "loss"),
    "traced_loss_after": partial(_traced, "loss_after"),
    "learning_rate": lambda spec, frame: frame.rate,
    "diverged": lambda spec, frame: frame.diverged,
    "event": lambda spec, frame: frame.event.value,
}

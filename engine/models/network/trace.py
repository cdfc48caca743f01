"""Backpropagation for one point, with every number kept."""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats
from ...data.points import Points
from ..descent.limits import bounded
from .backpropagation import as_vector, backward
from .model import Network, activations_in
from .settings import NetworkSettings


@dataclass(frozen=True, eq=False)
class PointTrace:
    """Lists by layer, with the inputs as layer 0. Each entry has a value or a row for each neuron.

    a, z       the outputs and the scores; for the inputs, both are the (scaled) features
    delta      ∂loss/∂z; zeros for the inputs
    weights    a row for each neuron, bias first; empty for the inputs, as are `gradients`
    after      the weights after w ← w − α ∂loss/∂w, on this point alone
    """

    model: Network
    d: Floats
    rate: float
    a: list[Floats]
    z: list[Floats]
    loss: float
    delta: list[Floats]
    weights: list[Floats]
    gradients: list[Floats]
    after: list[Floats]
    loss_after: float

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, model: Network, point: Points, rate: float) -> "PointTrace":
        """`point` holds one point."""
        own, layers, none = model.architecture, model.layers, np.empty((0, 0))
        passed = model.forward_pass(point.x)
        *inputs, z = activations_in(passed)
        d = point.targets[-len(z) :]
        losses, slopes = own.criterion.losses_and_slopes(z, d)
        backward(passed, own.activation, slopes)
        gradients = [bounded(layer.gradient) for layer in passed]
        after = [bounded(w - rate * g) for w, g in zip(layers, gradients, strict=True)]
        moved = Network(own, as_vector(after))
        return cls(
            model,
            d[:, 0],
            rate,
            a=[each[:, 0] for each in (*inputs, own.criterion.outputs(z))],
            z=[each[:, 0] for each in (inputs[0], *(layer.z for layer in passed))],
            loss=float(bounded(losses).sum()),
            delta=[np.zeros(own.sizes[0]), *(bounded(layer.delta[:, 0]) for layer in passed)],
            weights=[none, *layers],
            gradients=[none, *gradients],
            after=[none, *after],
            loss_after=float(moved.losses(moved.predict(point.x), point)[0]),
        )


def shown_rate(settings: NetworkSettings) -> float:
    """The α of the update on one point: the user's, or else a round number."""
    return settings.rate or 0.1

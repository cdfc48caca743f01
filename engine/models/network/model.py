"""A network as a function from features to a prediction."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...base.arrays import Floats
from ...base.sentence import subscript
from ...data.points import Points
from ..descent.criterion import Criterion
from ..descent.limits import HUGE, bounded, slices
from ..descent.scaling import in_data_units, in_scaled_units
from ..learning import Model, Prediction, largest_row
from .backpropagation import (
    Activation,
    DenseLayer,
    as_layers,
    as_vector,
    count_weights,
    forward,
    make_layers,
)
from .reuse import reused_layers
from .settings import Neuron


@dataclass(frozen=True, eq=False)
class Architecture:
    """All of a network but its weights.

    sizes           the number of inputs, then each layer's neurons
    centre, spread  (d,) the inputs are (x − centre) / spread
    """

    sizes: tuple[int, ...]
    activation: Activation
    criterion: Criterion
    classes: int
    centre: Floats
    spread: Floats
    off: tuple[Neuron, ...]

    @cached_property
    def parameters(self) -> int:
        return count_weights(self.sizes)

    @property
    def depth(self) -> int:
        """The number of hidden layers."""
        return len(self.sizes) - 2

    @cached_property
    def in_use(self) -> Floats:
        """(parameters,) 0 for the weights into and out of a neuron that is off, else 1."""
        mask = np.ones(self.parameters)
        layers = as_layers(mask, self.sizes)
        for layer, index in self.off:
            layers[layer - 1][index] = layers[layer][:, 1 + index] = 0
        return mask

    @np.errstate(all="ignore")
    def inputs(self, x: Floats) -> Floats:
        """(d, n) at the (n, d) places x."""
        return bounded(np.ascontiguousarray(((x - self.centre) / self.spread).T), HUGE)

    def to_data_units(self, layers: Sequence[Floats]) -> list[Floats]:
        """With a first layer that takes the features as they are."""
        return [bounded(in_data_units(layers[0], self.centre, self.spread)), *layers[1:]]

    def from_data_units(self, layers: Sequence[Floats]) -> list[Floats]:
        return [bounded(in_scaled_units(layers[0], self.centre, self.spread)), *layers[1:]]

    def neuron_name(self, neuron: Neuron) -> str:
        """x₁ for an input, h₂ for a hidden neuron (h₁,₂ with several layers), y for an output."""
        layer, index = neuron
        if layer > self.depth:
            return "y" + subscript(index + 1) if self.sizes[-1] > 1 else "y"
        if layer == 0:
            return "x" + subscript(index + 1)
        return "h" + (f"{subscript(layer)}," if self.depth > 1 else "") + subscript(index + 1)


@dataclass(frozen=True, eq=False)
class Network(Model):
    """`weights` is the vector that is trained. It keeps those of the neurons that are off."""

    architecture: Architecture
    weights: Floats

    @property
    def _weights_in_use(self) -> Floats:
        return self.weights * self.architecture.in_use

    @property
    def layers(self) -> list[Floats]:
        """The weights in effect, on the scaled inputs."""
        return as_layers(self._weights_in_use, self.architecture.sizes)

    @property
    def data_layers(self) -> list[Floats]:
        return self.architecture.to_data_units(self.layers)

    def as_start(self) -> tuple[float, ...]:
        """The value of the setting `weights` that starts training here."""
        layers = as_layers(self.weights, self.architecture.sizes)
        return tuple(as_vector(self.architecture.to_data_units(layers)).tolist())

    def with_weight(self, neuron: Neuron, column: int, value: float) -> "Network":
        """With one of a neuron's weights changed. Column 0 is its bias."""
        weights = self.weights.copy()
        as_layers(weights, self.architecture.sizes)[neuron[0] - 1][neuron[1], column] = value
        return Network(self.architecture, weights)

    @property
    def parameters(self) -> int:
        return self.weights.size

    @property
    def cost_per_place(self) -> int:
        return sum(self.architecture.sizes[1:]) + self.parameters // 40

    @property
    def criterion(self) -> Criterion:
        return self.architecture.criterion

    @property
    def loss_name(self) -> str:
        return self.criterion.full_name

    @np.errstate(all="ignore")
    def forward_pass(self, x: Floats) -> list[DenseLayer]:
        """New layers, after the forward pass at the (n, d) places."""
        own, w = self.architecture, self._weights_in_use
        layers = make_layers(w, np.empty_like(w), own.sizes, len(x))
        forward(layers, own.activation, own.inputs(x))
        for layer, index in own.off:
            layers[layer].a[index] = 0
        return layers

    def activations(self, x: Floats) -> list[Floats]:
        """(neurons, n) for each layer at the (n, d) places: inputs, hidden outputs, last scores."""
        return activations_in(self.forward_pass(x))

    def scores(self, layer: int, a: Floats) -> Floats:
        """z = b + W a in one of `layers`, at inputs a that need not come from a place."""
        weights = self.layers[layer]
        return weights[:, :1] + weights[:, 1:] @ a

    def pieces(self, x: Floats, row: int = 0) -> tuple[float, Floats]:
        """A regression's output as a level plus (neurons, n) pieces, each with a mean of zero."""
        output = self.layers[-1][row]
        parts = bounded(output[1:, np.newaxis] * self.activations(x)[-2], HUGE)
        means = parts.mean(axis=1, keepdims=True)
        return float(output[0] + means.sum()), parts - means

    @np.errstate(all="ignore")
    def predict(self, x: Floats) -> Prediction:
        own, w = self.architecture, self._weights_in_use
        z = np.empty((own.sizes[-1], len(x)))
        for some in slices(len(x), 4 * max(own.sizes)):
            layers, _ = reused_layers(w, own.sizes, len(x[some]))
            z[:, some] = forward(layers, own.activation, own.inputs(x[some]))
        return self.from_scores(bounded(z, HUGE))

    def from_scores(self, z: Floats) -> Prediction:
        own = self.architecture
        if not own.classes:
            return Prediction(z, z, np.zeros(z.shape[1], dtype=np.intp), False)
        y = own.criterion.outputs(z)
        if len(z) > 1:
            return Prediction(y, z, largest_row(z), True)
        both = np.vstack([np.zeros_like(z), z])
        return Prediction(np.vstack([1 - y, y]), both, (z[0] >= 0).astype(np.intp), True)

    @np.errstate(all="ignore")
    def losses(self, prediction: Prediction, points: Points) -> Floats:
        rows = self.architecture.sizes[-1]
        losses = self.criterion.losses(prediction.scores[-rows:], points.targets[-rows:])
        return bounded(losses.sum(axis=0))


def activations_in(layers: Sequence[DenseLayer]) -> list[Floats]:
    """`Network.activations`, read from the layers of a forward pass."""
    return [bounded(each, HUGE) for each in (*(layer.a for layer in layers), layers[-1].z)]

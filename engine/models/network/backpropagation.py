"""A neural network: the forward pass and the backward pass. Every training step runs this code.

    forward, from the inputs a₀ = x       backward, from δ = ∂loss/∂z at the last layer
    z = b + W a       the scores          ∂loss/∂b = δ,  ∂loss/∂W = δ aᵀ
    a ← f(z)          the outputs         δ ← (Wᵀ δ) · f′(z)

A layer is one (neurons, 1 + inputs) array: a row for each neuron, its bias b first. At n points,
a, z and δ are (neurons, n). The last layer has no f: its scores go into a sigmoid or a softmax,
exactly as in logistic regression, where δ = y − d.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ...base.arrays import Floats
from ..descent.gradient_descent import CostFunction, sigmoid


class Activation(NamedTuple):
    """f(z), and its slope f′(z), which is computed from the output a = f(z)."""

    label: str
    value: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]


ACTIVATIONS = {
    "tanh": Activation("tanh", np.tanh, lambda a: 1 - a * a),
    "relu": Activation("ReLU", lambda z: np.maximum(z, 0), np.sign),
    "sigmoid": Activation("Sigmoid", sigmoid, lambda a: a * (1 - a)),
}


def scores(layer: Floats, a: Floats) -> Floats:
    """z = b + W a."""
    return layer[:, :1] + layer[:, 1:] @ a


def forward(layers: Sequence[Floats], f: Activation, x: Floats) -> tuple[list[Floats], Floats]:
    """What goes into each layer, and the last layer's scores z."""
    inputs = [x]
    for layer in layers[:-1]:
        inputs.append(f.value(scores(layer, inputs[-1])))
    return inputs, scores(layers[-1], inputs[-1])


def backward(
    layers: Sequence[Floats], f: Activation, inputs: Sequence[Floats], delta: Floats
) -> list[Floats]:
    """Each layer's δ = ∂loss/∂z, from that of the last layer, by the chain rule."""
    deltas = [delta]
    for layer, a in zip(layers[:0:-1], inputs[:0:-1], strict=True):
        deltas.insert(0, (layer[:, 1:].T @ deltas[0]) * f.slope(a))
    return deltas


def gradient(delta: Floats, a: Floats) -> Floats:
    """∂loss/∂b = δ and ∂loss/∂W = δ aᵀ, summed over the points, in the shape of the layer."""
    return np.concatenate((delta.sum(axis=1, keepdims=True), delta @ a.T), axis=1)


def as_layers(w: Floats, sizes: Sequence[int]) -> list[Floats]:
    """Views of a vector of all weights. `sizes` counts the inputs, then each layer's neurons."""
    layers, first = [], 0
    for index, neurons in enumerate(sizes[1:]):
        last = first + neurons * (1 + sizes[index])
        layers.append(w[first:last].reshape(neurons, -1))
        first = last
    return layers


def as_vector(layers: Sequence[Floats]) -> Floats:
    return np.concatenate(layers, axis=None)


def cost_and_gradient(
    function: CostFunction, sizes: Sequence[int], f: Activation, w: Floats
) -> tuple[float, Floats]:
    """J = mean loss + λ/(2m) Σ w², and ∇J. An optimizer makes a step of them: w ← w − α∇J."""
    layers, uphill = as_layers(w, sizes), function.decay * w
    cost = float(uphill @ w) / 2
    for x, d, shares in function.blocks:
        inputs, z = forward(layers, f, x)
        losses, slopes = function.loss(z, d)
        deltas = backward(layers, f, inputs, slopes * shares)
        cost += sum((losses @ shares).tolist())
        uphill += as_vector(list(map(gradient, deltas, inputs)))
    return cost, uphill

"""A neural network: the forward pass and the backward pass. Every training step runs this code.

    forward, from the inputs a₀ = x       backward, from δ = ∂loss/∂z at the last layer
    z = b + W a       the scores          ∂loss/∂b = δ,  ∂loss/∂W = δ aᵀ
    a ← f(z)          the outputs         δ ← (Wᵀ δ) · f′(z)

At n points, a, z and δ are (neurons, n). The last layer has no f: its scores go into a sigmoid or
a softmax, exactly as in logistic regression, where δ = y − d.

On a small network, making an array takes about as long as filling it. So a layer keeps its arrays,
and each pass writes into them: `p.dot(q, r)` sets r to the matrix product p q.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...base.arrays import ONE, ZERO, Floats
from ..descent.gradient_descent import sigmoid


class Activation(NamedTuple):
    """`apply(z, a)` sets a to f(z). `slope(a)` is f′(z), computed from that output."""

    label: str
    apply: Callable[[Floats, Floats], object]
    slope: Callable[[Floats], Floats]


ACTIVATIONS = {
    "tanh": Activation("tanh", np.tanh, lambda a: ONE - a * a),
    "relu": Activation("ReLU", lambda z, a: np.maximum(z, ZERO, out=a), np.sign),
    "sigmoid": Activation("Sigmoid", lambda z, a: np.copyto(a, sigmoid(z)), lambda a: a * (1 - a)),
}


class DenseLayer:
    """One layer's numbers at n points. A name that ends in _t is a transposed view.

    weights     (neurons, 1 + inputs) a row for each neuron: its bias b, then its row of W
    terms       (1 + inputs, n) what the weights multiply: a row of ones, then the inputs `a`
    gradient    ∂loss/∂weights, summed over the points
    grad_terms  ∂loss/∂terms, of which `grad_a` is the inputs' part
    """

    delta: Floats

    def __init__(self, weights: Floats, gradient: Floats, n: int) -> None:
        neurons, terms = weights.shape
        self.weights, self.gradient, self.z = weights, gradient, np.empty((neurons, n))
        self.terms, self.grad_terms = np.empty((terms, n)), np.empty((terms, n))
        self.terms[0] = 1
        self.a, self.grad_a = self.terms[1:], self.grad_terms[1:]
        self.weights_t, self.terms_t = weights.T, self.terms.T


def forward(layers: Sequence[DenseLayer], f: Activation, x: Floats) -> Floats:
    """Fill in each layer's a and z, and return the last z."""
    layer = layers[0]
    layer.a[...] = x
    for following in layers[1:]:
        layer.weights.dot(layer.terms, layer.z)  # z = b + W a
        f.apply(layer.z, following.a)  # a ← f(z)
        layer = following
    return layer.weights.dot(layer.terms, layer.z)


def backward(layers: Sequence[DenseLayer], f: Activation, delta: Floats) -> None:
    """Fill in each layer's δ and gradient by the chain rule, from the δ of the last layer."""
    for layer in layers[::-1]:
        layer.delta = delta
        delta.dot(layer.terms_t, layer.gradient)  # ∂loss/∂b = δ,  ∂loss/∂W = δ aᵀ
        if layer is not layers[0]:
            layer.weights_t.dot(delta, layer.grad_terms)  # ∂loss/∂a = Wᵀ δ
            delta = layer.grad_a
            delta *= f.slope(layer.a)  # δ ← (Wᵀ δ) · f′(z)


def count_weights(sizes: Sequence[int]) -> int:
    """`sizes` counts the inputs, then each layer's neurons."""
    return sum(neurons * (1 + inputs) for inputs, neurons in pairwise(sizes))


def as_layers(w: Floats, sizes: Sequence[int]) -> list[Floats]:
    """Each layer's weights, as views of the vector of all weights."""
    layers, first = [], 0
    for inputs, neurons in pairwise(sizes):
        last = first + neurons * (1 + inputs)
        layers.append(w[first:last].reshape(neurons, -1))
        first = last
    return layers


def as_vector(layers: Sequence[Floats]) -> Floats:
    return np.concatenate(layers, axis=None)


def make_layers(w: Floats, gradient: Floats, sizes: Sequence[int], n: int) -> list[DenseLayer]:
    """Layers that read their weights from the vector w, and write into the vector `gradient`."""
    views = zip(as_layers(w, sizes), as_layers(gradient, sizes), strict=True)
    return [DenseLayer(*pair, n) for pair in views]

"""Questions about neural networks: their size, the forward pass and backpropagation."""

from functools import partial
from itertools import pairwise
from operator import mul

import numpy as np

from ...data.points import Points
from ...models.descent.gradient_descent import sigmoid
from ...models.network.problem import NetworkProblem
from ...models.network.settings import NetworkSettings
from ...models.network.trace import PointTrace
from ..draw import Draw, require
from ..parts import NumberPart
from ..question import Illustration, Question, Skill
from ..scenes import BINARY, scene, square
from ..writing import added, equals, factor, frac, point, polynomial, products, tex

FORWARD = Skill("networks", "A network's size and output", "from-one-neuron-to-xor")
BACKWARD = Skill("backpropagation", "Backpropagation by hand", "backpropagation")

_HIDDEN = ("", "h_1", "h_2")


@FORWARD.kind("network-size", "Count a network's weights")
def network_size(draw: Draw) -> Question:
    features, classes = draw.integer(2, 6), draw.integer(3, 5)
    hidden = draw.integers(3, 9, 2)
    pairs = list(pairwise([features, *hidden, classes]))
    counts = [neurons * (inputs + 1) for inputs, neurons in pairs]
    first = NumberPart(
        "How many parameters has the first hidden layer?",
        counts[0],
        [
            "Each [[neuron]] has one weight for each input, and one bias.",
            rf"${hidden[0]} \cdot ({features} + 1) = {counts[0]}$",
        ],
        [(hidden[0] * features, "Each neuron also has a bias.")],
        places=None,
    )
    whole = NumberPart(
        "How many parameters has the whole network?",
        sum(counts),
        [
            "The inputs of each layer are the neurons of the layer before.",
            *(rf"${n} \cdot ({i} + 1) = {n * (i + 1)}$" for i, n in pairs[1:]),
            f"${added(counts)} = {sum(counts)}$",
        ],
        [
            (sum(i * n for i, n in pairs), "Each neuron also has a bias."),
            (sum(counts[:2]), "The output layer has weights too: one neuron for each class."),
        ],
        follows=lambda first: first + sum(counts[1:]),
        places=None,
    )
    return Question(
        f"A [[neural network]] has {features} features, [[hidden layers]] of {hidden[0]} and "
        f"{hidden[1]} neurons, and a [[softmax]] output for {classes} classes.",
        [first, whole],
    )


def _small_network(draw: Draw, rate: float = 0.1) -> tuple[PointTrace, str, Illustration]:
    """A 2-2-1 network of ReLUs and one point: its numbers, its description and its picture."""
    weights = tuple(draw.signed(1, 4) / 2 for _ in range(9))
    x, label = [draw.signed(1, 3), draw.signed(1, 3)], draw.integer(0, 1)
    own = Points(np.array([x], dtype=np.float64), np.array([float(label)]), 2)
    settings = NetworkSettings(hidden=(2,), activation="relu", scale=False, weights=weights)
    problem = NetworkProblem(own, settings, 0)
    trace = PointTrace.of(problem.model(problem.starting_weights()), own, rate)
    require(trace.z[1][0] > 0 and trace.z[1][1] != 0 and 0 < abs(trace.z[2][0]) <= 2)
    text = (
        "A [[neural network]] has two [[ReLU]] neurons and a [[sigmoid]] output:\n\n"
        rf"$$h_1 = \max(0,\; {polynomial(weights[:3])})$$"
        "\n\n"
        rf"$$h_2 = \max(0,\; {polynomial(weights[3:6])})$$"
        "\n\n"
        rf"$$y = \sigma({polynomial(weights[6:], _HIDDEN)})$$"
        f"\n\nThe point is ${point(x)}$."
    )
    shown = scene(
        [[*x, label]],
        BINARY,
        weights=weights,
        settings={"model": "network", "hidden": [2], "activation": "relu", "rate": rate},
        bounds=square(4),
        options={"backpropagation.stage": 5},
    )
    return trace, text, Illustration(shown, "backpropagation")


@FORWARD.kind("forward-pass", "The forward pass")
def forward_pass(draw: Draw) -> Question:
    trace, text, picture = _small_network(draw)
    parts = []
    for index, (bias, *w) in enumerate(trace.weights[1].tolist()):
        z, h = float(trace.z[1][index]), float(trace.a[1][index])
        steps = [
            f"$z = {tex(bias)} + {products(w, trace.a[0])} {equals(z)}$",
            rf"$h_{index + 1} = \max(0, {tex(z)}) {equals(h)}$",
        ]
        slip = (
            (z, "A ReLU turns a negative score into 0.") if z < 0 else (z - bias, "Add the bias.")
        )
        parts.append(NumberPart(f"What is $h_{index + 1}$?", h, steps, [slip], places=None))
    (bias, *w), z, y = trace.weights[2][0].tolist(), float(trace.z[2][0]), float(trace.a[2][0])
    output = NumberPart(
        "What is the output $y$?",
        y,
        [
            f"$z = {tex(bias)} + {products(w, trace.a[1])} {equals(z)}$",
            f"$y = {frac(1, f'1 + e^{{{tex(-z)}}}')} {equals(y)}$",
        ],
        [
            (z, "That is the score. Now apply the sigmoid."),
            (1 - y, "The exponent is $-z$, not $z$."),
        ],
        follows=lambda h1, h2: float(sigmoid(np.array(bias + w[0] * h1 + w[1] * h2))),
        share=True,
    )
    return Question(text, [*parts, output], picture)


@BACKWARD.kind("backward-pass", "The backward pass")
def backward_pass(draw: Draw) -> Question:
    trace, text, picture = _small_network(draw)
    y, d, w, x = trace.a[2][0], trace.d[0], trace.weights[2][0, 1], trace.a[0][0]
    last, hidden = float(trace.delta[2][0]), float(trace.delta[1][0])
    require(w != 1 and x != 1 and abs(w * x) <= 2)
    output = NumberPart(
        r"What is $\delta = \partial L / \partial z$ at the output?",
        last,
        [rf"With this loss, $\delta = y - d = {tex(y)} - {tex(d)} {equals(last)}$."],
        [(-last, "That is $d - y$. Subtract the other way round.")],
    )
    back = NumberPart(
        r"What is the $\delta$ of $h_1$?",
        hidden,
        [
            r"Multiply its weight to the output, the output's $\delta$, and the ReLU's slope.",
            rf"As $h_1 > 0$, the slope is 1: ${products([w], [last])} \cdot 1 {equals(hidden)}$.",
        ],
        [(last, r"The $\delta$ comes back through the weight from $h_1$ to the output.")],
        follows=lambda delta: w * delta,
    )
    weight = NumberPart(
        "What is the gradient of the weight from $x_1$ to $h_1$?",
        float(trace.gradients[1][0, 1]),
        [
            r"A weight's gradient is its neuron's $\delta$ times its input.",
            rf"${factor(hidden)} \cdot {factor(x)} {equals(hidden * x)}$",
        ],
        [(hidden, "That is the gradient of the bias. Multiply by the input $x_1$.")],
        follows=lambda _, delta: x * delta,
    )
    return Question(
        f"{text} Its label is $d = {tex(d)}$, and the loss $L$ is the [[cross-entropy]]. The "
        f"[[forward pass]] gives $h_1 {equals(trace.a[1][0])}$ and $y {equals(y)}$.",
        [output, back, weight],
        picture,
    )


@BACKWARD.kind("activation-slopes", "A δ through several layers", "training-a-network")
def activation_slopes(draw: Draw) -> Question:
    logistic, delta = draw.pick((True, False)), draw.signed(4, 9) / 10
    outputs = [draw.pick((0.2, 0.4, 0.5, 0.7, 0.8)) for _ in range(2)]
    weights = [draw.signed(2, 4) for _ in range(2)]
    name, formula = ("sigmoid", "a (1 - a)") if logistic else ("tanh", "1 - a^2")
    parts: list[NumberPart] = []
    value = delta
    for layer in (2, 1):
        a, w = outputs[layer - 1], weights[layer - 1]
        slope = a * (1 - a) if logistic else 1 - a * a
        before, value = value, w * value * slope
        steps = [
            f"At $a = {tex(a)}$ the slope is ${formula} {equals(slope)}$.",
            rf"$\delta = {products([w], [before])} \cdot {tex(slope)} {equals(value)}$",
        ]
        slips = [(w * before, "Multiply by the activation's slope too.")]
        follows = partial(mul, w * slope) if parts else None
        prompt = rf"What is the $\delta$ of $h_{layer}$?"
        parts.append(NumberPart(prompt, value, steps, slips, follows=follows))
    return Question(
        rf"In a chain $x \to h_1 \to h_2 \to y$, both hidden neurons use the [[{name}]]. Where its "
        f"output is $a$, its slope is ${formula}$. Here $h_1 = {tex(outputs[0])}$ and "
        f"$h_2 = {tex(outputs[1])}$. The weight from $h_1$ to $h_2$ is ${weights[0]}$, and that "
        rf"from $h_2$ to $y$ is ${weights[1]}$. [[Backpropagation]] starts with "
        rf"$\delta = {tex(delta)}$ at the output.",
        parts,
    )

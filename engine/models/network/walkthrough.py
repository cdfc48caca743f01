"""Backpropagation for one point as a list of stages, each with its arithmetic written out."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ...base.arrays import Floats
from ...base.sentence import Sentence, Strong, decimals, number
from .settings import Neuron
from .trace import PointTrace

_MOST_TERMS = 3
_SLOPES = {"tanh": "(1 − {0}²)", "Sigmoid": "{0} × (1 − {0})"}


class PassStage(NamedTuple):
    """What is done, and to which layer."""

    action: Literal["input", "forward", "loss", "backward", "update"]
    layer: int


def stages(depth: int) -> list[PassStage]:
    """For a network with `depth` hidden layers."""
    layers = range(1, depth + 2)
    return [
        PassStage("input", 0),
        *(PassStage("forward", layer) for layer in layers),
        PassStage("loss", depth + 1),
        *(PassStage("backward", layer) for layer in reversed(layers)),
        PassStage("update", depth + 1),
    ]


def short(value: float) -> str:
    """Three decimals, less the zeros at the end: 0.5, −0.269."""
    return number(round(value, 3), 6) if 0.001 <= abs(value) < 1000 else number(value, 2)


def heading(trace: PointTrace, stage: PassStage) -> Sentence:
    last = stage.layer > trace.model.architecture.depth
    if stage.action == "input":
        return (Strong("Input."), " The point’s features go in.")
    if stage.action == "forward":
        return (Strong("Forward"), f" to {'the output' if last else f'layer {stage.layer}'}.")
    if stage.action == "loss":
        return (Strong("Loss."), " How far is y from d?")
    if stage.action == "backward":
        return (Strong("Backward."), " δ = ∂loss/∂z." if last else " δ flows back.")
    return (Strong("Update."), f" w ← w − α ∂w, α = {number(trace.rate)}.")


def arithmetic(trace: PointTrace, stage: PassStage, neuron: Neuron) -> list[Sentence]:
    """The lines that a stage computes for one neuron. ∂w is short for ∂loss/∂w."""
    if stage.action == "input":
        return [(f"{trace.model.architecture.neuron_name(neuron)} = ", _result(trace.a, neuron))]
    if stage.action == "forward":
        return _forward(trace, neuron)
    if stage.action == "loss":
        return [_loss(trace)]
    if stage.action == "backward":
        return [_delta(trace, neuron), _weight_gradient(trace, neuron)]
    (layer, index), name = neuron, _first_weight(trace, neuron)
    w, slope, after = (
        each[layer][index, 1] for each in (trace.weights, trace.gradients, trace.after)
    )
    step = f"{short(w)} − {number(trace.rate)} × {_factor(slope)}"
    before, now = decimals(trace.loss), Strong(decimals(trace.loss_after))
    return [
        (f"w({name}) = {step} = ", Strong(short(after))),
        (f"This point’s loss goes from {before} to ", now),
    ]


def _forward(trace: PointTrace, neuron: Neuron) -> list[Sentence]:
    own, (layer, index) = trace.model.architecture, neuron
    name, weights, z = own.neuron_name(neuron), trace.weights[layer][index], trace.z[layer][index]
    if neuron in own.off:
        return [(f"{name} is switched off: ", Strong("0"))]
    total = f"z = {short(weights[0])} + {_products(weights[1:], trace.a[layer - 1])} = "
    function = own.activation.label.replace("Sigmoid", "σ")
    if layer > own.depth:
        function = {"sigmoid": "σ", "softmax": "softmax", "identity": ""}[own.criterion.link]
    applied = "softmax(z)" if function == "softmax" else f"{function}({short(z)})"
    return [
        (total, Strong(short(z))),
        (f"{name} = {applied if function else 'z'} = ", _result(trace.a, neuron)),
    ]


def _loss(trace: PointTrace) -> Sentence:
    criterion, y, d = trace.model.criterion, trace.a[-1], trace.d
    if criterion.loss is not None:
        error = f"ε = {short(d[0])} − {_factor(y[0])}" if len(d) == 1 else "ε = d − y"
        psi = "ε²/2" if criterion.name == "squared loss" else "ψ(ε)"
        formula = f"{error}; loss = {psi if len(d) == 1 else 'Σ α ' + psi}"
    elif len(d) == 1 and d[0] == 0:
        formula = f"d = 0, so loss = −ln(1 − {short(y[0])})"
    elif d.max() == 1:
        formula = f"{'d = 1, so ' if len(d) == 1 else ''}loss = −ln {short(y[d.argmax()])}"
    else:
        formula = "loss = −Σ d ln y"
    return (f"{formula} = ", Strong(short(trace.loss)))


def _delta(trace: PointTrace, neuron: Neuron) -> Sentence:
    own, (layer, index) = trace.model.architecture, neuron
    a, name = trace.a[layer][index], own.neuron_name(neuron)
    if layer <= own.depth:
        back = _products(trace.weights[layer + 1][:, 1 + index], trace.delta[layer + 1])
        back = f"({back})" if own.sizes[layer + 1] > 1 else back
        formula = f"{back} × " + _SLOPES.get(own.activation.label, f"{a > 0:d}").format(_factor(a))
    elif own.criterion.loss is None or (own.criterion.name == "squared loss" and not own.classes):
        error = f"{short(a)} − {_factor(trace.d[index])}"
        formula = f"y − d = {error}"
        if own.sizes[-1] > 1 and not own.classes:
            formula = f"α(y − d) = {short(own.criterion.alpha[index, 0])} × ({error})"
    else:
        formula = "∂loss/∂y × ∂y/∂z"
    return (f"δ({name}) = {formula} = ", _result(trace.delta, neuron))


def _weight_gradient(trace: PointTrace, neuron: Neuron) -> Sentence:
    layer, index = neuron
    product = _products(trace.delta[layer][index : index + 1], trace.a[layer - 1][:1])
    result = Strong(short(trace.gradients[layer][index, 1]))
    return (f"∂w({_first_weight(trace, neuron)}) = {product} = ", result)


def _first_weight(trace: PointTrace, neuron: Neuron) -> str:
    name = trace.model.architecture.neuron_name
    return f"{name((neuron[0] - 1, 0))}→{name(neuron)}"


def _products(left: Iterable[float], right: Iterable[float]) -> str:
    terms = [f"{_factor(a)} × {_factor(b)}" for a, b in zip(left, right, strict=True)]
    return " + ".join(terms if len(terms) <= _MOST_TERMS else [*terms[:2], "⋯"])


def _factor(value: float) -> str:
    return f"({short(value)})" if value < 0 else short(value)


def _result(values: list[Floats], neuron: Neuron) -> Strong:
    return Strong(short(values[neuron[0]][neuron[1]]))

"""Neural networks as a `Family`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from ...base.measures import Facts
from ...base.sentence import counted, number
from ...base.settings import Setting
from ...base.text_table import table
from ...data.dataset import Dataset
from ..descent.family import GradientFamily, outputs_changed
from ..descent.settings import LOSS_SHAPE, OPTIMIZER_SETTINGS, offered_losses
from ..estimator import Estimator
from ..family import Json, Kind, SweepParameter
from .estimator import estimator
from .measures import measures
from .problem import NetworkFrame
from .settings import NetworkSettings, NetworkSpec, neuron_of, node_of
from .trainer import NetworkTrainer

_MAIN = ("hidden", "activation", "rate")
_MORE = ("l2", *OPTIMIZER_SETTINGS, "loss", *LOSS_SHAPE, "start", "weight_seed", "scale")
_WIDEST_TABLE = 6  # inputs of a layer whose weights the text report still lists

# What the window sets when a built-in example is opened with a network.
_FOR_EXAMPLES: Mapping[str, tuple[int, ...]] = {
    "spirals": (8, 8),
    "chequerboard": (12, 12),
    "hills": (8, 8),
    "steps": (8,),
}


class WidthSweep(SweepParameter):
    """Gives every hidden layer the same number of neurons."""

    def value_of(self, setting: Any) -> float | None:
        return max(setting) if setting else 0

    def setting_for(self, value: float | None, present: Any) -> Any:
        return (value,) * len(present or (1,)) if value else None

    def say_setting(self, setting: Any) -> str:
        if not setting:
            return "no hidden layer"
        return " + ".join(map(str, setting)) + (" neuron" if setting == (1,) else " neurons")


class NetworkFamily(GradientFamily[NetworkSettings, NetworkFrame]):
    name, title, settings = "network", "neural networks", NetworkSettings
    kinds = (
        Kind(
            "network",
            "classify",
            "Neural network",
            "Layers of neurons learn their own features, and the last one draws a line in them.",
            _MAIN,
            (*_MORE, "balance_classes"),
        ),
        Kind(
            "network",
            "regress",
            "Neural network",
            "Each neuron learns one bend, and the last layer adds them up to a curve.",
            _MAIN,
            _MORE,
        ),
    )
    sweeps = (
        WidthSweep("width", "hidden", "width", "width {}", 1),
        SweepParameter("l2", "l2", "penalty λ", "λ = {}", -1),
    )
    by_hand: ClassVar = {
        "neurons_off": "Neurons off",
        "output_weights": "Output weights",
        "weights": "Start",
    }

    def trainer(self, spec: NetworkSpec) -> NetworkTrainer:
        return NetworkTrainer(spec)

    def estimator(self, spec: NetworkSpec, frame: NetworkFrame) -> Estimator:
        return estimator(spec, frame)

    def adapt(self, before: NetworkSpec, after: NetworkSpec) -> NetworkSettings:
        def outline(spec: NetworkSpec) -> tuple[object, ...]:
            own = spec.settings
            return own.hidden, own.start, own.weight_seed, spec.data.axes, len(spec.data.classes)

        old, new = before.settings, after.settings
        if outline(before) != outline(after) and new.weights == old.weights:
            new = replace(new, weights=None)
        if outputs_changed(before, after):
            new = replace(new, weights=None, output_weights=None)
        if old.hidden != new.hidden:
            new = replace(new, neurons_off=tuple(filter(new.has, new.neurons_off)))
        return new

    def narrow(self, spec: NetworkSpec, setting: Setting) -> Setting:
        if setting.name == "loss":
            return offered_losses(setting, spec.settings.loss, bool(spec.data.classes))
        return setting

    def read_by_hand(self, name: str, value: Any, data: Dataset) -> Any:
        return tuple(map(float, value)) or None if name != "neurons_off" else value

    def path_settings(self, spec: NetworkSpec) -> tuple[str, ...]:
        return ("rate", *OPTIMIZER_SETTINGS)

    def suggestions(self, example: str) -> Mapping[str, Any]:
        hidden = _FOR_EXAMPLES.get(example, self.defaults.hidden)
        return {"hidden": hidden, "optimizer": "adam", "l2": 0.01}

    def representative(self, data: Dataset) -> Mapping[str, Any] | None:
        """A small penalty gives the cost a minimum, at which the boundary is smooth."""
        return {"model": "network", "hidden": (8, 8), "l2": 0.1, "optimizer": "adam"}

    def report(self, spec: NetworkSpec, frame: NetworkFrame) -> Json:
        return super().report(spec, frame) | {
            "hidden": list(spec.settings.widths),
            "activation": spec.settings.activation,
            "layers": [layer.tolist() for layer in frame.model.data_layers],
        }

    def report_size(self, model: Json) -> str:
        sizes = (len(model["layers"][0][0]) - 1, *map(len, model["layers"]))
        return f"{'-'.join(map(str, sizes))}, {counted(model['parameters'], 'parameter')}"

    def report_sections(self, model: Json, data: Json) -> dict[str, list[str]]:
        sections = {}
        for count, layer in enumerate(model["layers"], 1):
            inputs = len(layer[0]) - 1
            names = data["features"] if count == 1 else [f"from {i + 1}" for i in range(inputs)]
            rows = [[str(i), *map(number, weights)] for i, weights in enumerate(layer, 1)]
            title = "Output layer" if count == len(model["layers"]) else f"Hidden layer {count}"
            sections[f"{title}, in the data's units" if count == 1 else title] = (
                table([["neuron", "bias", *names], *rows])
                if inputs <= _WIDEST_TABLE
                else [f"{counted(len(layer), 'neuron')}; the JSON report has their weights."]
            )
        return sections

    def measures(self, spec: NetworkSpec, frame: NetworkFrame | None) -> Facts:
        return measures(spec, frame)

    def node_at(self, frame: NetworkFrame, route: str) -> int | None:
        """A neuron's route is its layer and its number from 1, such as "1.2"."""
        sizes = enumerate(frame.model.architecture.sizes)
        nodes = (node_of((layer, i)) for layer, count in sizes for i in range(count))
        return next((node for node in nodes if self.route_to(frame, node) == route), None)

    def route_to(self, frame: NetworkFrame, node: int) -> str | None:
        (layer, index), sizes = neuron_of(node), frame.model.architecture.sizes
        return f"{layer}.{index + 1}" if layer < len(sizes) and index < sizes[layer] else None


NETWORK = NetworkFamily()

"""What the user can choose about a network and its training."""

from dataclasses import dataclass

from ...base.errors import InputError
from ...base.settings import Choice, Number, Numbers, Switch, setting
from ..descent.limits import LARGEST
from ..descent.settings import GradientSettings
from ..family import ModelSpec
from .backpropagation import ACTIVATIONS

MAX_LAYERS, MAX_NEURONS = 6, 64
WIDTHS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32)

# (layer, index). Layer 0 is the inputs, and layer 1 the first hidden one.
Neuron = tuple[int, int]


def node_of(neuron: Neuron) -> int:
    """The number by which the window's selection names a neuron."""
    return neuron[0] * MAX_NEURONS + neuron[1]


def neuron_of(node: int) -> Neuron:
    return divmod(node, MAX_NEURONS)


@dataclass(frozen=True)
class NetworkSettings(GradientSettings):
    """The declared settings, and two that are set by gestures.

    neurons_off  the hidden neurons whose output is held at zero
    weights      the start, if it was set by hand: layer after layer, neuron after neuron, bias
                 first, and the first layer's in the data's units
    """

    scale: bool = setting(
        True,
        "Scale the features",
        Switch(),
        "Gives every feature the same spread. Without it, neurons can start saturated.",
    )
    hidden: tuple[int, ...] | None = setting(
        (4,),
        "Hidden neurons",
        Numbers(Number(1, MAX_NEURONS, WIDTHS, whole=True), MAX_LAYERS, "none", counts=True),
        "How many neurons each hidden layer has, such as 8, 8. More can draw a finer shape.",
    )
    activation: str = setting(
        "tanh",
        "Activation",
        Choice({name: each.label for name, each in ACTIVATIONS.items()}),
        "What a hidden neuron does to its score. tanh and sigmoid bend; ReLU makes corners.",
    )
    start: str = setting(
        "random",
        "Start",
        Choice({"zero": "Zero", "random": "Random"}),
        "Random weights make the neurons differ. From zero weights they stay alike.",
    )
    weight_seed: int = setting(
        0,
        "Weight seed",
        Number(0, 2**32 - 1, tuple(range(21)), whole=True),
        "Another random start on the same points. It may end in another minimum.",
        only_if=("start", ("random",)),
    )
    neurons_off: tuple[tuple[int, int], ...] = ()
    weights: tuple[float, ...] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(abs(value) <= LARGEST for value in self.weights or ()):
            raise InputError("Every starting weight must be a finite number.")

    @property
    def widths(self) -> tuple[int, ...]:
        return self.hidden or ()

    def has(self, neuron: Neuron) -> bool:
        """Whether it is one of the hidden neurons."""
        layer, index = neuron
        return 1 <= layer <= len(self.widths) and 0 <= index < self.widths[layer - 1]


NetworkSpec = ModelSpec[NetworkSettings]

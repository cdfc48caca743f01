"""What can go wrong inside a network: neurons that are alike or dead, and vanishing gradients."""

from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats
from ...base.sentence import Sentence, Strong, number
from ..descent.limits import bounded
from .backpropagation import as_layers
from .model import Network
from .problem import NetworkFrame, NetworkProblem
from .settings import Neuron

VANISHING = 100  # the last layer's gradient over the first's, from which it counts as vanishing

_SAMPLE = 2000


@dataclass(frozen=True)
class Diagnosis:
    """The state of one frame's hidden neurons. Those that are switched off do not count.

    alike      whether some layer has several neurons, all with the same weights
    dead       the ReLUs whose output is 0 at every training point
    gradients  each layer's root mean square ∂J/∂w, biases aside; empty with no points
    """

    alike: bool
    dead: tuple[Neuron, ...]
    neurons: int
    gradients: tuple[float, ...]

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, problem: NetworkProblem, frame: NetworkFrame) -> "Diagnosis":
        model, own = frame.model, problem.architecture
        neurons = sum(own.sizes[1:-1]) - len(own.off)
        if problem.refusal or not len(problem.points):
            return cls(_alike(model), (), neurons, ())
        gradient = problem.cost.at(model.weights)[1] if frame.gradient is None else frame.gradient
        layers = as_layers(bounded(gradient, 1e150), own.sizes)
        sizes = tuple(float(np.sqrt(np.square(each[:, 1:]).mean())) for each in layers)
        dead = _dead(model, problem.points.x) if problem.settings.activation == "relu" else ()
        return cls(_alike(model), dead, neurons, sizes)

    @property
    def shrinkage(self) -> float | None:
        """How many times smaller the first layer's gradient is than the last's."""
        first, last = (self.gradients[0], self.gradients[-1]) if self.gradients else (0.0, 0.0)
        return last / first if first > 0 else None

    @property
    def vanishing(self) -> bool:
        return len(self.gradients) > 2 and (self.shrinkage or 0) >= VANISHING

    @property
    def trouble(self) -> Sentence:
        """The gravest finding, if any."""
        if self.alike:
            return ("A layer’s neurons are all ", Strong("alike"), ".")
        if self.dead:
            verb = "is" if len(self.dead) == 1 else "are"
            count = f"{len(self.dead)} of {self.neurons} ReLUs {verb} "
            return (count, Strong("dead"), ": 0 at every point.")
        if self.vanishing:
            times = number(self.shrinkage or 0, 2)
            return ("The gradient ", Strong("vanishes"), f": {times} times smaller in layer 1.")
        return ()

    @property
    def cure(self) -> str:
        """What to try against the `trouble`."""
        if self.alike:
            return "They get the same gradient, so they stay alike. Start at random."
        if self.dead:
            return "Try a lower rate, or tanh."
        return "Try ReLU or tanh, or fewer layers." if self.vanishing else ""


def _alike(model: Network) -> bool:
    for layer, rows in enumerate(model.layers[:-1], 1):
        on = rows[[(layer, index) not in model.architecture.off for index in range(len(rows))]]
        if len(on) > 1 and np.abs(on - on[0]).max() <= 1e-9 * np.abs(on).max():
            return True
    return False


def _dead(model: Network, x: Floats) -> tuple[Neuron, ...]:
    hidden = model.activations(x[:: 1 + len(x) // _SAMPLE])[1:-1]
    silent = (
        (layer, int(index))
        for layer, a in enumerate(hidden, 1)
        for index in np.flatnonzero(~a.any(axis=1))
    )
    return tuple(each for each in silent if each not in model.architecture.off)

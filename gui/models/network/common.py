"""What the views of a network share: typed access to it, its colours, and edits by hand."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from engine.base.arrays import Floats
from engine.models.network.diagnosis import Diagnosis
from engine.models.network.family import NETWORK
from engine.models.network.model import Network
from engine.models.network.problem import NetworkFrame
from engine.models.network.settings import NetworkSettings, Neuron, neuron_of
from engine.models.network.trainer import NetworkTrainer
from engine.training.run import RunState
from engine.training.scene import Scene
from gui.state.app_state import AppState
from gui.style.images import image_of
from gui.style.theme import Theme

_SHADES = 32  # on each side of zero


def settings_of(scene: Scene) -> NetworkSettings:
    return scene.design.settings_of(NETWORK)


def network_of(run_state: RunState) -> Network:
    assert isinstance(run_state.frame.model, Network)
    return run_state.frame.model


def diagnosis_of(run_state: RunState) -> Diagnosis:
    trainer, frame = run_state.run.trainer, run_state.frame
    assert isinstance(trainer, NetworkTrainer) and isinstance(frame, NetworkFrame)
    return Diagnosis.of(trainer.problem, frame)


def neuron_in(model: Network, node: int | None) -> Neuron | None:
    """The neuron that the selection names, if the network still has it."""
    if node is None:
        return None
    (layer, index), sizes = neuron_of(node), model.architecture.sizes
    return (layer, index) if layer < len(sizes) and index < sizes[layer] else None


def sign_colours(model: Network, theme: Theme) -> tuple[str, str]:
    """Negative, then positive. With two classes these are theirs, as the output's sign decides."""
    colours = theme.colours.classes[:2] if model.architecture.classes == 2 else theme.colours.ramp
    return colours[0], colours[-1]


@np.errstate(all="ignore")
def signed_outputs(model: Network, layer: int, values: Floats) -> Floats:
    """A layer's (neurons, n) activations as numbers from −1 to 1, for drawing."""
    own = model.architecture
    if layer > own.depth and own.classes:
        y = own.criterion.outputs(values)
        return y if len(y) > 1 else 2 * y - 1
    if 0 < layer <= own.depth and own.activation.label != "ReLU":
        return values if own.activation.label == "tanh" else 2 * values - 1
    if layer > own.depth:
        values = values - (values.max() + values.min()) / 2
    return np.asarray(values / np.maximum(np.abs(values).max(axis=1, keepdims=True), 1e-300))


def heat_map(values: Floats, colours: tuple[str, str], theme: Theme, strength: float) -> QImage:
    """Of (rows, columns) values from −1 to 1, the bottom row first."""
    shade = (values * _SHADES + (_SHADES + 0.5)).astype(np.intp)
    return image_of(_shades(colours, theme.dark, strength).take(shade, mode="clip"))


@lru_cache(maxsize=32)
def _shades(colours: tuple[str, str], dark: bool, strength: float) -> NDArray[np.uint32]:
    steps, theme = range(-_SHADES, _SHADES + 1), Theme(dark)
    tints = (theme.tint(colours[step > 0], strength * abs(step) / _SHADES) for step in steps)
    return np.array([tint.rgb() for tint in tints], dtype=np.uint32)


def switch_neuron(app: AppState, neuron: Neuron) -> None:
    settings = settings_of(app.document.scene)
    if settings.has(neuron):
        app.document.set(neurons_off=tuple(sorted(set(settings.neurons_off) ^ {neuron})))

"""What neural networks add to the window."""

from engine.models.network.family import NETWORK
from gui.canvas.layers.layer import Overlay
from gui.models.family_view import FamilyView
from gui.models.network.layers import NeuronLayer, NeuronLinesLayer, NeuronTagLayer, PiecesLayer
from gui.models.network.remedies import remedy
from gui.panels.panel import Panel, PanelKind
from gui.state.app_state import AppState


def _network(app: AppState) -> Panel:
    from gui.models.network.network_panel import NetworkPanel

    return NetworkPanel(app)


def _hidden_space(app: AppState) -> Panel:
    from gui.models.network.hidden_space import HiddenSpacePanel

    return HiddenSpacePanel(app)


def _backpropagation(app: AppState) -> Panel:
    from gui.models.network.trace_panels import BackpropagationPanel

    return BackpropagationPanel(app)


def _explain(app: AppState) -> Panel:
    from gui.models.network.trace_panels import NetworkExplainPanel

    return NetworkExplainPanel(app)


def _checks(app: AppState) -> Panel:
    from gui.models.network.checks import ChecksPanel

    return ChecksPanel(app)


NETWORK_VIEW = FamilyView(
    family=NETWORK,
    remedy=remedy,
    stage_panel="network",
    panels=(
        PanelKind(
            "network",
            "Network",
            "Each neuron as a picture of what it computes, and each weight as an edge to drag.",
            _network,
            rank=10,
        ),
        PanelKind(
            "hidden-space",
            "Hidden space",
            "The points and a grid as the last hidden layer sees them, where the boundary is flat.",
            _hidden_space,
            rank=12,
        ),
        PanelKind(
            "backpropagation",
            "Backpropagation",
            "One point, stage by stage with its numbers: forward, the loss, backward, the update.",
            _backpropagation,
            rank=20,
        ),
        PanelKind(
            "checks",
            "Checks",
            "The gradient in each layer, and what is going wrong: alike or dead neurons, overfit.",
            _checks,
            rank=22,
        ),
        PanelKind(
            "explain",
            "Explain",
            "The forward pass at one place, with every neuron's output.",
            _explain,
            rank=45,
        ),
    ),
    layers=(NeuronLayer, NeuronTagLayer),
    overlays=(
        Overlay(
            "neuron-lines",
            "Neurons’ lines",
            "The line of each neuron of the first layer, where its score is zero.",
            NeuronLinesLayer,
        ),
        Overlay(
            "neuron-pieces",
            "Neurons’ pieces",
            "What each neuron of the last hidden layer adds to the curve.",
            PiecesLayer,
        ),
    ),
)

"""The views of the descent topic."""

from gui.lab import Lab
from gui.panels.panel import Panel
from gui.topic import Overlay, PanelKind, Topic
from gui.topics.descent.claims import LINES_OVERLAY, ClaimsLayer
from gui.topics.descent.halos import BatchLayer, LossSizeLayer
from gui.topics.descent.linear import is_linear, is_one_vs_all
from gui.topics.descent.weights import WeightsPanel


def _landscape(lab: Lab) -> Panel:
    from gui.topics.descent.landscape import LandscapePanel

    return LandscapePanel(lab)


def _one_vs_all(lab: Lab) -> Panel:
    from gui.topics.descent.one_vs_all import OneVsAllPanel

    return OneVsAllPanel(lab)


def _explain(lab: Lab) -> Panel:
    from gui.topics.descent.explain import ExplainPanel

    return ExplainPanel(lab)


def _update(lab: Lab) -> Panel:
    from gui.topics.descent.update import UpdatePanel

    return UpdatePanel(lab)


def _race(lab: Lab) -> Panel:
    from gui.topics.descent.race import RacePanel

    return RacePanel(lab)


TOPIC = Topic(
    panels=(
        PanelKind(
            "weights",
            "Weights",
            "The model's equation, with a bar for each weight that you can set by hand.",
            WeightsPanel,
            is_linear,
            rank=10,
        ),
        PanelKind(
            "landscape",
            "Landscape",
            "The cost over two of the weights, and the path that descent takes down it.",
            _landscape,
            is_linear,
            rank=20,
        ),
        PanelKind(
            "one-vs-all",
            "One-vs-all",
            "Each class against the rest: a logistic model of its own, with its own loss.",
            _one_vs_all,
            is_one_vs_all,
            rank=25,
        ),
        PanelKind(
            "explain",
            "Explain",
            "The model's reasoning at one place: terms, their sum, the output and the loss.",
            _explain,
            is_linear,
            rank=45,
        ),
        PanelKind(
            "update",
            "Update",
            "The present step, w ← w − α∇J, with its numbers.",
            _update,
            is_linear,
            rank=50,
        ),
        PanelKind(
            "race",
            "Race",
            "Three learning rates from the same start, on one chart.",
            _race,
            is_linear,
            rank=51,
        ),
    ),
    layers=(BatchLayer,),
    overlays=(
        Overlay(
            LINES_OVERLAY,
            "Each class's line",
            "The line of each class against the rest, and where none or several claim a place.",
            ClaimsLayer,
        ),
        Overlay(
            "loss-sizes",
            "Each point's loss",
            "A disc around each point, whose area is that point's loss.",
            LossSizeLayer,
        ),
    ),
)

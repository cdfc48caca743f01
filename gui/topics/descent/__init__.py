"""The views of the descent topic."""

from engine.descent.family import LINEAR
from engine.descent.loss_comparison import loss_in_use
from gui.canvas.layers.layer import Overlay
from gui.lab import Lab
from gui.models.family_view import FamilyView
from gui.panels.panel import Panel, PanelKind
from gui.topics.descent.claims import LINES_OVERLAY, ClaimsLayer
from gui.topics.descent.halos import BatchLayer, LossSizeLayer
from gui.topics.descent.linear import is_one_vs_all
from gui.topics.descent.remedies import remedy
from gui.topics.descent.weights import WeightsPanel
from gui.topics.regression.loss_fits import LOSS_FITS, LossFitsLayer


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


def _losses(lab: Lab) -> Panel:
    from gui.topics.regression.losses import LossesPanel

    return LossesPanel(lab)


LINEAR_VIEW = FamilyView(
    family=LINEAR,
    remedy=remedy,
    panels=(
        PanelKind(
            "weights",
            "Weights",
            "The model's equation, with a bar for each weight that you can set by hand.",
            WeightsPanel,
            rank=10,
        ),
        PanelKind(
            "landscape",
            "Landscape",
            "The cost over two of the weights, and the path that descent takes down it.",
            _landscape,
            rank=20,
        ),
        PanelKind(
            "losses",
            "Loss ψ",
            "What an error of each size costs, and how hard it pulls on the fit.",
            _losses,
            lambda scene: loss_in_use(scene.spec) is not None,
            rank=22,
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
            rank=45,
        ),
        PanelKind(
            "update",
            "Update",
            "The present step, w ← w − α∇J, with its numbers.",
            _update,
            rank=50,
        ),
        PanelKind(
            "race",
            "Race",
            "Three learning rates from the same start, on one chart.",
            _race,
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
        Overlay(
            LOSS_FITS,
            "Fits under several losses",
            "Drag a point far away, and see which losses follow it and which resist.",
            LossFitsLayer,
        ),
    ),
)

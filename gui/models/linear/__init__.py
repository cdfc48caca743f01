"""The views of the descent topic."""

from engine.models.linear.family import LINEAR
from engine.models.linear.loss_comparison import loss_in_use
from gui.canvas.layers.layer import Overlay
from gui.models.family_view import FamilyView
from gui.models.linear.claims import LINES_OVERLAY, ClaimsLayer
from gui.models.linear.common import is_one_vs_all
from gui.models.linear.halos import BatchLayer, LossSizeLayer
from gui.models.linear.loss_fits import LOSS_FITS, LossFitsLayer
from gui.models.linear.remedies import remedy
from gui.models.linear.weights import WeightsPanel
from gui.panels.panel import Panel, PanelKind
from gui.state.app_state import AppState


def _landscape(app: AppState) -> Panel:
    from gui.models.linear.landscape import LandscapePanel

    return LandscapePanel(app)


def _one_vs_all(app: AppState) -> Panel:
    from gui.models.linear.one_vs_all import OneVsAllPanel

    return OneVsAllPanel(app)


def _explain(app: AppState) -> Panel:
    from gui.models.linear.explain import ExplainPanel

    return ExplainPanel(app)


def _update(app: AppState) -> Panel:
    from gui.models.linear.update import UpdatePanel

    return UpdatePanel(app)


def _gradient_table(app: AppState) -> Panel:
    from gui.models.linear.gradient_table import GradientTablePanel

    return GradientTablePanel(app)


def _race(app: AppState) -> Panel:
    from gui.models.linear.race import RacePanel

    return RacePanel(app)


def _weight_path(app: AppState) -> Panel:
    from gui.models.linear.weight_path import WeightPathPanel

    return WeightPathPanel(app)


def _losses(app: AppState) -> Panel:
    from gui.models.linear.losses import LossesPanel

    return LossesPanel(app)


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
            "The loss of an error of each size, and how hard it pulls on the fit.",
            _losses,
            lambda scene: loss_in_use(scene.spec) is not None,
            rank=22,
        ),
        PanelKind(
            "one-vs-all",
            "One-vs-all",
            "Each class against the rest: a logistic model of its own, with its own cost.",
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
            "The present step of descent, with its numbers.",
            _update,
            rank=50,
        ),
        PanelKind(
            "gradient-table",
            "Step by hand",
            "The next step of descent: each point's part of ∇J, summed into the new weights.",
            _gradient_table,
            rank=71,
        ),
        PanelKind(
            "race",
            "Race",
            "Three learning rates from the same start, on one chart.",
            _race,
            rank=51,
        ),
        PanelKind(
            "weight-path",
            "Weight path",
            "Each weight against the penalty: the lasso brings them to zero one by one.",
            _weight_path,
            rank=52,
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

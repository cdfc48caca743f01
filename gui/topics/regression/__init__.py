"""The views of the regression topic."""

from engine.scene import Scene
from engine.studies.losses import loss_in_use
from gui.lab import Lab
from gui.panels.panel import Panel
from gui.topic import Overlay, PanelKind, Topic
from gui.topics.regression.colour_bar import ColourBarLayer
from gui.topics.regression.loss_fits import LOSS_FITS, LossFitsLayer
from gui.topics.regression.residual_lines import ResidualLinesLayer
from gui.topics.regression.true_curve import TrueCurveLayer


def _regresses(scene: Scene) -> bool:
    return not scene.data.classes


def _errors(lab: Lab) -> Panel:
    from gui.topics.regression.errors import ErrorsPanel

    return ErrorsPanel(lab)


def _losses(lab: Lab) -> Panel:
    from gui.topics.regression.losses import LossesPanel

    return LossesPanel(lab)


def _residuals(lab: Lab) -> Panel:
    from gui.topics.regression.residuals import ResidualsPanel

    return ResidualsPanel(lab)


TOPIC = Topic(
    panels=(
        PanelKind(
            "errors",
            "Errors",
            "MSE, MAE and R² on each set, beside those of always answering the mean.",
            _errors,
            _regresses,
            slot="score",
            rank=1,
        ),
        PanelKind(
            "losses",
            "Loss ψ",
            "What an error of each size costs, and how hard it pulls on the fit.",
            _losses,
            lambda scene: loss_in_use(scene) is not None,
            rank=22,
        ),
        PanelKind(
            "residuals",
            "Residuals",
            "What the model misses at each point: the target less the prediction.",
            _residuals,
            _regresses,
            rank=30,
        ),
    ),
    layers=(ResidualLinesLayer, ColourBarLayer),
    overlays=(
        Overlay(
            "true-curve",
            "True curve",
            "The function that this example's points were drawn from, before the noise.",
            TrueCurveLayer,
        ),
        Overlay(
            LOSS_FITS,
            "Fits under several losses",
            "Drag a point far away, and see which losses follow it and which resist.",
            LossFitsLayer,
        ),
    ),
)

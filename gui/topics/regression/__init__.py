"""The views of the regression topic."""

from engine.scene import Scene
from gui.canvas.layers.layer import Overlay
from gui.lab import Lab
from gui.panels.panel import Panel, PanelKind
from gui.topic import Topic
from gui.topics.regression.colour_bar import ColourBarLayer
from gui.topics.regression.residual_lines import ResidualLinesLayer
from gui.topics.regression.true_curve import TrueCurveLayer


def _regresses(scene: Scene) -> bool:
    return not scene.data.classes


def _errors(lab: Lab) -> Panel:
    from gui.topics.regression.errors import ErrorsPanel

    return ErrorsPanel(lab)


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
    ),
)

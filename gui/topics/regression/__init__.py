"""The views of the regression topic."""

from engine.training.scene import Scene
from gui.canvas.layers.layer import Overlay
from gui.panels.panel import Panel, PanelKind
from gui.state.app_state import AppState
from gui.topics.regression.colour_bar import ColourBarLayer
from gui.topics.regression.residual_lines import ResidualLinesLayer
from gui.topics.regression.true_curve import TrueCurveLayer
from gui.topics.topic import Topic


def _regresses(scene: Scene) -> bool:
    return not scene.data.classes


def _errors(app: AppState) -> Panel:
    from gui.topics.regression.errors import ErrorsPanel

    return ErrorsPanel(app)


def _residuals(app: AppState) -> Panel:
    from gui.topics.regression.residuals import ResidualsPanel

    return ResidualsPanel(app)


TOPIC = Topic(
    panels=(
        PanelKind(
            "errors",
            "Errors",
            "MSE, MAE and R² on each set, beside those of always answering the mean.",
            _errors,
            _regresses,
            position="score",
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

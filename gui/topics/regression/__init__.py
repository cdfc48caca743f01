"""The views of the regression topic."""

from engine.scene import Scene
from gui.lab import Lab
from gui.panels.panel import Panel
from gui.topic import PanelKind, Topic
from gui.topics.regression.residual_lines import ResidualLinesLayer


def _regresses(scene: Scene) -> bool:
    return not scene.data.classes


def _errors(lab: Lab) -> Panel:
    from gui.topics.regression.errors import ErrorsPanel

    return ErrorsPanel(lab)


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
    ),
    layers=(ResidualLinesLayer,),
)

"""The views of the perceptron and the SVM: the swinging line, the street, and Explain."""

from engine.models.margins.family import MARGINS
from gui.models.family_view import FamilyView
from gui.models.margins.remedies import remedy
from gui.models.margins.street import StreetLayer, SupportLayer
from gui.models.margins.swing import MistakeLayer, SwingingBoundaryLayer, SwingingFieldLayer
from gui.panels.panel import Panel, PanelKind
from gui.state.app_state import AppState


def _explain(app: AppState) -> Panel:
    from gui.models.margins.explain import ScoreExplainPanel

    return ScoreExplainPanel(app)


MARGINS_VIEW = FamilyView(
    family=MARGINS,
    panels=(
        PanelKind(
            "explain",
            "Explain",
            "The score at one place, as a sum over the weights or over the support vectors.",
            _explain,
            rank=20,
        ),
    ),
    first_panels=("margin-losses", "lift"),
    layers=(SwingingFieldLayer, SwingingBoundaryLayer, MistakeLayer, StreetLayer, SupportLayer),
    remedy=remedy,
)

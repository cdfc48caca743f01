"""The views of nearest neighbours: the neighbours of a place, Voronoi cells and Explain."""

from engine.models.neighbours.family import NEIGHBOURS
from gui.models.family_view import FamilyView
from gui.models.neighbours.cells import VoronoiLayer
from gui.models.neighbours.if_scaled import IfScaledLayer
from gui.models.neighbours.neighbourhood import NeighbourhoodLayer
from gui.models.neighbours.remedies import remedy
from gui.panels.panel import Panel, PanelKind
from gui.state.app_state import AppState


def _explain(app: AppState) -> Panel:
    from gui.models.neighbours.explain_panel import NeighboursExplainPanel

    return NeighboursExplainPanel(app)


NEIGHBOURS_VIEW = FamilyView(
    family=NEIGHBOURS,
    panels=(
        PanelKind(
            "explain",
            "Explain",
            "The nearest training points of a place, with their distances and their vote or mean.",
            _explain,
            rank=10,
        ),
    ),
    layers=(VoronoiLayer, IfScaledLayer, NeighbourhoodLayer),
    remedy=remedy,
)

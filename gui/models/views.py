"""The table of the families' views."""

from engine.training.scene import Scene
from gui.models.ensembles import ADABOOST_VIEW, BOOSTING_VIEW, FOREST_VIEW
from gui.models.family_view import FamilyView
from gui.models.gaussian import GAUSSIAN_VIEW
from gui.models.linear import LINEAR_VIEW
from gui.models.margins import MARGINS_VIEW
from gui.models.neighbours import NEIGHBOURS_VIEW
from gui.models.network import NETWORK_VIEW
from gui.models.tree import TREE_VIEW

VIEWS = (
    LINEAR_VIEW,
    TREE_VIEW,
    GAUSSIAN_VIEW,
    NEIGHBOURS_VIEW,
    NETWORK_VIEW,
    FOREST_VIEW,
    BOOSTING_VIEW,
    ADABOOST_VIEW,
    MARGINS_VIEW,
)


def view_of(scene: Scene) -> FamilyView:
    return next(view for view in VIEWS if view.family is scene.family)

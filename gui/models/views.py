"""The table of the families' views."""

from engine.scene import Scene
from gui.models.family_view import FamilyView
from gui.topics.descent import LINEAR_VIEW
from gui.topics.trees import TREE_VIEW

VIEWS = (
    LINEAR_VIEW,
    TREE_VIEW,
)


def view_of(scene: Scene) -> FamilyView:
    return next(view for view in VIEWS if view.family is scene.family)

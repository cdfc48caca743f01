"""The views of forests and boosting: the members, the points' part in them, and the vote."""

from dataclasses import replace

from engine.models.ensembles.family import ADABOOST, BOOSTING, FOREST
from gui.models.ensembles.layers import MemberLayer, MemberNodeLayer
from gui.models.ensembles.points import WeightedPointsLayer
from gui.models.ensembles.refits import FOREST_REFITS
from gui.models.ensembles.remedies import stop_early
from gui.models.family_view import FamilyView
from gui.models.tree import TREE_VIEW
from gui.panels.panel import Panel, PanelKind
from gui.state.app_state import AppState


def _members(app: AppState) -> Panel:
    from gui.models.ensembles.members_panel import MembersPanel

    return MembersPanel(app)


def _next_tree(app: AppState) -> Panel:
    from gui.models.ensembles.next_tree_panel import NextTreePanel

    return NextTreePanel(app)


def _explain(app: AppState) -> Panel:
    from gui.models.ensembles.explain_panel import VotePanel

    return VotePanel(app)


def _of_member(name: str, rank: int) -> PanelKind:
    """A single tree's panel, showing the chosen member."""
    kind = next(each for each in TREE_VIEW.panels if each.name == name)

    def make(app: AppState) -> Panel:
        from gui.models.ensembles.opened_panel import OpenedPanel

        return OpenedPanel(app, kind.make)

    return replace(kind, make=make, rank=rank)


_PANELS = (
    PanelKind(
        "members",
        "Members",
        "Every tree so far. Point at one to see it on the canvas, and click to open it.",
        _members,
        rank=10,
    ),
    _of_member("tree", 15),
    _of_member("splits", 20),
    PanelKind("explain", "Explain", "What each tree says at a place.", _explain, rank=25),
)
_NEXT_TREE = PanelKind(
    "next-tree",
    "Next tree",
    "The residuals of the sum so far, and the tree that is fitted to them.",
    _next_tree,
    rank=5,
)

FOREST_VIEW = FamilyView(
    family=FOREST,
    panels=_PANELS,
    layers=(MemberLayer, WeightedPointsLayer, MemberNodeLayer),
    overlays=(FOREST_REFITS,),
    stage_panel="members",
)
ADABOOST_VIEW = replace(FOREST_VIEW, family=ADABOOST, overlays=(), remedy=stop_early)
BOOSTING_VIEW = replace(
    ADABOOST_VIEW, family=BOOSTING, panels=(_NEXT_TREE, *_PANELS), stage_panel="next-tree"
)

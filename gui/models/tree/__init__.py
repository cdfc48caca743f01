"""The views of decision trees: the diagram, the split search, cuts by hand and Explain."""

from engine.models.tree.family import TREE
from gui.models.family_view import FamilyView
from gui.models.tree.cut_labels import CutLabelsLayer
from gui.models.tree.cut_tool import CutTool
from gui.models.tree.cuts import CutsLayer
from gui.models.tree.layer import NodeLayer
from gui.models.tree.leaves import LeavesLayer, StepCurveLayer, UndecidedLeavesLayer
from gui.panels.panel import Panel, PanelKind
from gui.state.app_state import AppState


def _tree(app: AppState) -> Panel:
    from gui.models.tree.tree_panel import TreePanel

    return TreePanel(app)


def _splits(app: AppState) -> Panel:
    from gui.models.tree.splits_panel import SplitsPanel

    return SplitsPanel(app)


def _split_table(app: AppState) -> Panel:
    from gui.models.tree.split_table import SplitTablePanel

    return SplitTablePanel(app)


def _explain(app: AppState) -> Panel:
    from gui.models.tree.explain_panel import TreeExplainPanel

    return TreeExplainPanel(app)


TREE_VIEW = FamilyView(
    family=TREE,
    panels=(
        PanelKind(
            "tree",
            "Tree",
            "The tree's tests, from the root down to the leaves that predict.",
            _tree,
            rank=10,
        ),
        PanelKind(
            "splits",
            "Splits",
            "Why CART cut there: the cost J of every threshold that it tried in one node.",
            _splits,
            rank=20,
        ),
        PanelKind(
            "split-table",
            "Split by hand",
            "The cost J of one cut, worked out from the points. Click a row to cut below it.",
            _split_table,
            rank=71,
        ),
        PanelKind(
            "explain",
            "Explain",
            "The tests that a place meets on its way from the root to a leaf.",
            _explain,
            rank=45,
        ),
    ),
    layers=(
        LeavesLayer,
        StepCurveLayer,
        CutsLayer,
        CutLabelsLayer,
        NodeLayer,
        UndecidedLeavesLayer,
    ),
    stage_panel="tree",
    tools=(CutTool,),
)

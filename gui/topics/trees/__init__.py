"""The views of decision trees: the diagram, the split search, cuts by hand and Explain."""

from engine.trees.family import TREE
from gui.canvas.layers.cut_labels import CutLabelsLayer
from gui.canvas.layers.cuts import CutsLayer
from gui.lab import Lab
from gui.models.family_view import FamilyView
from gui.panels.panel import Panel, PanelKind
from gui.topics.trees.cut_tool import CutTool
from gui.topics.trees.layer import NodeLayer
from gui.topics.trees.leaves import LeavesLayer, StepCurveLayer, UndecidedLeavesLayer


def _tree(lab: Lab) -> Panel:
    from gui.topics.trees.tree_panel import TreePanel

    return TreePanel(lab)


def _splits(lab: Lab) -> Panel:
    from gui.topics.trees.splits_panel import SplitsPanel

    return SplitsPanel(lab)


def _explain(lab: Lab) -> Panel:
    from gui.topics.trees.explain_panel import TreeExplainPanel

    return TreeExplainPanel(lab)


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

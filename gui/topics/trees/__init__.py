"""The views of decision trees: the diagram, the split search, cuts by hand and Explain."""

from gui.lab import Lab
from gui.panels.panel import Panel
from gui.topic import PanelKind, Topic
from gui.topics.trees.cut_tool import CutTool
from gui.topics.trees.layer import NodeLayer
from gui.topics.trees.node_texts import has_tree


def _tree(lab: Lab) -> Panel:
    from gui.topics.trees.tree_panel import TreePanel

    return TreePanel(lab)


def _splits(lab: Lab) -> Panel:
    from gui.topics.trees.splits_panel import SplitsPanel

    return SplitsPanel(lab)


def _explain(lab: Lab) -> Panel:
    from gui.topics.trees.explain_panel import TreeExplainPanel

    return TreeExplainPanel(lab)


TOPIC = Topic(
    panels=(
        PanelKind(
            "tree",
            "Tree",
            "The tree's tests, from the root down to the leaves that predict.",
            _tree,
            has_tree,
            rank=10,
        ),
        PanelKind(
            "splits",
            "Splits",
            "Why CART cut there: the cost J of every threshold that it tried in one node.",
            _splits,
            has_tree,
            rank=20,
        ),
        PanelKind(
            "explain",
            "Explain",
            "The tests that a place meets on its way from the root to a leaf.",
            _explain,
            has_tree,
            rank=45,
        ),
    ),
    layers=(NodeLayer,),
    tools=(CutTool,),
)

"""The views of decision trees: the diagram, the split search, cuts by hand and Explain."""

from gui.lab import Lab
from gui.panels.panel import Panel
from gui.topic import PanelKind, Topic
from gui.topics.trees.captions import has_tree
from gui.topics.trees.cut import Cut
from gui.topics.trees.layer import NodeLayer


def _tree(lab: Lab) -> Panel:
    from gui.topics.trees.tree_panel import TreePanel

    return TreePanel(lab)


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
    ),
    layers=(NodeLayer,),
    tools=(Cut,),
)

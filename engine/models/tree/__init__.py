"""Decision trees (CART) for classification and regression. Start reading at `cart`."""

from .by_hand import cut_by_hand
from .growth import fit_tree
from .node import Node
from .search import CostCurve, NodeSearch, Trial, TrialSide
from .settings import HandCut, TreeSettings
from .stopping import LIMITS, Stop
from .trainer import Cart, TreeFrame
from .tree import Tree
from .wording import question

__all__ = [
    "LIMITS",
    "Cart",
    "CostCurve",
    "HandCut",
    "Node",
    "NodeSearch",
    "Stop",
    "Tree",
    "TreeFrame",
    "TreeSettings",
    "Trial",
    "TrialSide",
    "cut_by_hand",
    "fit_tree",
    "question",
]

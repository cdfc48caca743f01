"""Decision trees (CART) for classification and regression. Start reading at `growth`."""

from .by_hand import cut_by_hand
from .cart import Cart, TreeFrame
from .group import Summary
from .node import LIMITS, Node, Stop
from .search import Curve, Search, Trial
from .settings import HandCut, TreeSettings
from .splitting import Split
from .tree import Tree
from .wording import question, without_unit

__all__ = [
    "LIMITS",
    "Cart",
    "Curve",
    "HandCut",
    "Node",
    "Search",
    "Split",
    "Stop",
    "Summary",
    "Tree",
    "TreeFrame",
    "TreeSettings",
    "Trial",
    "cut_by_hand",
    "question",
    "without_unit",
]

"""The live numbers of a tree and its nodes, for lessons."""

from functools import partial
from typing import Any

import numpy as np

from ...base.measures import Facts, Subject, index_among, undefined
from ...data.dataset import Dataset
from ..family import ModelSpec
from .chi_squared import p_value
from .node import Node
from .settings import TreeSettings
from .tree import Tree


def measures(spec: ModelSpec[TreeSettings], tree: Tree | None) -> Facts:
    names = ("leaves", "depth", "smallest_leaf", "node", "leaf")
    own = undefined(names) if tree is None else _tree_facts(tree, spec.data)
    return own | {"hand_cuts": lambda: len(spec.settings.cuts)}


def node_at(tree: Tree, route: str) -> Node | None:
    """The node that the turns L and R lead to from the root, if the tree has it."""
    node = tree.node(0)
    for turn in route:
        if node.is_leaf:
            return None
        node = tree.node(node.children["LR".index(turn)])
    return node


def _tree_facts(tree: Tree, data: Dataset) -> Facts:
    def subject(node: Node | None) -> Subject | None:
        return Subject(_node_facts(tree, node, data)) if node else None

    return {
        "leaves": lambda: tree.leaves,
        "depth": lambda: tree.depth,
        "smallest_leaf": lambda: min(node.samples for node in tree.nodes if node.is_leaf),
        "node": lambda route="": subject(node_at(tree, route)),
        "leaf": lambda *x: subject(tree.path(np.array(x, dtype=np.float64))[-1][0]),
    }


def route_of(tree: Tree, id: int) -> str:
    return "".join("LR"[turn] for turn in tree.route(id))


def _node_facts(tree: Tree, node: Node, data: Dataset) -> Facts:
    label = partial(index_among, data.classes)
    children = [tree.node(id) for id in node.children]
    cost: Any = None
    if children and node.weight:
        cost = sum(child.weight * child.impurity for child in children) / node.weight
    return {
        "impurity": lambda: node.impurity,
        "points": lambda which=None: node.samples if which is None else node.counts[label(which)],
        "probability": lambda which: node.value[label(which)],
        "prediction": lambda: (
            data.classes[int(node.prediction)] if data.classes else node.prediction
        ),
        "feature": lambda: None if node.feature is None else data.features[node.feature],
        "threshold": lambda: node.threshold,
        "cost": lambda: cost,
        "gain": lambda: None if cost is None else node.impurity - cost,
        "p_value": lambda: p_value(np.array([c.counts for c in children])) if children else None,
        "depth": lambda: node.depth,
        "is_leaf": lambda: node.is_leaf,
        "by_hand": lambda: node.by_hand,
        "stop": lambda: node.stop and node.stop.value,
        "route": lambda: route_of(tree, node.id),
    }

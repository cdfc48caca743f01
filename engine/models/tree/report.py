"""A tree's part of a report."""

from ...base.arrays import plain_counts
from ...base.sentence import amount, number
from ...base.text_table import Lines, cell_number, cell_score, table
from ...data.dataset import Dataset
from ...data.encoding import DateName, Indicator
from ..family import Json
from .node import Node
from .tree import Tree
from .wording import answers, question

_DEEPEST_INDENT = 40
_SIDES = {"yes": "left", "no": "right"}  # of yes, by the answer on the left


def as_json(tree: Tree, data: Dataset) -> Json:
    nodes = [_node(node, data) for node in tree.nodes]
    return {"leaves": tree.leaves, "depth": tree.depth, "nodes": nodes}


def sections(model: Json, data: Json) -> dict[str, Lines]:
    return {"Tree (under each test, yes comes first)": _tree(_yes_first(model["nodes"]), data)}


def _node(node: Node, data: Dataset) -> Json:
    return {
        "feature": node.feature,
        "threshold": node.threshold,
        "test": _test(node, data),
        "yes": None if node.feature is None else _SIDES[answers(data.features[node.feature])[0]],
        "impurity": node.impurity,
        "samples": node.samples,
        "depth": node.depth,
        "counts": plain_counts(node.counts) if data.classes else None,
        "prediction": data.classes[int(node.prediction)] if data.classes else node.prediction,
    }


def _test(node: Node, data: Dataset) -> str | None:
    if node.feature is None or node.threshold is None:
        return None
    name = data.features[node.feature]
    if isinstance(name, Indicator | DateName):
        return question(node, data.features)
    return f"{name} ≤ {number(node.threshold, 8)}"


def _yes_first(nodes: list[Json]) -> list[Json]:
    """Pre-order with each test's yes before its no, from pre-order with the left first."""
    branches: list[list[Json]] = []  # the subtrees that follow, the nearest last
    for node in reversed(nodes):
        first, second = ([], []) if node["feature"] is None else (branches.pop(), branches.pop())
        branches.append(
            [node, *second, *first] if node["yes"] == "right" else [node, *first, *second]
        )
    return branches[0]


def _tree(nodes: list[Json], data: Json) -> Lines:
    rows = [["", "Points", "Impurity", "By class" if data["classes"] else ""]]
    for node in nodes:
        if node["feature"] is not None:
            says = node["test"]
        else:
            says = (
                f"→ {node['prediction'] if data['classes'] else cell_number(node['prediction'], 6)}"
            )
        indent = "  " * min(node["depth"], _DEEPEST_INDENT)
        counts = " / ".join(map(amount, node["counts"] or ()))
        rows.append([indent + says, f"{node['samples']:,}", cell_score(node["impurity"]), counts])
    return table(rows)

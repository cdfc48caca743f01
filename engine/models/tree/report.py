"""A tree's part of a report."""

from ...base.arrays import plain_counts
from ...base.sentence import amount, number
from ...base.text_table import Lines, cell_number, cell_score, table
from ...data.dataset import Dataset
from ..family import Json
from .node import Node
from .tree import Tree

_DEEPEST_INDENT = 40


def as_json(tree: Tree, data: Dataset) -> Json:
    nodes = [_node(node, data) for node in tree.nodes]
    return {"leaves": tree.leaves, "depth": tree.depth, "nodes": nodes}


def sections(model: Json, data: Json) -> dict[str, Lines]:
    return {"Tree (under each test, yes comes first)": _tree(model["nodes"], data)}


def _node(node: Node, data: Dataset) -> Json:
    return {
        "feature": node.feature,
        "threshold": node.threshold,
        "impurity": node.impurity,
        "samples": node.samples,
        "depth": node.depth,
        "counts": plain_counts(node.counts) if data.classes else None,
        "prediction": data.classes[int(node.prediction)] if data.classes else node.prediction,
    }


def _tree(nodes: list[Json], data: Json) -> Lines:
    rows = [["", "Points", "Impurity", "By class" if data["classes"] else ""]]
    for node in nodes:
        if node["feature"] is not None:
            says = f"{data['features'][node['feature']]} ≤ {number(node['threshold'], 8)}"
        else:
            says = (
                f"→ {node['prediction'] if data['classes'] else cell_number(node['prediction'], 6)}"
            )
        indent = "  " * min(node["depth"], _DEEPEST_INDENT)
        counts = " / ".join(map(amount, node["counts"] or ()))
        rows.append([indent + says, f"{node['samples']:,}", cell_score(node["impurity"]), counts])
    return table(rows)

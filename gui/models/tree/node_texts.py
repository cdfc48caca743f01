"""The texts that describe each node of a tree."""

from functools import cached_property

import numpy as np

from engine.base.sentence import UNDEFINED, amount, counted, decimals, number, percent
from engine.base.settings import declared
from engine.models.learning import Prediction
from engine.models.tree import LIMITS, Node, Stop, Tree, TreeFrame, TreeSettings, question
from engine.models.tree.family import TREE
from engine.models.tree.wording import against_cart
from engine.training.run import RunState
from engine.training.scene import Scene
from gui.state.picture import value_range

_WHY = {
    Stop.EMPTY: "no training point is here",
    Stop.PURE: "it is pure, so no cut can improve it",
    Stop.IDENTICAL: "its points are all at one spot, so no cut can part them",
    Stop.PRUNED: "its cut was pruned",
}


def has_tree(scene: Scene) -> bool:
    return scene.family is TREE


def frame_of(run_state: RunState) -> TreeFrame:
    assert isinstance(run_state.frame, TreeFrame)
    return run_state.frame


def why(stop: Stop, scene: Scene) -> str:
    """A reason in full, with the setting that is behind it."""
    if stop in LIMITS:
        limit = declared(TreeSettings)[LIMITS[stop]]
        return f"{stop} (“{limit.label}” is {limit.domain.write(scene.value(limit.name))})"
    return _WHY[stop]


class NodeTexts:
    def __init__(self, tree: Tree, scene: Scene) -> None:
        self.tree, self.scene = tree, scene

    @cached_property
    def _labels(self) -> dict[int, int | None]:
        leaves = [node for node in self.tree.nodes if node.is_leaf]
        values = np.array([leaf.value for leaf in leaves]).T
        best = np.array([int(leaf.prediction) for leaf in leaves])
        prediction, rule = Prediction(values, values, best, True), self.scene.rule
        answers = zip(leaves, rule.choose(prediction), rule.undecided(prediction), strict=True)
        return {leaf.id: None if unsure else int(label) for leaf, label, unsure in answers}

    @cached_property
    def _range(self) -> tuple[float, float]:
        return value_range(self.scene)

    def label(self, leaf: Node) -> int | None:
        """The class that the scene's decision rule gives; None for no decision, or a number."""
        return None if self.tree.regression else self._labels[leaf.id]

    def level(self, node: Node) -> float:
        """A regression node's mean, from 0 (the least target) to 1 (the greatest)."""
        low, high = self._range
        return min(max((node.prediction / 2 - low / 2) / (high / 2 - low / 2 or 1), 0), 1)

    def title(self, node: Node) -> str:
        """The test, or a leaf's prediction."""
        if not node.is_leaf:
            return question(node, self.scene.data.features)
        if self.tree.regression:
            return self.mean(node)
        label = self.label(node)
        return "no decision" if label is None else self.scene.data.classes[label]

    def mean(self, node: Node) -> str:
        """With enough digits to tell apart targets that are large and close."""
        low, high = self._range
        offset = max(abs(low), abs(high)) / (high - low or 1)
        return number(node.prediction, 3 + min(int(np.log10(max(offset, 1))), 12))

    def confidence(self, leaf: Node) -> str:
        label = self.label(leaf)
        return "" if label is None else percent(leaf.value[label], 0)

    def measures(self, node: Node) -> str:
        return f"{self.tree.impurity_name} {self._impurity(node)} · {node.samples:,}"

    def in_full(self, node: Node) -> str:
        """Everything about a node, a line for each thing."""
        size = f"{counted(node.samples, 'training point')} at depth {node.depth}"
        lines = [self.title(node), f"{size}, {self.tree.impurity_name} {self._impurity(node)}"]
        if self.tree.regression:
            lines.append(f"Mean {self.scene.data.target}: {self.mean(node)}")
        for name, count, share in zip(
            self.scene.data.classes, node.counts, node.value, strict=False
        ):
            lines.append(f"{name}: {amount(count)} ({percent(share)})")
        if node.by_hand:
            lines.append(f"Your cut: {against_cart(self.tree, node)}")
        if node.stop is not None:
            lines.append(f"Not split: {why(node.stop, self.scene)}.")
        return "\n".join(lines)

    def _impurity(self, node: Node) -> str:
        return decimals(node.impurity) if node.samples else UNDEFINED

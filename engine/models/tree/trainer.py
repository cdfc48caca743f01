"""The trainer of trees: growth and pruning, played one step at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from ...base.arrays import Floats
from ...base.sentence import Sentence
from ...base.work import Work, complete
from ...data.dataset import Dataset
from ...data.points import Points
from ..finite import FiniteFrame, FiniteTrainer
from ..learning import Schedule
from .growth import TreeBuilder
from .history import SplitStep
from .search import NodeSearch, search_node
from .settings import TreeSettings
from .training_set import TrainingSet
from .tree import Tree
from .wording import describe


@dataclass(frozen=True, eq=False)
class TreeFrame(FiniteFrame):
    """A `Frame`. `node` is the id that this step split or `pruned`; None at step 0."""

    model: Tree
    converged: bool
    node: int | None
    pruned: bool

    @property
    def step(self) -> int:
        return self.model.step

    @property
    def cost(self) -> float:
        return self.model.cost


class Cart(FiniteTrainer[TreeFrame]):
    """A `Trainer` of classification and regression trees. Nothing is computed until asked for."""

    def __init__(
        self, points: Points, settings: TreeSettings, seed: int, weights: Floats | None = None
    ) -> None:
        self.points = points
        self.weights = weights  # (m,) all positive
        self.settings = settings
        self.seed = seed
        self._done = False

    @property
    def schedule(self) -> Schedule:
        prunes = self.settings.prunes(self.points.classes)
        return Schedule.finite_steps("step" if prunes else "split")

    def step(self, frame: TreeFrame) -> TreeFrame | None:
        if frame.converged:
            return None
        step = frame.model.step + 1
        return self._frame(step) if self._done else complete(self.reach(step))

    def carry(self, earlier: Self, frame: TreeFrame) -> Work[TreeFrame | None]:
        """Regrow: to a cut just made by hand, else to the end if it was there, else as far."""
        cuts = self.settings.cuts
        if cuts and cuts[-1] not in earlier.settings.cuts:
            reached = yield from self.reach(len(cuts))
            by_hand = int(reached.model.history.rows["by_hand"].sum())
            return (yield from self.reach(by_hand))
        return (yield from super().carry(earlier, frame))

    def describe(self, frame: TreeFrame, data: Dataset) -> Sentence:
        return describe(frame.model, frame.converged, self.settings, data.features)

    def search(self, tree: Tree, id: int, impurity: str | None = None) -> NodeSearch:
        """The split search in a node of one of this trainer's trees, under either impurity."""
        data = self._builder.data
        if impurity is not None and not tree.regression:
            data = replace(data, criterion=impurity)
        members = np.flatnonzero(tree.inside(id, self.points.x))
        return search_node(data, members, tree.route(id), self.settings, self.seed)

    def unaided(self, leaves: int) -> Work[Tree]:
        """The tree of at most so many leaves that CART grows with no cuts by hand or pruning."""
        return (yield from self._unaided.reach(leaves - 1)).model

    @cached_property
    def _unaided(self) -> "Cart":
        alone = replace(self.settings, cuts=(), greedy=True, prune_p=None, ccp_alpha=0.0)
        return Cart(self.points, alone, self.seed)

    @cached_property
    def _builder(self) -> TreeBuilder:
        points, settings = self.points, self.settings
        criterion = settings.impurity if points.classes else "mse"
        balanced = points.classes and settings.balance_leaves
        weights = points.balanced_weights() if balanced else self.weights
        one_hot = points.classes and points.soft is None
        targets = points.labels == np.arange(points.classes)[:, None] if one_hot else points.targets
        data = TrainingSet(np.ascontiguousarray(points.x.T), targets, criterion, weights)
        return TreeBuilder(data, settings, self.seed)

    @cached_property
    def _training(self) -> Iterator[bool]:
        """The one generator that all callers advance, so cancelling a caller loses no progress."""
        return (True for _ in self._builder.build())

    def reach(self, step: int) -> Work[TreeFrame]:
        """The frame at this step, or the last. Training runs a step ahead, to detect the last."""
        history = self._builder.history
        while not self._done and (history.steps <= step or self._builder.unsearched):
            self._done = not next(self._training, False)
            yield
        return self._frame(min(step, history.steps))

    def _frame(self, step: int) -> TreeFrame:
        history = self._builder.history
        tree, converged = Tree(history, step), step == history.steps
        if step == 0:
            return TreeFrame(tree, converged, None, False)
        event = history.events[step - 1]
        return TreeFrame(tree, converged, event.node, not isinstance(event, SplitStep))

"""The trainer of trees: growth and pruning, played one step at a time."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..data.dataset import Dataset
from ..data.points import Points
from ..errors import InputError
from ..learning import Work, complete
from ..sentence import Sentence
from .growth import Builder
from .history import SplitStep
from .search import NodeSearch, search_node
from .settings import TreeSettings
from .training_set import TrainingSet
from .tree import Tree
from .wording import describe

LAST = sys.maxsize


@dataclass(frozen=True, eq=False)
class TreeFrame:
    """A `Frame`. `node` is the id that this step split or `pruned`; None at step 0."""

    model: Tree
    at_rest: bool
    node: int | None
    pruned: bool

    @property
    def step(self) -> int:
        return self.model.step

    @property
    def cost(self) -> float:
        return self.model.cost

    @property
    def jumped(self) -> bool:
        return False


class Cart:
    """A `Trainer` of classification and regression trees. Nothing is computed until asked for."""

    replays = True

    def __init__(self, points: Points, settings: TreeSettings, seed: int) -> None:
        self.points = points
        self.settings = settings
        self.seed = seed
        self._done = False

    @property
    def unit(self) -> str:
        return "step" if self.settings.prunes(self.points.classes) else "split"

    def prepare(self) -> Work[TreeFrame]:
        return self._reach(0)

    def start(self) -> TreeFrame:
        return complete(self._reach(0))

    def step(self, frame: TreeFrame) -> TreeFrame | None:
        if frame.at_rest:
            return None
        step = frame.model.step + 1
        return self._frame(step) if self._done else complete(self._reach(step))

    def finish(self, frame: TreeFrame) -> Work[TreeFrame]:
        return self._reach(LAST)

    def carry(self, earlier: Self, frame: TreeFrame) -> Work[TreeFrame | None]:
        """Regrow: to a cut just made by hand, else to the end if it was there, else as far."""
        cuts = self.settings.cuts
        if cuts and cuts[-1] not in earlier.settings.cuts:
            reached = yield from self._reach(len(cuts))
            by_hand = int(reached.model.history.rows["by_hand"].sum())
            return (yield from self._reach(by_hand))
        return (yield from self._reach(LAST if frame.at_rest else frame.step))

    def describe(self, frame: TreeFrame, data: Dataset) -> Sentence:
        return describe(frame.model, frame.at_rest, self.settings, data.features)

    def dump(self, frame: TreeFrame) -> dict[str, Any]:
        return {"step": frame.step}

    def load(self, stored: dict[str, Any]) -> TreeFrame:
        step = stored.get("step")
        if set(stored) != {"step"} or type(step) is not int or step < 0:
            raise InputError("A tree's position must be just a step, a whole number from 0 up.")
        frame = complete(self._reach(step))
        if frame.step != step:
            raise InputError(f"This tree has no step {step}: its last is {frame.step}.")
        return frame

    def search(self, tree: Tree, id: int, impurity: str | None = None) -> NodeSearch:
        """The split search in a node of one of this trainer's trees, under either impurity."""
        data = self._builder.data
        if impurity is not None and not tree.regression:
            data = replace(data, criterion=impurity)
        members = np.flatnonzero(tree.inside(id, self.points.x))
        return search_node(data, members, tree.route(id), self.settings, self.seed)

    def unaided(self, leaves: int) -> Work[Tree]:
        """The tree of at most so many leaves that CART grows with no cuts by hand or pruning."""
        return (yield from self._unaided._reach(leaves - 1)).model

    @cached_property
    def _unaided(self) -> "Cart":
        alone = replace(self.settings, cuts=(), greedy=True, prune_p=None, ccp_alpha=0.0)
        return Cart(self.points, alone, self.seed)

    @cached_property
    def _builder(self) -> Builder:
        points, settings = self.points, self.settings
        criterion = settings.impurity if points.classes else "mse"
        weights = points.balanced_weights() if points.classes and settings.balance_leaves else None
        one_hot = points.classes and points.soft is None
        targets = points.labels == np.arange(points.classes)[:, None] if one_hot else points.targets
        data = TrainingSet(np.ascontiguousarray(points.x.T), targets, criterion, weights)
        return Builder(data, settings, self.seed)

    @cached_property
    def _training(self) -> Iterator[bool]:
        """The one generator that all callers advance, so cancelling a caller loses no progress."""
        return (True for _ in self._builder.build())

    def _reach(self, step: int) -> Work[TreeFrame]:
        """The frame at this step, or the last. Training runs a step ahead, to detect the last."""
        history = self._builder.history
        while not self._done and (history.steps <= step or self._builder.unsearched):
            self._done = not next(self._training, False)
            yield
        return self._frame(min(step, history.steps))

    def _frame(self, step: int) -> TreeFrame:
        history = self._builder.history
        tree, at_rest = Tree(history, step), step == history.steps
        if step == 0:
            return TreeFrame(tree, at_rest, None, False)
        event = history.events[step - 1]
        return TreeFrame(tree, at_rest, event.node, not isinstance(event, SplitStep))

"""The trainer of trees: growth and pruning, played one step at a time."""

import sys
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, Self

import numpy as np

from ..data.dataset import Dataset
from ..data.points import Points
from ..errors import InputError
from ..learning import Work, complete
from ..sentence import Sentence
from .group import Sample, presort
from .growth import grow, plant
from .history import Cut, History
from .pruning import prune_by_cost, prune_by_significance
from .search import Search, search
from .settings import TreeSettings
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
        self._history: History | None = None
        # Callers only ever advance this one piece of work, so dropping theirs loses nothing.
        self._training: Iterator[History | None] | None = None
        self._done = False

    @property
    def unit(self) -> str:
        return "step" if self.settings.prunes(self.points.classes) else "split"

    def prepare(self) -> Work[TreeFrame]:
        return self._reach(0)

    def start(self) -> TreeFrame:
        return complete(self._reach(0))

    def step(self, frame: TreeFrame) -> TreeFrame | None:
        return None if frame.at_rest else complete(self._reach(frame.step + 1))

    def finish(self, frame: TreeFrame) -> Work[TreeFrame]:
        return self._reach(LAST)

    def carry(self, earlier: Self, frame: TreeFrame) -> Work[TreeFrame | None]:
        """Regrow: to a cut just made by hand, else to the end if it was there, else as far."""
        cuts = self.settings.cuts
        if cuts and cuts[-1] not in earlier.settings.cuts:
            reached = yield from self._reach(len(cuts))
            history = reached.model.history
            made = history.events[: reached.step]
            by_hand = sum(history.node(event.node, reached.step).by_hand for event in made)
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

    def search(self, tree: Tree, id: int, impurity: str | None = None) -> Search:
        """The split search in a node of one of this trainer's trees, under either impurity."""
        sample = self._sample
        if impurity is not None and not tree.regression:
            sample = replace(sample, criterion=impurity)
        group = complete(presort(sample, np.flatnonzero(tree.inside(id, self.points.x))))
        return search(group, tree.route(id), self.settings, self.seed)

    def unaided(self, leaves: int) -> Work[Tree]:
        """The tree of at most so many leaves that CART grows with no cuts by hand or pruning."""
        return (yield from self._unaided._reach(leaves - 1)).model

    @cached_property
    def _unaided(self) -> "Cart":
        alone = replace(self.settings, cuts=(), greedy=True, prune_p=None, ccp_alpha=0.0)
        return Cart(self.points, alone, self.seed)

    @cached_property
    def _sample(self) -> Sample:
        return Sample.of(self.points, self.settings.impurity, self.settings.balance_leaves)

    def _reach(self, step: int) -> Work[TreeFrame]:
        """The frame at this step, or the last. Training runs one ahead, to tell which it is."""
        if self._training is None:
            self._training = _train(self._sample, self.settings, self.seed)
        while not self._done and (self._history is None or self._history.steps <= step):
            try:
                self._history = next(self._training)
            except StopIteration:
                self._done = True
            yield
        history = self._history
        assert history is not None
        step = min(step, history.steps)
        tree, at_rest = Tree(history, step, self._sample.criterion), step == history.steps
        if step == 0:
            return TreeFrame(tree, at_rest, None, False)
        event = history.events[step - 1]
        return TreeFrame(tree, at_rest, event.node, not isinstance(event, Cut))


def _train(
    sample: Sample, settings: TreeSettings, seed: int
) -> Generator[History | None, None, None]:
    """All of training. At every pause it yields the history, once there is one."""
    history, root = yield from plant(sample, settings, seed)
    stages = [grow(history, root, settings, seed)]
    if settings.prune_p is not None and sample.points.classes:
        stages.append(prune_by_significance(history, settings.prune_p))
    if settings.ccp_alpha > 0:
        stages.append(prune_by_cost(history, settings.ccp_alpha))
    yield history
    for _ in chain(*stages):
        yield history

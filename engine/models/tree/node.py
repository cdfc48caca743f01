"""One node of a tree, as it stands at one step."""

from typing import Any

from ...base.arrays import Floats
from .history import TreeHistory
from .stopping import Stop


def _field(name: str, of_test: bool = False) -> Any:
    """A number in the node's row. A leaf has None for the numbers of a test."""

    def read(node: "Node") -> Any:
        return None if of_test and node.is_leaf else node.history.columns[name].item(node.id)

    return property(read)


class Node:
    """A rectangle low < x ≤ high with its training points, and the test that divides it, if any.

    id          the same at every step; the root is 0, and split k makes 2k − 1 and 2k
    samples     how many training points it holds
    weight      their weight, which is their number unless the classes are balanced
    counts      (K,) points in each class, unweighted; (1,) for regression
    value       (K,) probabilities, or (1,) the mean; without points, its parent's
    prediction  the index of the likeliest class (the first on a tie), or the mean
    low, high   (d,) infinite where the rectangle is open
    stop        why a leaf stays one; None while it may still be split, and in other nodes
    left        the child where feature ≤ threshold
    gap         the training values on either side of the threshold
    """

    __slots__ = ("history", "id", "is_leaf", "left", "step")

    depth: int = _field("depth")
    impurity: float = _field("impurity")
    samples: int = _field("samples")
    weight: float = _field("weight")
    feature: int | None = _field("feature", of_test=True)
    threshold: float | None = _field("threshold", of_test=True)

    def __init__(self, history: TreeHistory, id: int, step: int) -> None:
        self.history, self.id, self.step = history, id, step
        self.left = history.left_child(id, step)
        self.is_leaf = self.left is None

    @property
    def right(self) -> int | None:
        return None if self.left is None else self.left + 1

    @property
    def children(self) -> tuple[int, ...]:
        return () if self.left is None else (self.left, self.left + 1)

    @property
    def parent(self) -> int | None:
        return self.history.columns["parent"].item(self.id) if self.id else None

    @property
    def counts(self) -> Floats:
        return self.history.columns["counts"][self.id]  # type: ignore[no-any-return]

    @property
    def value(self) -> Floats:
        return self.history.columns["value"][self.id]  # type: ignore[no-any-return]

    @property
    def prediction(self) -> float:
        return float(self.value[0]) if self.history.criterion == "mse" else int(self.value.argmax())

    @property
    def low(self) -> Floats:
        return self.history.bounds(self.id)[0]

    @property
    def high(self) -> Floats:
        return self.history.bounds(self.id)[1]

    @property
    def stop(self) -> Stop | None:
        return self.history.stop(self.id, self.step) if self.is_leaf else None

    @property
    def gap(self) -> tuple[float, float] | None:
        return None if self.is_leaf else tuple(self.history.columns["gap"][self.id].tolist())

    @property
    def by_hand(self) -> bool:
        return not self.is_leaf and bool(self.history.columns["by_hand"].item(self.id))

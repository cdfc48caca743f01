"""One node of a tree, as it stands at one step."""

from dataclasses import dataclass
from enum import StrEnum

from ..arrays import Floats


class Stop(StrEnum):
    """Why a leaf is not split, or why a threshold is forbidden. The value can be shown as it is."""

    EMPTY = "no points"
    PURE = "pure"
    IDENTICAL = "identical points"
    DEPTH = "depth limit"
    FEW_POINTS = "too few points"
    SMALL_LEAF = "leaves too small"
    LIGHT_LEAF = "leaves too light"
    LEAF_LIMIT = "leaf limit"
    NOT_DRAWN = "feature not drawn"
    PRUNED = "pruned"


# The setting behind each reason that is a limit.
LIMITS = {
    Stop.DEPTH: "max_depth",
    Stop.FEW_POINTS: "min_samples_split",
    Stop.SMALL_LEAF: "min_samples_leaf",
    Stop.LIGHT_LEAF: "min_weight_fraction_leaf",
    Stop.LEAF_LIMIT: "max_leaf_nodes",
    Stop.NOT_DRAWN: "max_features",
}


@dataclass(frozen=True, eq=False, slots=True)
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

    id: int
    parent: int | None
    depth: int
    impurity: float
    samples: int
    weight: float
    counts: Floats
    value: Floats
    prediction: float
    low: Floats
    high: Floats
    stop: Stop | None = None
    left: int | None = None
    right: int | None = None
    feature: int | None = None
    threshold: float | None = None
    gap: tuple[float, float] | None = None
    by_hand: bool = False

    @property
    def is_leaf(self) -> bool:
        return self.left is None

    @property
    def children(self) -> tuple[int, ...]:
        return () if self.left is None or self.right is None else (self.left, self.right)

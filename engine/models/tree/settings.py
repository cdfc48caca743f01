"""What the user decides about a tree: its impurity, its limits, its pruning and cuts by hand."""

import math
from dataclasses import dataclass
from typing import ClassVar

from ...base.errors import InputError
from ...base.settings import Choice, Number, Settings, Switch, setting

Route = tuple[int, ...]  # the turns from the root to a node: 0 left (yes), 1 right (no)


@dataclass(frozen=True)
class HandCut:
    """The test feature ≤ threshold, in the leaf that `route` reaches through the earlier cuts.

    Nothing here refers to a point, so the cut stays where it is when the points change.
    """

    route: Route
    feature: int
    threshold: float

    def __post_init__(self) -> None:
        if self.feature < 0 or not math.isfinite(self.threshold) or set(self.route) - {0, 1}:
            raise InputError(
                "A cut needs a route of zeros and ones, a feature and a finite threshold."
            )


def _whole(*stops: int | None, none: str | None = None) -> Number:
    """Whole numbers from the first stop up."""
    return Number(stops[0] or 0, math.inf, stops, whole=True, none=none)


@dataclass(frozen=True)
class TreeSettings(Settings):
    """The limits have scikit-learn's names and meanings. None of them binds a cut made by hand."""

    max_depth: int | None = setting(
        3,
        "Maximum depth",
        _whole(*range(1, 11), 12, 15, 20, None, none="no limit"),
        "The most tests on the way to a leaf. A deeper tree draws more and smaller rectangles.",
    )
    impurity: str = setting(
        "gini",
        "Impurity",
        Choice({"gini": "Gini", "entropy": "Entropy"}),
        "How the mix of classes in a rectangle is measured. The two mostly choose the same cuts.",
    )
    min_samples_split: int = setting(
        2,
        "Fewest points to split",
        _whole(2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 75, 100, 200),
        "A rectangle with fewer training points than this is not cut again.",
    )
    min_samples_leaf: int = setting(
        1,
        "Fewest points in a leaf",
        _whole(1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100),
        "A cut must leave this many points on each side. Raise it to remove the thin slivers.",
    )
    min_weight_fraction_leaf: float = setting(
        0.0,
        "Least weight in a leaf",
        Number(0, 0.5, (0.0, 0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5), share=True),
        "A cut must leave this share of all the points' weight on each side, so none is tiny.",
    )
    max_leaf_nodes: int | None = setting(
        None,
        "Most leaves",
        _whole(*range(2, 9), 10, 12, 16, 24, 32, 50, 100, None, none="no limit"),
        "Growth stops at this many rectangles. The most useful cuts are made first.",
    )
    max_features: int | None = setting(
        None,
        "Features tried",
        _whole(1, 2, None, none="all"),
        "Each node searches only this many features, drawn at random, so the cuts vary by seed.",
    )
    balance_leaves: bool = setting(
        False,
        "Balance the classes",
        Switch(),
        "Every class weighs the same in total, so a rare class wins more of the picture.",
    )
    prune_p: float | None = setting(
        None,
        "Prune by χ² above p",
        Number(0, 1, (None, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.001), none="off"),
        "After growth, remove the cuts that chance could explain. A lower level removes more.",
    )
    ccp_alpha: float = setting(
        0.0,
        "Prune by cost α",
        Number(0, math.inf, (0.0, 1e-4, 3e-4, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.3, 1)),
        "The price of a leaf. After growth, remove the branches that lower the cost by less.",
    )
    greedy: bool = setting(
        True,
        "Let CART cut",
        Switch(),
        "CART goes on after the cuts made by hand. Switch it off to make every cut yourself.",
    )
    cuts: tuple[HandCut, ...] = ()
    hashed_draws: ClassVar[bool] = False  # whether `stopping.hashed_features` draws the features

    def prunes(self, classes: int) -> bool:
        """Whether pruning follows growth. The χ² test needs classes."""
        return self.ccp_alpha > 0 or (self.prune_p is not None and classes > 0)

"""What the user decides about a forest, gradient boosting and AdaBoost."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

from ...base.settings import Number, Settings, Switch, declared, setting
from ..tree import TreeSettings

MOST_STEPS = 2000
USUAL = 0  # features tried


class FeatureCount(Number):
    """A number of features, None for all, or `USUAL`."""

    def describe(self) -> str:
        return super().describe().replace("from 0 up", "from 1 up, 0 (usual)")

    def read(self, text: str) -> object:
        return USUAL if text.strip().lower() == "usual" else super().read(text)

    def write(self, value: Any) -> str:
        return "usual" if value == USUAL else super().write(value)


@dataclass(frozen=True)
class MemberSettings(TreeSettings):
    """The settings of one of an ensemble's trees."""

    hashed_draws: ClassVar[bool] = True


def _of_trees(name: str, default: Any = ...) -> Any:
    """A single tree's setting, perhaps with another default."""
    own = declared(TreeSettings)[name]
    return setting(own.default if default is ... else default, own.label, own.domain, own.help)


def _count(label: str, help: str) -> int:
    stops = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500)
    return setting(50, label, Number(1, MOST_STEPS, stops, whole=True), help)


@dataclass(frozen=True)
class EnsembleSettings(Settings):
    """A setting that a single tree also has applies to each member."""

    n_estimators: int = _count("Trees", "How many trees vote. More make the picture smoother.")
    max_depth: int | None = _of_trees("max_depth", None)
    min_samples_split: int = _of_trees("min_samples_split")
    min_samples_leaf: int = _of_trees("min_samples_leaf")
    min_weight_fraction_leaf: float = _of_trees("min_weight_fraction_leaf")
    max_leaf_nodes: int | None = _of_trees("max_leaf_nodes")
    max_features: int | None = _of_trees("max_features")
    ccp_alpha: float = _of_trees("ccp_alpha")

    def of_member(self, features: int, classes: int) -> MemberSettings:
        shared = declared(type(self)).keys() & declared(TreeSettings).keys()
        values = {name: getattr(self, name) for name in shared}
        tried = self.max_features
        if tried == USUAL:
            tried = math.isqrt(features) if classes else None
        values["max_features"] = tried if tried and tried < features else None
        return MemberSettings(**values)


@dataclass(frozen=True)
class ForestSettings(EnsembleSettings):
    max_features: int | None = setting(
        USUAL,
        "Features tried",
        FeatureCount(0, math.inf, (USUAL, 1, 2, None), whole=True, none="all"),
        "Each node searches this many, drawn at random. The usual is √d, or all in a regression.",
    )
    bootstrap: bool = setting(
        True,
        "Bootstrap",
        Switch(),
        "Each tree gets its own sample, drawn with replacement. Without it the trees differ less.",
    )
    impurity: str = _of_trees("impurity")
    prune_p: float | None = _of_trees("prune_p")


@dataclass(frozen=True)
class BoostingSettings(EnsembleSettings):
    n_estimators: int = _count("Rounds", "How many corrections are added. Too many overfit.")
    max_depth: int | None = _of_trees("max_depth", 2)
    rate: float = setting(
        0.1,
        "Learning rate",
        Number(1e-6, 2, (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0)),
        "The share of each tree that is added. A lower rate needs more trees, and is smoother.",
    )


@dataclass(frozen=True)
class AdaBoostSettings(EnsembleSettings):
    n_estimators: int = _count("Rounds", "How many corrections are added. Too many overfit.")
    max_depth: int | None = _of_trees("max_depth", 1)
    impurity: str = _of_trees("impurity")
    prune_p: float | None = _of_trees("prune_p")

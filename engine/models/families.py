"""The table of model families, and the ways to look a model up in it."""

from typing import Any

from .ensembles.family import ADABOOST, BOOSTING, FOREST
from .family import Family, Kind
from .gaussian.family import GAUSSIAN
from .linear.family import LINEAR
from .margins.family import MARGINS
from .neighbours.family import NEIGHBOURS
from .network.family import NETWORK
from .tree.family import TREE

# The order is that of the menus. A setting that the present family lacks belongs to the first
# family that has it, so add new families at the end.
FAMILIES: tuple[Family[Any, Any], ...] = (
    LINEAR,
    TREE,
    GAUSSIAN,
    NEIGHBOURS,
    NETWORK,
    FOREST,
    BOOSTING,
    ADABOOST,
    MARGINS,
)

KINDS = tuple(kind for family in FAMILIES for kind in family.kinds)
TASKS = {"classify": "Classify", "regress": "Regress"}
_FAMILY_OF = {kind.name: family for family in FAMILIES for kind in family.kinds}


def family_of(model: str) -> Family[Any, Any]:
    return _FAMILY_OF[model]


def kinds_for(task: str) -> dict[str, Kind]:
    """By name, the prominent ones first."""
    kinds = sorted(KINDS, key=lambda kind: not kind.prominent)
    return {kind.name: kind for kind in kinds if kind.task == task}


def default_model(classes: int) -> str:
    return {0: "linear", 2: "logistic"}.get(classes, "one-vs-all")

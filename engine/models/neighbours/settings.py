"""What the user decides about nearest neighbours."""

import math
from dataclasses import dataclass

from ...base.settings import Choice, Number, Settings, Switch, setting

K_STOPS = (1, 2, 3, 4, 5, 7, 9, 11, 15, 21, 31, 51, 75, 101)


@dataclass(frozen=True)
class NeighboursSettings(Settings):
    n_neighbors: int = setting(
        5,
        "Neighbours k",
        Number(1, math.inf, K_STOPS, whole=True),
        "How many of the nearest training points are asked. More make the picture smoother.",
    )
    metric: str = setting(
        "euclidean",
        "Distance",
        Choice({"euclidean": "Euclidean", "manhattan": "Manhattan"}),
        "In a straight line, so that a circle holds the neighbours, or along the axes: a diamond.",
    )
    scale: bool = setting(
        True,
        "Scale the features",
        Switch(),
        "Gives every feature the same spread. Without it, the one with large numbers decides.",
    )
    neighbor_weights: str = setting(
        "uniform",
        "Neighbours’ weights",
        Choice({"uniform": "Equal", "distance": "1/distance"}),
        "By 1/distance a nearer neighbour counts for more, and every training point is fitted.",
    )

"""The points that a tree is grown on, and the statistics of the points in a node."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base.arrays import Floats, Ints
from .cart import Impurity, OpenLeaf, entropy, gini, mse, rounding

IMPURITIES: dict[str, Impurity] = {"gini": gini, "entropy": entropy, "mse": mse}
IMPURITY_NAMES = {"gini": "Gini", "entropy": "entropy", "mse": "MSE"}

# Squares of huge targets are capped here, which leaves room to add them up.
CEILING = 1e300

# A record for each node. `Node` explains the fields, except for these:
#   stop        an index into `stopping.STOPS`
#   cost, gain  J and G − J of CART's best split, even where another was made by hand
#   gone        the step that prunes the node away, or 0
Rows = NDArray[Any]
_FIELDS = [
    *((name, np.float64) for name in ("weight", "impurity", "threshold", "cost", "gain")),
    *((name, np.int32) for name in ("parent", "left", "depth", "samples", "feature", "gone")),
    *(("stop", np.int32), ("pure", np.int16), ("by_hand", np.int16)),  # these fill 8 bytes
]


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """n points as plain arrays.

    x          (d, n) features
    targets    (K, n) label distributions, best as booleans if one-hot; (1, n) numbers for "mse"
    criterion  "gini", "entropy" or "mse"
    weights    (n,) all positive, or None when all are one
    """

    x: Floats
    targets: NDArray[Any]
    criterion: str
    weights: Floats | None = None

    @cached_property
    def weight(self) -> float:
        return self.x.shape[1] if self.weights is None else float(self.weights.sum())

    @cached_property
    def labels(self) -> NDArray[np.uint8] | None:
        """(n,) the classes, if counting them is enough: no soft labels and no weights."""
        if self.weights is not None or self.targets.dtype != np.bool_:
            return None
        classes = np.arange(len(self.targets), dtype=np.min_scalar_type(len(self.targets)))
        return np.asarray(np.einsum("k,kn->n", classes, self.targets))

    @cached_property
    def _ones(self) -> Floats:
        return np.ones(self.x.shape[1])

    @cached_property
    def row_type(self) -> np.dtype[Any]:
        outputs = (len(self.targets),)
        arrays = [("counts", float, outputs), ("value", float, outputs), ("gap", float, (2,))]
        return np.dtype([*arrays, *_FIELDS])

    def summarise(self, members: Ints, sizes: Ints) -> tuple[Rows, Floats]:
        """Rows for nodes whose members are listed one node after another, and the members' targets.

        Regression targets come back standardised within each node. A node with no points has equal
        class shares, or the mean 0.
        """
        rows, y = np.zeros(len(sizes), self.row_type), self.targets.take(members, 1, mode="clip")
        if np.count_nonzero(sizes) < len(sizes):
            rows["value"], rows["pure"] = 0 if self.criterion == "mse" else 1 / len(y), True
            if len(members):
                rows[sizes > 0], y = self.summarise(members, sizes[sizes > 0])
            return rows, y
        starts = sizes.cumsum() - sizes
        weights = None if self.weights is None else self.weights.take(members)
        weight = sizes if weights is None else np.add.reduceat(weights, starts)
        rows["samples"], rows["weight"] = sizes, weight

        def sums(values: Floats) -> Floats:
            return np.add.reduceat(values if weights is None else values * weights, starts, axis=1)

        if self.criterion != "mse":
            counts = np.add.reduceat(y, starts, axis=1, dtype=np.result_type(y, np.int32))
            shares = counts if weights is None else sums(y)
            if self.labels is None:  # rounding in weights and soft labels must not settle a tie
                most = shares.max(axis=0)
                shares = np.where(shares >= most * (1 - 1e-12), most, shares)
                weight = shares.sum(axis=0)
            shares = shares / weight
            rows["counts"], rows["value"] = counts.T, shares.T
            rows["impurity"] = impurity = IMPURITIES[self.criterion](shares)
            rows["pure"] = impurity == 0
            return rows, y

        # Scaled to −1…1 first, so that neither 1e9 + 1e-3 nor 1e-200 is lost in a square.
        low, high = np.minimum.reduceat(y[0], starts), np.maximum.reduceat(y[0], starts)
        rows["pure"] = pure = low == high
        centre = np.where(pure, low, low / 2 + high / 2)
        spread = np.where(pure, 1, np.maximum(high - centre, centre - low))
        y = (y - centre.repeat(sizes)) / spread.repeat(sizes)
        shift = sums(y)[0] / weight
        y -= shift.repeat(sizes)
        variance = sums(y * y)[0] / weight
        rows["counts"][:, 0], rows["value"][:, 0] = sizes, centre + shift * spread
        with np.errstate(over="ignore"):
            rows["impurity"] = np.minimum(variance * spread * spread, CEILING)
        return rows, y / np.sqrt(np.maximum(variance, 1e-300)).repeat(sizes)

    def leaf(self, id: int, path: int, members: Ints, y: Floats) -> OpenLeaf:
        """A leaf in the form that the search reads, from the targets that `summarise` gave."""
        weights = self._ones[: len(members)] if self.weights is None else self.weights.take(members)
        y = np.vstack([y, y * y]) if self.criterion == "mse" else y
        return OpenLeaf(id, path, members, self.x.take(members, axis=1), y, weights)

    def unscaled(self, costs: Any, samples: Any, impurity: Any) -> Any:
        """Costs or gains from a search in such nodes, in the data's units. Mere rounding is 0."""
        costs = costs * (costs > rounding(samples)) + 0.0
        return costs * impurity if self.criterion == "mse" else costs


def priority(drop: float) -> float:
    """A drop in the tree's cost to 11 digits, so that drops which differ by rounding are equal."""
    return drop and float(f"{drop:.10e}")


def gap(values: Floats, threshold: float) -> tuple[float, float]:
    """The nearest values a ≤ threshold < b; infinite on a side without any."""
    rising = np.sort(values)
    at = int(rising.searchsorted(threshold, "right"))
    return rising.item(at - 1) if at else -np.inf, rising.item(at) if at < len(rising) else np.inf

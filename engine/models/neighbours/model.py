"""The model: the training points with their scaling, and the choice of how to search them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.work import Work, stop_if_cancelled
from ...data.points import Points
from ..learning import Model, Prediction
from . import knn
from .kd_tree import KdTree
from .settings import NeighboursSettings

_BATCH = 50_000  # distances measured at one time, so that memory is linear in the points
_TREE_BATCH = 2_000_000  # places × `cost_per_place` that the k-d tree searches at one time
_MOST_TREE_FEATURES = 12  # with more, nearly every box is within reach


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    """The neighbours of one place, nearest first.

    rows       (k,) among the training points
    distances  (k,) in deviations, or with scaling off in the data's units
    shares     (k,) of the vote; they sum to one
    reach      (d,) how far the circle or diamond that holds them extends along each feature
    """

    place: Floats
    rows: Ints
    distances: Floats
    shares: Floats
    reach: Floats
    prediction: Prediction


@dataclass(frozen=True, eq=False)
class NeighboursModel(Model):
    """Without a `tree`, every distance is measured."""

    points: Points
    settings: NeighboursSettings
    tree: KdTree | None = None
    jumps = True

    @property
    def k(self) -> int:
        return min(self.settings.n_neighbors, len(self.points))

    @property
    def power(self) -> int:
        return knn.POWERS[self.settings.metric]

    @property
    def parameters(self) -> int:
        """Every stored feature and target."""
        return self.points.x.size + len(self.points)

    @property
    def loss_name(self) -> str:
        return "Brier score" if self.points.classes else "squared error"

    @property
    def cost_per_place(self) -> int:
        search = self._tree_cost if self.tree else self._scan_cost
        return max(search + self.k * (len(self._targets) + 2), 1)

    @cached_property
    def deviations(self) -> Floats:
        """(d,) each feature's population deviation; 0 if it is constant."""
        if not len(self.points):
            return np.zeros(len(self._columns))
        sizes = _power_of_two(np.abs(self._columns).max(axis=1))
        varies = (self._columns != self._columns[:, :1]).any(axis=1)
        return np.asarray((self._columns / sizes[:, np.newaxis]).std(axis=1) * sizes * varies)

    def indexed(self) -> Work["NeighboursModel"]:
        """The same model with a k-d tree, if that makes it quicker."""
        if len(self._columns) > _MOST_TREE_FEATURES or self._tree_cost >= self._scan_cost:
            return self
        tree = yield from KdTree.build(self._columns, self._spread, self.power, self.k)
        return replace(self, tree=tree)

    def predict(self, x: Floats) -> Prediction:
        size = (
            _TREE_BATCH // self.cost_per_place if self.tree else _BATCH // max(len(self.points), 1)
        )
        batches = np.array_split(x.T, len(x) // max(size, 1) + 1, axis=1)
        return self._prediction([self._outputs(list(b)) for b in batches if b.size])

    def predict_grid(self, xs: Floats, ys: Floats) -> Prediction:
        """Each feature's part of the distances is worked out once for a whole row or column."""
        rows = _BATCH // max(len(xs) * len(self.points), 1)
        if self.tree or not rows:
            return super().predict_grid(xs, ys)
        bands = (ys[first : first + rows, np.newaxis] for first in range(0, len(ys), rows))
        return self._prediction([self._outputs([xs, band]) for band in bands])

    def neighbourhood(self, place: Floats) -> Neighbourhood:
        """Of a (d,) place. There must be training points."""
        places = list(place[:, np.newaxis])
        with np.errstate(over="ignore"):
            rows = self._nearest(places)
            distances = self._distances(places, rows)[0]
            order = np.argsort(distances, kind="stable")
            weights = self._weights(places, rows)[0, order]
            return Neighbourhood(
                place,
                rows[0, order],
                distances[order] * (1 if self.settings.scale else self._spread[0]),
                weights / weights.sum(),
                distances.max() * self._spread,
                self.predict(place[np.newaxis]),
            )

    def _outputs(self, places: Sequence[Floats]) -> Floats:
        """(K, n) at places that are given by feature, in arrays that broadcast to n values."""
        stop_if_cancelled()
        if not self.k:
            classes, n = self.points.classes, np.broadcast(*places).size
            return np.full((max(classes, 1), n), 1 / classes if classes else 0.0)
        with np.errstate(over="ignore"):
            rows = self._nearest(places)
            weights = self._weights(places, rows)
        return knn.average(self._targets.take(rows, axis=1), weights) * self._target_unit

    def _nearest(self, places: Sequence[Floats]) -> Ints:
        if self.tree:
            return self.tree.nearest(np.array(places))
        each = (column[..., np.newaxis] for column in places)
        distances = knn.powered_distances(each, self._columns, self._spread, self.power)
        return knn.nearest(distances.reshape(-1, len(self.points)), self.k)

    def _distances(self, places: Sequence[Floats], rows: Ints) -> Floats:
        each = (column.reshape(-1, 1) for column in np.broadcast_arrays(*places))
        neighbours = (column.take(rows) for column in self._columns)
        powered = knn.powered_distances(each, neighbours, self._spread, self.power)
        return np.asarray(powered ** (1 / self.power))

    def _weights(self, places: Sequence[Floats], rows: Ints) -> Floats:
        if self.settings.neighbor_weights == "uniform":
            return np.ones(rows.shape)
        return knn.weights(self._distances(places, rows))

    def _prediction(self, parts: list[Floats]) -> Prediction:
        outputs = np.hstack([np.empty((len(self._targets), 0)), *parts])
        return Prediction(outputs, outputs, knn.winner(outputs), bool(self.points.classes))

    @cached_property
    def _columns(self) -> Floats:
        return np.ascontiguousarray(self.points.x.T)

    @cached_property
    def _spread(self) -> Floats:
        """(d,) the unit of each feature. With scaling off it is one for all, against overflow."""
        if self.settings.scale:
            return np.where(self.deviations > 0, self.deviations, 1.0)
        return np.full(len(self._columns), _power_of_two(self.deviations.max()))

    @cached_property
    def _target_unit(self) -> float:
        """Targets are summed in this unit, so that the sum cannot overflow."""
        return float(_power_of_two(np.abs(self.points.targets).max(initial=0)))

    @cached_property
    def _targets(self) -> Floats:
        return self.points.targets / self._target_unit

    @property
    def _scan_cost(self) -> int:
        return len(self.points) * (len(self._columns) + 1)

    @property
    def _tree_cost(self) -> int:
        """As measured, in the unit of `_scan_cost`."""
        return int((700 + 120 * self.k) * 2.7 ** max(len(self._columns) - 2, 0))


def _power_of_two(size: Floats) -> Floats:
    """The largest that is not above a size. Dividing by it is exact, so ties stay ties."""
    return np.asarray(np.ldexp(0.5, np.frexp(size)[1]))

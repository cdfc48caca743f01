"""A slice: the plane through the data's space on which all but two axes are held still."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..base.arrays import Floats, Ints
from .column_types import ColumnType
from .dataset import Dataset
from .encoding import Encoding
from .points import Set

# The names of the view's options that choose a slice. `AT` is followed by a column's name.
ACROSS, UP, AT = "slice.across", "slice.up", "slice.at."

_REACH = 0.6  # in standard deviations: at this distance, a point's nearness is 0.61
_OTHER_LEVEL = 2.0  # the distance between any two levels
_FAR = 1e6
_SAMPLE = 2000


@dataclass(frozen=True)
class Slice:
    """Maps positions in a picture to places, which are what a model takes, and back.

    Level i of a text axis is the band of positions from i − ½ to i + ½.

    shown   which of the data's axes go across and up; one, if the data has only one
    values  (axes,) where each of the others is held; zero for those that are shown
    """

    shown: tuple[int, ...]
    values: tuple[float, ...]
    encoding: Encoding

    @classmethod
    def of(cls, data: Dataset, options: Mapping[str, object]) -> "Slice":
        """By default it shows the first two axes, and holds each other one at a typical value."""
        names = data.axis_names
        if len(names) <= 2:
            return cls(tuple(range(len(names))), (0.0,) * len(names), data.encoding)
        named = [options.get(ACROSS), options.get(UP)]
        unused = (index for index, name in enumerate(names) if name not in named)
        across = names.index(str(named[0])) if named[0] in names else next(unused)
        up = names.index(str(named[1])) if named[0] != named[1] in names else next(unused)
        values = [0.0] * len(names)
        for axis, kind in enumerate(data.axis_types):
            if axis not in (across, up):
                value = _stored(options.get(AT + names[axis]), kind)
                values[axis] = _typical(sample(data, axis), kind) if value is None else value
        return cls((across, up), tuple(values), data.encoding)

    @cached_property
    def held(self) -> list[int]:
        return [axis for axis in range(len(self.values)) if axis not in self.shown]

    @property
    def types(self) -> list[ColumnType]:
        """Of the axes that are shown."""
        return [self.encoding.types[axis] for axis in self.shown]

    @property
    def banded(self) -> bool:
        return any(kind.levels for kind in self.types)

    @property
    def direct(self) -> bool:
        """Whether a position is a place as it stands."""
        return not (self.held or self.banded)

    def holding(self, values: Mapping[int, float]) -> dict[str, float | str]:
        """The options that hold some axes at these values. A level is stored by its name."""
        names, types = self.encoding.columns, self.encoding.types
        return {
            AT + names[axis]: types[axis].write(value) if types[axis].levels else float(value)
            for axis, value in values.items()
        }

    def through(self, values: Floats | tuple[float, ...]) -> dict[str, float | str]:
        """The options of the parallel slice through a point of these (axes,) values."""
        return self.holding({axis: values[axis] for axis in self.held})

    def values_at(self, positions: Floats, through: Floats | None = None) -> Floats:
        """(…, axes) for (…, 2) positions: on this slice, or on the one `through` a point."""
        if not self.held:
            return positions[..., : len(self.shown)]
        values = np.empty((*positions.shape[:-1], len(self.values)))
        values[:] = self.values if through is None else through
        values[..., self.shown] = positions
        return values

    def places(self, positions: Floats) -> Floats:
        """(…, d) for (…, 2) positions."""
        return self.encoding.encode(self.values_at(positions))

    def grid(self, xs: Floats, ys: Floats) -> Floats:
        """(n, d) the places at every (x, y), row after row. With one axis there is one row."""
        ys = ys if len(self.shown) > 1 else ys[:1]
        return self.places(np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))]))

    def positions(self, places: Floats) -> Floats:
        """(…, 2) where (…, d) places lie, seen from straight ahead; (…, 1) with one axis."""
        return self.encoding.decode(places)[..., self.shown]

    def features_along(self, direction: int) -> list[int]:
        """The model's features that change across (0) or up (1): several, for a text axis."""
        sources = enumerate(self.encoding.sources)
        return [feature for feature, (axis, _) in sources if axis == self.shown[direction]]

    def boxes(self, lows: Floats, highs: Floats) -> tuple[Floats, Floats, Ints]:
        """What the slice shows of the (n, d) boxes low < x ≤ high.

        Returns the (k, 2) corners of rectangles, and (k,) which box each belongs to. A box gives
        none if the slice misses it, and several if its levels are not neighbours.
        """
        held = [each for each, (axis, _) in enumerate(self.encoding.sources) if axis in self.held]
        at = self.places(np.zeros(2))[held]
        owners = np.flatnonzero(((lows[:, held] < at) & (at <= highs[:, held])).all(axis=1))
        ends = np.empty((len(owners), 0, 2))
        for direction in range(len(self.shown)):
            stretches, parts = self._stretches(direction, lows[owners], highs[owners])
            ends, owners = np.hstack([ends[parts], stretches[:, np.newaxis]]), owners[parts]
        return ends[..., 0], ends[..., 1], owners

    def edges(self, features: Ints, thresholds: Floats) -> tuple[Ints, Floats, Ints]:
        """Where (n,) tests "feature ≤ threshold" change their answer on the slice.

        Returns (k,) directions, (k,) positions along them, and (k,) which test each belongs to.
        A test of an axis that is held has the same answer all over the slice.
        """
        lows = np.full((len(features), len(self.encoding.sources)), -np.inf)
        highs = -lows
        highs[np.arange(len(features)), features] = thresholds
        found = []
        for direction in range(len(self.shown)):
            stretches, tests = self._stretches(direction, lows, highs)
            rows, sides = np.nonzero(np.isfinite(stretches))
            found.append((np.full(len(rows), direction), stretches[rows, sides], tests[rows]))
        directions, positions, tests = map(np.concatenate, zip(*found, strict=True))
        order = np.argsort(tests, kind="stable")
        return directions[order], positions[order], tests[order]

    def test_at(self, direction: int, position: float) -> tuple[int, float]:
        """The feature and threshold that cut an axis here, or part this level from the rest."""
        features, kind = self.features_along(direction), self.types[direction]
        if not kind.levels:
            return features[0], position
        level = kind.levels.index(kind.write(position))
        own = (each for each in features if self.encoding.sources[each][1] == level)
        return next(own, features[0]), 0.5

    @np.errstate(all="ignore")
    def nearness(self, data: Dataset) -> Floats:
        """(n,) exp(−r² / (2 · 0.6²)): 1 for a point on the slice, and towards 0 far from it.

        r is the root mean square of the distances along the held axes. Each is in units of that
        axis's standard deviation, and another level counts as 2.
        """
        text = np.array([bool(kind.levels) for kind in self.encoding.types])
        spreads = np.array([sample(data, axis).std() for axis in range(len(text))])
        # Any other level is at least 1 away, and is then cut down to `_OTHER_LEVEL`.
        units = np.where(text, _OTHER_LEVEL, 1 / np.maximum(spreads, 1e-300))
        units[list(self.shown)] = 0
        most, squares = np.where(text, _OTHER_LEVEL, _FAR), np.empty(len(data.values))
        for first in range(0, len(squares), _SAMPLE):  # in blocks that stay in the cache
            away = np.fmin(abs(data.values[first : first + _SAMPLE] - self.values) * units, most)
            squares[first : first + _SAMPLE] = np.vecdot(away, away)
        return np.exp(-squares / max(len(self.held), 1) / (2 * _REACH**2))

    def _stretches(self, direction: int, lows: Floats, highs: Floats) -> tuple[Floats, Ints]:
        """(k, 2) the stretches of one direction that (n, d) boxes cover, and (k,) their boxes."""
        features, count = self.features_along(direction), len(self.types[direction].levels)
        lows, highs = lows[:, features], highs[:, features]
        if not count:
            return np.hstack([lows, highs]), np.arange(len(lows))
        levels = self.places(np.repeat(np.arange(count, dtype=np.float64), 2).reshape(-1, 2))
        inside = [((lows < at) & (at <= highs)).all(axis=1) for at in levels[:, features]]
        owners, changes = np.nonzero(np.diff(np.transpose(inside), prepend=False, append=False))
        borders = np.array([-np.inf, *(np.arange(1, count) - 0.5), np.inf])
        return borders[changes].reshape(-1, 2), owners[::2]


def sample(data: Dataset, axis: int) -> Floats:
    """Some of the training points' values, so that a test set never shapes the picture."""
    members = data.members(Set.TRAINING)
    return (
        data.values[members[:: 1 + len(members) // _SAMPLE], axis] if len(members) else np.zeros(1)
    )


def _stored(option: object, kind: ColumnType) -> float | None:
    if kind.levels:
        return float(kind.levels.index(str(option))) if option in kind.levels else None
    return float(option) if isinstance(option, int | float) and abs(option) <= 1e300 else None


def _typical(values: Floats, kind: ColumnType) -> float:
    """The commonest level, or the median. Of two middle values it is the lower, which occurs."""
    if kind.levels:
        return float(np.bincount(values.astype(np.intp)).argmax())
    return float(np.sort(values)[(len(values) - 1) // 2])

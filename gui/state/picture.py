"""The four pictures: how features and a target become positions on the canvas."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.base.arrays import Floats, Mask
from engine.base.sentence import feature_labels
from engine.data.column_types import NUMBER, ColumnType
from engine.data.dataset import Dataset, default_columns
from engine.data.examples import EXAMPLES
from engine.data.points import Set
from engine.data.slices import Slice
from engine.training.scene import Scene
from engine.training.snapshot import Bounds, Option, View
from gui.charts.viewport import drawable
from gui.state.jitter import jitter

_MARGIN = 0.08
_MOST_NAMED = 8
_BLACKBOARD = (-5.0, 5.0)
_LARGEST = 1e300


@dataclass(frozen=True)
class Picture:
    """With two features both axes are features, and the target is a colour.

    With one, the target goes up: as its value, or for classes as a height from 0 to 1. With more
    than two, the picture is a slice: the `chosen` one, or else the default.
    """

    data: Dataset
    chosen: Slice | None = None

    @cached_property
    def slice(self) -> Slice:
        return self.chosen or Slice.of(self.data, {})

    @property
    def columns(self) -> tuple[int, ...]:
        """The table's columns that go across and up; one, if the target goes up."""
        return tuple(self.data.axes[axis] for axis in self.slice.shown)

    @property
    def types(self) -> tuple[ColumnType, ColumnType]:
        types = self.slice.types
        return types[0], types[1] if self.plane else NUMBER

    @property
    def sliced(self) -> bool:
        return len(self.data.axes) > 2

    @property
    def plane(self) -> bool:
        return len(self.data.axes) > 1

    @property
    def strip(self) -> bool:
        """One feature, with classes."""
        return not self.plane and bool(self.data.classes)

    @property
    def equal_scales(self) -> bool:
        """Placed and generated points have no units, so a circle should be round."""
        return self.data.columns == default_columns(2)

    @property
    def titles(self) -> tuple[str, str]:
        data = self.data
        if self.plane:
            return data.columns[self.columns[0]], data.columns[self.columns[1]]
        if len(data.classes) == 2:
            return data.axis_names[0], f"{data.classes[1]} = 1"
        return data.axis_names[0], ("output · " if self.strip else "") + data.shown_target

    def captions(self) -> list[str]:
        """What says that the picture is a slice, and where: the longest wording first."""
        names, values = feature_labels(self.data.axis_names), self.slice.values
        types = self.data.axis_types
        held = [f"{names[axis]} = {types[axis].write(values[axis])}" for axis in self.slice.held]
        wordings = [
            f"A slice at {', '.join(held[:count])}"
            + (f" and {len(held) - count} more" if count < len(held) else "")
            for count in range(min(len(held), _MOST_NAMED), 0, -1)
        ]
        return [*wordings, f"A slice through {len(names)} features"] if held else []

    def positions(self) -> Floats:
        """(n, 2) where each point is drawn. On a text axis, that is anywhere within its band."""
        points, positions = self.data.points, self.data.values
        if self.sliced:
            positions = positions[:, self.slice.shown]
        elif not self.plane:
            heights = self._heights() @ points.targets if self.strip else points.y
            positions = np.column_stack([positions[:, 0], heights])
        if not self.slice.banded:
            return positions
        return positions + jitter(self.data, self.columns) * [bool(t.levels) for t in self.types]

    def values_at(self, position: Floats, through: Floats | None = None) -> Floats:
        """(…, axes) for points put at (…, 2) positions. Among whole days, they get whole days."""
        position = position.copy()
        for direction, axis in enumerate(self.slice.shown):
            if self.data.axis_types[axis].date and not (self.data.values[:, axis] % 1).any():
                position[..., direction] = position[..., direction].round()
        return self.slice.values_at(position, through)

    def features_at(self, position: Floats) -> Floats:
        """(…, d) features of (…, 2) positions."""
        return self.slice.places(position)

    def position_of(self, place: Floats) -> tuple[float, float]:
        """Where (d,) features lie. With one feature, only the first number has a meaning."""
        position = self.slice.positions(place)
        return float(position[0]), float(position[-1])

    def target_at(self, position: Floats, label: int, value: float) -> float:
        """The target of a point put here: by its height, else the class or value in hand."""
        if self.plane:
            return label if self.data.classes else value
        if len(self.data.classes) == 2:
            return float(position[1] >= 0.5)
        return label if self.strip else float(position[1])

    def with_point_at(self, index: int, position: Floats) -> Dataset:
        """A point that is off the slice stays as far from it."""
        data = self.data.moved(index, self.values_at(position, self.data.values[index]))
        return data if self.plane or self.strip else data.relabelled(index, float(position[1]))

    def _heights(self) -> Floats:
        return np.linspace(0, 1, len(self.data.classes))


def shown(scene: Scene) -> Mask:
    """(n,) which points may be seen: all but those of a sealed test set."""
    return np.asarray((scene.data.point_sets != Set.TEST) | (scene.seal != "sealed"))


def value_range(scene: Scene) -> tuple[float, float]:
    """The targets at the two ends of the colour ramp."""
    values = scene.data.points.y[shown(scene)]
    if not len(values) or values.min() == values.max():
        return padded(values)
    return float(values.min()), float(values.max())


def fitted_bounds(scene: Scene, options: Mapping[str, Option] | None = None) -> Bounds:
    """`options` are the view's, which choose the slice."""
    picture = Picture(scene.data, Slice.of(scene.data, options or {}))
    positions = picture.positions()[shown(scene)]
    if scene.process is not None and scene.process.features == len(scene.data.axes):
        positions = np.vstack([positions[:, : scene.process.features], scene.process.corners])
    (left, right), up = map(axis_range, picture.types, (positions[:, 0], positions[:, -1]))
    if picture.strip:
        room = EXAMPLES[scene.recipe.name].right_margin if scene.recipe else 0
        return left, right + room * (right - left), -0.3, 1.3
    return left, right, *up


def with_bounds(view: View, scene: Scene) -> View:
    """The view, fitted to the points unless it has bounds that can be drawn."""
    if view.bounds and drawable(view.bounds):
        return view
    return replace(view, bounds=fitted_bounds(scene, view.options))


def axis_range(kind: ColumnType, values: Floats) -> tuple[float, float]:
    """All the bands of a text axis; for any other, the values with a margin."""
    return (-0.5, len(kind.levels) - 0.5) if kind.levels else padded(values)


def padded(values: Floats, share: float = _MARGIN) -> tuple[float, float]:
    """An axis for some values, wide enough to draw even if they are neighbouring floats."""
    if not len(values):
        return _BLACKBOARD
    low, high = (min(max(float(v), -_LARGEST), _LARGEST) for v in (values.min(), values.max()))
    size = max(abs(low), abs(high))
    margin = max(share * (high - low), 1e-11 * size, 1e-300) if high > low else size / 2 or 1.0
    return low - margin, high + margin

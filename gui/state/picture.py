"""The four pictures: how one or two features and a target become places on the canvas."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Floats, Mask
from engine.data.dataset import Dataset, default_columns
from engine.data.examples import EXAMPLES
from engine.data.points import Set
from engine.training.scene import Scene
from engine.training.snapshot import Bounds

_MARGIN = 0.08
_BLACKBOARD = (-5.0, 5.0)
_LARGEST = 1e300


@dataclass(frozen=True)
class Picture:
    """With two features both axes are features, and the target is a colour.

    With one, the target goes up: as its value, or for classes as a height from 0 to 1.
    """

    data: Dataset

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
            return data.features[0], data.features[1]
        if len(data.classes) == 2:
            return data.features[0], f"{data.classes[1]} = 1"
        return data.features[0], data.target + "; curves from 0 to 1" * self.strip

    def positions(self) -> Floats:
        """(n, 2) where each point is."""
        points = self.data.points
        if self.plane:
            return points.x
        heights = self._heights() @ points.targets if self.strip else points.y
        return np.column_stack([points.x[:, 0], heights])

    def features_at(self, position: Floats) -> Floats:
        """(…, d) features of (…, 2) positions."""
        return position[..., : len(self.data.axes)]

    def target_at(self, position: Floats, label: int, value: float) -> float:
        """The target of a point put here: by its height, else the class or value in hand."""
        if self.plane:
            return label if self.data.classes else value
        if len(self.data.classes) == 2:
            return float(position[1] >= 0.5)
        return label if self.strip else float(position[1])

    def with_point_at(self, index: int, position: Floats) -> Dataset:
        data = self.data.moved(index, self.features_at(position))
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


def fitted_bounds(scene: Scene) -> Bounds:
    picture = Picture(scene.data)
    positions = picture.positions()[shown(scene)]
    if scene.process is not None and scene.process.features == len(scene.data.axes):
        positions = np.vstack([positions[:, : scene.process.features], scene.process.corners])
    left, right = padded(positions[:, 0])
    if picture.strip:
        room = EXAMPLES[scene.recipe.name].right_margin if scene.recipe else 0
        return left, right + room * (right - left), -0.3, 1.3
    return left, right, *padded(positions[:, 1])


def padded(values: Floats, share: float = _MARGIN) -> tuple[float, float]:
    """An axis for some values, wide enough to draw even if they are neighbouring floats."""
    if not len(values):
        return _BLACKBOARD
    low, high = (min(max(float(v), -_LARGEST), _LARGEST) for v in (values.min(), values.max()))
    size = max(abs(low), abs(high))
    margin = max(share * (high - low), 1e-11 * size, 1e-300) if high > low else size / 2 or 1.0
    return low - margin, high + margin

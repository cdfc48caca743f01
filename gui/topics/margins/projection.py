"""A box of three dimensions, seen from above at an angle and fitted into a rectangle."""

import math
from itertools import product

import numpy as np
from PySide6.QtCore import QRectF

from engine.base.arrays import Floats

CORNERS = np.array(list(product((0.0, 1.0), repeat=3)))


class Projection:
    """Places are (…, 3) shares of the box's sides. It is parallel, so a plane stays a plane.

    `turn` and `tilt` are in degrees. At turn 0 and tilt 90 the floor looks as the canvas does.
    """

    def __init__(self, sides: tuple[float, float], turn: float, tilt: float, rect: QRectF) -> None:
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        level, steep = math.cos(math.radians(tilt)), math.sin(math.radians(tilt))
        height = min(max(rect.height() / max(rect.width(), 1), 0.55), 0.9)
        size = np.array([*sides, height])
        self._away = size * (sin * level, cos * level, -steep)
        screen = size[:, np.newaxis] * ((cos, -sin * steep), (-sin, -cos * steep), (0, -level))
        corners = CORNERS @ screen
        self._screen = screen * min(np.array(rect.size().toTuple()) / np.ptp(corners, axis=0))
        self._origin = np.array(rect.center().toTuple()) - self._screen.sum(axis=0) / 2

    def pixels(self, places: Floats) -> Floats:
        return np.asarray(places @ self._screen + self._origin)

    def depths(self, places: Floats) -> Floats:
        """The larger, the further from the eye."""
        return np.asarray(places @ self._away)

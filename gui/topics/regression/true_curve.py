"""The overlay of the function that an example's points were drawn from."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from engine.arrays import Floats
from engine.data.examples import true_curve
from engine.scene import Scene
from gui.canvas.contours import contour
from gui.canvas.layers.layer import Layer
from gui.canvas.legend import Entry, line_entry
from gui.canvas.pictures import value_range
from gui.canvas.sight import Sight
from gui.look.painting import draw_segments
from gui.look.ticks import ticks
from gui.topics.regression.curve_painting import stroke_curve

_DASHED = Qt.PenStyle.DashLine
_WIDTH, _THIN = 2.6, 1.1
_LEVELS = 6


def _truth(scene: Scene) -> Callable[[Floats], Floats] | None:
    return true_curve(scene.recipe) if scene.recipe else None


class TrueCurveLayer(Layer):
    """Over two features it draws the truth's contours, and the model's at the same levels."""

    shows_model = False

    @staticmethod
    def suits(scene: Scene) -> bool:
        if scene.recipe is None or _truth(scene) is None:
            return False
        return len(scene.data.axes) == len(scene.data.columns)

    def paint(self, painter: QPainter, sight: Sight) -> None:
        key = (sight.scene.data, sight.scene.seal, sight.fine)
        self.paint_cached(painter, sight, key, lambda own: _paint_truth(own, sight))
        if sight.picture.plane and sight.scene.family.smooth and not sight.model_hidden:
            painter.setPen(sight.theme.pen(sight.theme.colours.ink, _THIN))
            _draw_contours(painter, sight, sight.grid().prediction.outputs[0])

    def legend(self) -> list[Entry]:
        scene, theme = self.lab.document.scene, self.lab.theme
        if len(scene.data.axes) == 1:
            return [line_entry("true curve", theme, theme.colours.test, 2, _DASHED)]
        entries = [line_entry("true contours", theme, theme.colours.test, _WIDTH)]
        if scene.family.smooth:
            entries.append(line_entry("the model's", theme, theme.colours.ink, _THIN))
        return entries


def _paint_truth(painter: QPainter, sight: Sight) -> None:
    truth, theme, grid = _truth(sight.scene), sight.theme, sight.grid()
    assert truth is not None
    places = np.stack(np.meshgrid(grid.xs, grid.ys), axis=-1).reshape(-1, 2)
    # The truth takes the columns in the table's order, whichever way round they are shown.
    with np.errstate(all="ignore"):
        values = np.nan_to_num(truth(places[:, np.argsort(sight.scene.data.axes)]))
    if sight.picture.plane:
        pen = theme.pen(theme.colours.test, _WIDTH)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.setPen(pen)
        _draw_contours(painter, sight, values)
    else:
        stroke_curve(
            painter, sight, grid.xs, values, theme.pen(theme.colours.test, _WIDTH, _DASHED)
        )


def _draw_contours(painter: QPainter, sight: Sight, values: Floats) -> None:
    """Halfway between round numbers, as a flat region at a round height has no clear contour."""
    levels = np.array([level for level, _ in ticks(*value_range(sight.scene), _LEVELS)])
    for level in (levels[:-1] + levels[1:]) / 2:
        draw_segments(painter, contour(sight, values, level))

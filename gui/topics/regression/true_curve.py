"""The overlay of the function that an example's points were drawn from."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from engine.base.arrays import Floats
from engine.data.examples import true_curve
from engine.training.scene import Scene
from gui.canvas.contours import contour
from gui.canvas.layers.layer import Layer
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.paint_context import PaintContext
from gui.state.picture import value_range
from gui.style.painting import draw_segments
from gui.style.ticks import ticks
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
        return len(scene.data.axes) == len(scene.data.columns) <= 2

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        key = (context.scene.data, context.scene.seal, context.fine)
        self.paint_cached(painter, context, key, lambda own: _paint_truth(own, context))
        if context.picture.plane and context.scene.family.smooth and not context.model_hidden:
            painter.setPen(context.theme.pen(context.theme.colours.ink, _THIN))
            _draw_contours(painter, context, context.grid().prediction.outputs[0])

    def legend(self) -> list[LegendEntry]:
        scene, theme = self.app.document.scene, self.app.theme
        if len(scene.data.axes) == 1:
            return [line_entry("true curve", theme, theme.colours.test, 2, _DASHED)]
        entries = [line_entry("true contours", theme, theme.colours.test, _WIDTH)]
        if scene.family.smooth:
            entries.append(line_entry("the model's", theme, theme.colours.ink, _THIN))
        return entries


def _paint_truth(painter: QPainter, context: PaintContext) -> None:
    truth, theme, grid = _truth(context.scene), context.theme, context.grid()
    assert truth is not None
    places = np.stack(np.meshgrid(grid.xs, grid.ys), axis=-1).reshape(-1, 2)
    # The truth takes the columns in the table's order, whichever way round they are shown.
    with np.errstate(all="ignore"):
        values = np.nan_to_num(truth(places[:, np.argsort(context.scene.data.axes)]))
    if context.picture.plane:
        pen = theme.pen(theme.colours.test, _WIDTH)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.setPen(pen)
        _draw_contours(painter, context, values)
    else:
        stroke_curve(
            painter, context, grid.xs, values, theme.pen(theme.colours.test, _WIDTH, _DASHED)
        )


def _draw_contours(painter: QPainter, context: PaintContext, values: Floats) -> None:
    """Halfway between round numbers, as a flat region at a round height has no clear contour."""
    levels = np.array([level for level, _ in ticks(*value_range(context.scene), _LEVELS)])
    for level in (levels[:-1] + levels[1:]) / 2:
        draw_segments(painter, contour(context, values, level))

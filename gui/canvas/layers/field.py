"""The field: each place tinted by the class chosen there, the stronger the surer the model is."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from engine.base.arrays import Floats
from engine.models.learning import Prediction
from engine.scoring.decision import EVEN, lead
from engine.training.scene import Scene
from gui.canvas.layers.layer import FIELD, Layer
from gui.canvas.paint_context import PaintContext
from gui.state.picture import value_range
from gui.style.images import around_nodes, image_of
from gui.style.theme import Theme

_SHADES = 64
_SMOOTHLY = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
_SLIMMEST_LEAD = 0.16
RAMP_TINT = 0.55


@cache
def _shades(dark: bool, classes: int) -> NDArray[np.uint32]:
    """(rows, shades) RGB32 colours: a row for each class, or without classes one for the ramp."""
    theme = Theme(dark)
    steps = np.linspace(0, 1, _SHADES).tolist()
    if not classes:
        rows = [[theme.tint(theme.ramp(share), RAMP_TINT).rgb() for share in steps]]
    else:
        full = [theme.tint(each, 0.3 if dark else 0.24) for each in theme.colours.classes[:classes]]
        rows = [[theme.tint(tint, share).rgb() for share in steps] for tint in full]
    return np.array(rows, dtype=np.uint32)


def field_colours(
    prediction: Prediction, context: PaintContext, faintest: float = 0.0
) -> NDArray[np.uint32]:
    scene = context.scene
    shades = _shades(context.theme.dark, len(prediction.scores) if scene.data.classes else 0)
    if not scene.data.classes:
        low, high = value_range(scene)
        share = (np.clip(prediction.outputs[scene.data.output], low, high) - low) / (high - low)
        return np.asarray(shades[0, (share * (_SHADES - 1)).astype(np.intp)])
    sure = np.minimum(_sureness(prediction, scene), 1)
    sure = 0.5 * (sure + np.sqrt(sure))  # so that an unsure model's sides can still be told
    sure = np.where(sure > 0, faintest + (1 - faintest) * sure, 0) if faintest else sure
    shade = (sure * (_SHADES - 1) + 0.5).astype(np.intp)
    return np.asarray(shades.take(scene.rule.choose(prediction) * _SHADES + shade))


def _sureness(prediction: Prediction, scene: Scene) -> Floats:
    """(n,) zero on the boundary, and one or more where the model is certain."""
    if len(prediction.outputs) > 2:
        # Where two of one-vs-all's sigmoids both say yes, the winner leads by next to nothing.
        tied = (prediction.scores[0] == prediction.scores[1:]).all()
        return np.maximum(lead(prediction.levels), 0 if tied else _SLIMMEST_LEAD)
    threshold = scene.rule.threshold
    if (prediction.probable or prediction.signed) and threshold != EVEN:
        # The same shades about the moved boundary, however near to 0 or 1 the threshold is.
        return np.asarray(np.abs(np.tanh(scene.rule.margins(prediction)[1])))
    excess = np.clip(prediction.levels[1], 0, 1) - threshold
    return np.asarray(np.maximum(excess / max(1 - threshold, 1e-9), -excess / max(threshold, 1e-9)))


class FieldLayer(Layer):
    z = FIELD
    opaque = True

    @staticmethod
    def suits(scene: Scene) -> bool:
        return bool(scene.data.classes) or len(scene.data.axes) > 1

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        if context.fine:
            key = (context.run_state.frame, context.scene)
            self.paint_cached(painter, context, key, lambda own: _paint_field(own, context))
        else:
            _paint_field(painter, context)


def _paint_field(painter: QPainter, context: PaintContext) -> None:
    grid = context.grid()
    rect, (rows, columns) = context.viewport.rect, grid.shape
    image = image_of(field_colours(grid.prediction, context).reshape(grid.shape))
    if not context.fine and rows > 1:
        # Smoothing all the way costs half a frame. Blocks of three pixels do not show in motion.
        image = image.scaled(
            image.size() * max(3, int(rect.width() / (columns - 1) / 3)), *_SMOOTHLY
        )
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, context.fine)
    painter.drawImage(around_nodes(rect, rows, columns), image)

"""The perceptron on the canvas: the mistaken point, the line before, and the swing between."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEasingCurve, QObject, Qt, QVariantAnimation
from PySide6.QtGui import QPainter

from engine.models.learning import Model
from engine.models.margins.perceptron_trainer import PerceptronFrame
from engine.training.scene import Scene
from gui.canvas.contours import boundary
from gui.canvas.layers.boundary import BoundaryLayer
from gui.canvas.layers.field import FieldLayer
from gui.canvas.layers.layer import LABELS, Layer
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.paint_context import PaintContext
from gui.models.margins.marks import draw_rings, ring_entry, tag_point, training_points
from gui.state.app_state import AppState
from gui.style.painting import draw_segments
from gui.style.theme import faded

_SWING_MS = 550
_FASTEST_SWUNG = 12  # corrections a second, in play
_OLD_LINE = 0.4  # its opacity


class _Swing(QVariantAnimation):
    """Runs when the perceptron takes one step forward, and gives the picture part of the way."""

    def __init__(self, layer: Layer) -> None:
        super().__init__(layer, startValue=0.0, endValue=1.0)
        self.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._app, self._frame = layer.app, layer.app.document.run_state.frame
        self.valueChanged.connect(layer.changed)
        self.finished.connect(layer.changed)
        layer.app.document.changed.connect(self._follow)

    def applied_to(self, context: PaintContext) -> PaintContext:
        frame = context.run_state.frame
        if self.state() != self.State.Running or not isinstance(frame, PerceptronFrame):
            return context
        partly = replace(context.run_state, frame=frame.partly_corrected(self.currentValue()))
        return replace(context, run_state=partly, fine=False)

    def _follow(self) -> None:
        earlier, frame, player = self._frame, self._app.document.run_state.frame, self._app.player
        if frame is earlier:
            return
        self._frame, pace = frame, player.pace if player.playing else 1.0
        self.stop()
        corrected = isinstance(frame, PerceptronFrame) and frame.last and earlier.step > 0
        if corrected and frame.step == earlier.step + 1 and pace <= _FASTEST_SWUNG:
            self.setDuration(round(min(_SWING_MS, 800 / pace)))
            self.start()


class _Swinging(Layer):
    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self.swing = _Swing(self)

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        super().paint(painter, self.swing.applied_to(context))

    def settle(self) -> None:
        self.swing.stop()

    def retire(self) -> None:
        self.swing.stop()


class SwingingFieldLayer(_Swinging, FieldLayer):
    pass


class SwingingBoundaryLayer(_Swinging, BoundaryLayer):
    pass


class MistakeLayer(Layer):
    z = LABELS
    on_wall = False

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._before: tuple[PerceptronFrame, Model] | None = None

    @staticmethod
    def suits(scene: Scene) -> bool:
        return scene.model == "perceptron"

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        frame, theme, placed = context.run_state.frame, context.theme, context.placed
        if not isinstance(frame, PerceptronFrame) or frame.solved:
            return
        radius = placed.radius * 2.15 + theme.px(4)
        if frame.upcoming:
            points = training_points(context, [frame.point_of(frame.upcoming)])
            pen = theme.pen(theme.colours.focus, 1.8, Qt.PenStyle.DotLine)
            draw_rings(painter, placed.pixels[points], radius, pen)
        if frame.last:
            if self._before is None or self._before[0] is not frame:
                self._before = frame, frame.partly_corrected(0).model
            painter.setPen(theme.pen(faded(theme.colours.ink, _OLD_LINE), 1.6))
            draw_segments(painter, boundary(context, self._before[1]))
            points = training_points(context, [frame.point_of(frame.last)])
            draw_rings(painter, placed.pixels[points], radius, theme.pen(theme.colours.focus, 3))
            for point in points[np.isin(points, placed.visible)]:
                tag_point(painter, context, point, f"mistake {frame.step:,}", [])

    def legend(self) -> list[LegendEntry]:
        theme = self.app.theme
        return [
            line_entry("line before", theme, faded(theme.colours.ink, _OLD_LINE), 1.6),
            ring_entry(
                "next mistake", theme, theme.pen(theme.colours.focus, 1.8, Qt.PenStyle.DotLine)
            ),
        ]

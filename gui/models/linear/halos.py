"""Discs behind the points: each point's loss as a size, and a highlight on the mini-batch."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from engine.base.sentence import number
from engine.data.points import Set
from engine.models.linear import Descent
from engine.training.scene import Scene
from gui.canvas.layers.layer import POINTS, Layer
from gui.canvas.legend import LegendEntry
from gui.canvas.paint_context import PaintContext
from gui.models.linear.common import frame_of, settings_of, trainer_of
from gui.style.theme import Theme, faded

_MOST_DISCS = 600
_KEY_RADIUS = 8  # of the loss that the legend shows
_LARGEST_RADIUS = 44


def _set_style(painter: QPainter, colour: str, theme: Theme, edge: float) -> None:
    painter.setPen(theme.pen(faded(colour, 0.8), edge))
    painter.setBrush(faded(colour, 0.22))


def _disc_entry(text: str, colour: str, edge: float, radius: float, theme: Theme) -> LegendEntry:
    def swatch(painter: QPainter, box: QRectF) -> None:
        _set_style(painter, colour, theme, edge)
        painter.drawEllipse(box.center(), theme.px(radius), theme.px(radius))

    return LegendEntry(text, swatch)


class LossSizeLayer(Layer):
    """The scale is fixed by the points, not by the step, so the discs shrink as training goes."""

    z = POINTS - 20

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        theme, visible, points = context.theme, context.placed.visible, context.scene.data.points
        losses, unit = context.run_state.evaluation.losses[visible], self._unit()
        sizes = np.minimum(
            np.sqrt(np.maximum(losses, 0)) / unit**0.5, _LARGEST_RADIUS / _KEY_RADIUS
        )
        radii = sizes * theme.px(_KEY_RADIUS)
        largest = np.argsort(-radii)[:_MOST_DISCS]
        largest = largest[radii[largest] > context.placed.radius * 0.8]
        which = visible[largest]
        labels = points.labels[which] if points.classes else np.zeros_like(which)
        discs = np.column_stack([context.placed.pixels[which], radii[largest]])
        for label in set(labels.tolist()):
            _set_style(painter, theme.colours.classes[label], theme, 1)
            for x, y, radius in discs[labels == label].tolist():
                painter.drawEllipse(QPointF(x, y), radius, radius)

    def legend(self) -> list[LegendEntry]:
        theme, text = self.app.theme, f"a loss of {number(self._unit())}"
        return [_disc_entry(text, theme.colours.muted, 1, _KEY_RADIUS, theme)]

    def _unit(self) -> float:
        trainer = self.app.document.run_state.run.trainer
        return float(f"{trainer.typical_loss() / 4:.1g}") if isinstance(trainer, Descent) else 1.0


class BatchLayer(Layer):
    """The points that the present step used."""

    z = POINTS - 10

    @staticmethod
    def suits(scene: Scene) -> bool:
        return settings_of(scene).optimizer == "mini-batch"

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        run_state, theme = context.run_state, context.theme
        if (
            run_state.provisional
            or (batch := trainer_of(run_state).batch(frame_of(run_state))) is None
        ):
            return
        radius = context.placed.radius * 2.1 + theme.px(3)
        _set_style(painter, theme.colours.focus, theme, 1.8)
        for point in context.scene.data.members(Set.TRAINING)[batch[:_MOST_DISCS]]:
            painter.drawEllipse(QPointF(*context.placed.pixels[point]), radius, radius)

    def legend(self) -> list[LegendEntry]:
        scene, theme = self.app.document.scene, self.app.theme
        if settings_of(scene).batch_size >= len(scene.data.subset(Set.TRAINING)):
            return []
        return [_disc_entry("this step's batch", theme.colours.focus, 1.8, 6, theme)]

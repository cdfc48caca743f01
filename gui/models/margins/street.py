"""The SVM on the canvas: its street, its support vectors, their slack, and the pair of a step."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from engine.base.arrays import Floats, Ints
from engine.base.sentence import decimals
from engine.models.margin_losses import hinge, margins_of
from engine.models.margins.svm_frame import TOLERANCE, SvmFrame
from engine.training.scene import Scene
from gui.canvas.contours import contour
from gui.canvas.layers.layer import FIELD, LABELS, Layer
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.paint_context import PaintContext
from gui.canvas.stamps import thinned
from gui.models.margins.marks import draw_rings, ring_entry, tag_point, training_points
from gui.style.images import around_nodes, image_of
from gui.style.painting import draw_segments
from gui.style.theme import faded

_SHADE = 0.085  # the street's opacity
_MOST_RINGS = 600  # with more, those that others overlap are left out
_MOST_SLACKS, _MOST_TAGS = 150, 3


def _frame_of(context: PaintContext) -> SvmFrame | None:
    frame = context.run_state.frame
    return frame if isinstance(frame, SvmFrame) and len(frame.support) else None


def _edge(context: PaintContext, label: int) -> Floats:
    """(n, 4) pixel segments where a class's score is 1."""
    grid = context.grid()
    if (key := ("edge", label, context.viewport)) not in grid.derived:
        grid.derived[key] = contour(context, grid.prediction.outputs[label], 1.0)
    return grid.derived[key]


def nearest_on(segments: Floats, pixels: Floats) -> Floats:
    """(k, 2) the nearest place on the (n, 4) segments to each of the (k, 2) pixels."""
    start, end = np.ascontiguousarray(segments).view(np.complex128).T
    at = np.ascontiguousarray(pixels).view(np.complex128)
    along = end - start + 1e-9
    feet = start + along * ((at - start) / along).real.clip(0, 1)
    best = feet[np.arange(len(at)), np.abs(feet - at).argmin(axis=1)]
    return np.column_stack([best.real, best.imag])


class _SvmLayer(Layer):
    @staticmethod
    def suits(scene: Scene) -> bool:
        return scene.model == "svm"


class StreetLayer(_SvmLayer):
    """Where no class has a score of 1. Each class's edge has its colour."""

    z = FIELD + 5

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        if (frame := _frame_of(context)) is None:
            return
        if context.fine:
            self.paint_cached(painter, context, (frame,), lambda own: self._paint(own, context))
        else:
            self._paint(painter, context)

    def _paint(self, painter: QPainter, context: PaintContext) -> None:
        theme = context.theme
        self._paint_shade(painter, context)
        for label in range(len(context.scene.data.classes)):
            painter.setPen(theme.pen(theme.colours.classes[label], 1.8))
            draw_segments(painter, _edge(context, label))

    def _paint_shade(self, painter: QPainter, context: PaintContext) -> None:
        grid = context.grid()
        inside = grid.prediction.outputs.max(axis=0).reshape(grid.shape) < 1
        image = image_of(inside * np.uint32(self._shade().rgba()), opaque=False)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, context.fine)
        painter.drawImage(around_nodes(context.viewport.rect, *grid.shape), image)
        painter.restore()

    def _shade(self) -> QColor:
        return faded(self.app.theme.colours.ink, _SHADE)

    def legend(self) -> list[LegendEntry]:
        theme = self.app.theme

        def swatch(painter: QPainter, box: QRectF) -> None:
            half = theme.px(5)
            band = QRectF(box.left(), box.center().y() - half, box.width(), 2 * half)
            painter.fillRect(band, self._shade())
            for label, ends in enumerate(
                ((band.topLeft(), band.topRight()), (band.bottomLeft(), band.bottomRight()))
            ):
                painter.setPen(theme.pen(theme.colours.classes[label], 1.6))
                painter.drawLine(*ends)

        return [LegendEntry("street", swatch)]


class SupportLayer(_SvmLayer):
    z = LABELS
    on_wall = False

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        if (frame := _frame_of(context)) is None:
            return
        theme, placed = context.theme, context.placed
        points = training_points(context, frame.support)
        points = points[np.isin(points, placed.visible)]
        radius = placed.radius * 1.65
        if not context.run_state.provisional:
            self._paint_slack(painter, context, points, radius)
        if len(points) > _MOST_RINGS:
            points = thinned(context, points, 3 * radius)
        draw_rings(painter, placed.pixels[points], radius, theme.pen(theme.colours.ink, 1.4))
        if frame.last and not frame.converged:
            pair = training_points(context, [frame.last.raised, frame.last.lowered])
            pen = theme.pen(theme.colours.focus, 3)
            draw_rings(painter, placed.pixels[pair], placed.radius * 2.15 + theme.px(4), pen)

    def _paint_slack(
        self, painter: QPainter, context: PaintContext, points: Ints, radius: float
    ) -> None:
        """A line from each violator to its own edge. A few, or the one pointed at, get a tag."""
        theme, labels = context.theme, context.scene.data.points.labels
        slacks = hinge(margins_of(context.run_state.evaluation.prediction, labels))
        violators = points[slacks[points] > TOLERANCE]
        if len(violators) <= _MOST_SLACKS and not context.picture.sliced:
            for label in np.unique(labels[violators]).tolist():
                if len(edge := _edge(context, label)):
                    own = context.placed.pixels[violators[labels[violators] == label]]
                    way = nearest_on(edge, own) - own
                    start = np.minimum(radius / (np.hypot(*way.T) + 1e-9), 1)[:, np.newaxis]
                    painter.setPen(theme.pen(theme.colours.classes[label], 1.6))
                    draw_segments(painter, np.hstack([own + start * way, own + way]))
        if len(violators) > _MOST_TAGS or not context.run_state.frame.converged:
            violators = violators[violators == self.app.selection.pointed.point]
        taken: list[QRectF] = []
        for point in violators:
            tag_point(painter, context, point, f"ξ = {decimals(slacks[point], 2)}", taken)

    def legend(self) -> list[LegendEntry]:
        theme = self.app.theme
        return [
            ring_entry("support vector", theme, theme.pen(theme.colours.ink, 1.4)),
            line_entry("slack ξ", theme, theme.colours.muted, 1.6),
        ]

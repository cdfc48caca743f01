"""Neurons on the canvas: the one that is pointed at, the first layer's lines, a curve's pieces."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from engine.base.arrays import Floats
from engine.models.network.model import Network
from engine.models.network.settings import Neuron
from engine.training.scene import Scene
from gui.canvas.contours import curve, lines_between
from gui.canvas.layers.layer import FIELD, LABELS, TRAIL, Layer
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.marks import draw_corner_tag
from gui.canvas.paint_context import PaintContext
from gui.models.network.common import heat_map, neuron_in, sign_colours, signed_outputs
from gui.state.app_state import AppState
from gui.style.painting import draw_segments, segments_along

_CELLS = 128
_DASHES = Qt.PenStyle.DashLine


def _focus(app: AppState, context: PaintContext) -> tuple[Network, Neuron] | None:
    model, selection = context.run_state.frame.model, app.selection
    if not isinstance(model, Network):
        return None
    neuron = neuron_in(model, selection.pointed.node) or neuron_in(model, selection.node)
    return (model, neuron) if neuron else None


def _zero_line(context: PaintContext, z: Floats) -> Floats:
    return lines_between(context, np.array([np.zeros_like(z), z]))


class NeuronLayer(Layer):
    """The output of the neuron that is pointed at or chosen, in place of the model's field."""

    z = FIELD + 10
    on_wall = False

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        if (found := _focus(self.app, context)) is None:
            return
        (model, (layer, index)), theme, rect = found, context.theme, context.viewport.rect
        left, right, bottom, top = context.viewport.bounds
        xs, ys = np.linspace(left, right, _CELLS), np.linspace(bottom, top, _CELLS)
        activations = model.activations(context.picture.slice.grid(xs, ys))
        values = signed_outputs(model, layer, activations[layer])[index]
        values = values * ((layer, index) not in model.architecture.off)
        pair = sign_colours(model, theme)
        if layer > model.architecture.depth and model.architecture.classes > 2:
            pair = pair[0], theme.colours.classes[index]
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(rect, heat_map(values.reshape(-1, _CELLS), pair, theme, 0.42))
        painter.setPen(theme.pen(theme.colours.validation, 2.4))
        if not context.picture.plane:
            across = np.linspace(rect.left(), rect.right(), _CELLS)
            pixels = np.column_stack([across, rect.center().y() - 0.4 * rect.height() * values])
            draw_segments(painter, segments_along(pixels))
        elif 0 < layer <= model.architecture.depth:
            z = model.scores(layer - 1, activations[layer - 1])[index]
            draw_segments(painter, _zero_line(context, z.reshape(_CELLS, _CELLS)))


class NeuronTagLayer(Layer):
    z = LABELS
    on_wall = False

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        if found := _focus(self.app, context):
            name = context.theme.notation.text(found[0].architecture.neuron_name(found[1]))
            draw_corner_tag(painter, context, f"The colours show {name}")


class NeuronLinesLayer(Layer):
    """Where each neuron of the first layer has a score of zero."""

    z = TRAIL + 20

    @staticmethod
    def suits(scene: Scene) -> bool:
        return not PiecesLayer.suits(scene)

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        model, theme = context.run_state.frame.model, context.theme
        if not isinstance(model, Network):
            return
        # The score is linear, so one cell is exact, unless it jumps from band to band.
        nodes = _CELLS if context.picture.slice.banded else 2
        left, right, bottom, top = context.viewport.bounds
        axes = np.meshgrid(np.linspace(left, right, nodes), np.linspace(bottom, top, nodes))
        positions = np.stack(axes, axis=-1).reshape(-1, 2)
        inputs = model.architecture.inputs(context.picture.features_at(positions))
        painter.setPen(theme.pen(theme.colours.validation, 1.6, _DASHES))
        for z in np.nan_to_num(model.scores(0, inputs)):
            draw_segments(painter, _zero_line(context, z.reshape(nodes, nodes)))

    def legend(self) -> list[LegendEntry]:
        theme = self.app.theme
        return [line_entry("a neuron’s z = 0", theme, theme.colours.validation, 1.6, _DASHES)]


class PiecesLayer(Layer):
    """Each neuron of the last hidden layer, times its weight. They add up to the curve."""

    z = TRAIL + 20

    @staticmethod
    def suits(scene: Scene) -> bool:
        return not scene.data.classes and len(scene.data.axes) == 1

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        model, theme = context.run_state.frame.model, context.theme
        if not isinstance(model, Network):
            return
        level, pieces = model.pieces(context.grid().layout.places(), context.scene.data.output)
        for index, piece in enumerate(pieces):
            painter.setPen(theme.pen(theme.colours.classes[(index + 1) % 9], 1.8))
            draw_segments(painter, curve(context, level + piece))
        rect, y = context.viewport.rect, context.viewport.pixel(0, level).y()
        painter.setPen(theme.pen(theme.colours.muted, 1.2, _DASHES))
        painter.drawLine(QPointF(rect.left(), y), QPointF(rect.right(), y))

    def legend(self) -> list[LegendEntry]:
        theme = self.app.theme
        return [
            line_entry("pieces", theme, theme.colours.classes[2], 1.8),
            line_entry("their zero", theme, theme.colours.muted, 1.2, _DASHES),
        ]

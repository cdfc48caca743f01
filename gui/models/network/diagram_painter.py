"""Paints a network: each neuron as a picture of its output, each edge by its weight."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from engine.base.arrays import Floats
from engine.data.slices import Slice
from engine.models.network.model import Network
from engine.models.network.settings import Neuron
from engine.training.snapshot import Bounds
from gui.models.network.common import heat_map, sign_colours, signed_outputs
from gui.models.network.layout import Edge, NetworkLayout
from gui.style.markers import draw_marker
from gui.style.painting import CENTRE, draw_segments, draw_text, line_height
from gui.style.theme import Theme, faded

_CELLS = 32
_LEVELS = 64  # a weight's size is rounded to one of these, so that pens can be cached
_MANY_EDGES = 200  # beyond this, edges are straight and thin, which is many times faster


@dataclass(frozen=True, eq=False)
class NetworkPainter:
    """`bounds` and `slice` are the canvas's. Edges that do not touch the `focus` are faint."""

    model: Network
    layout: NetworkLayout
    bounds: Bounds
    slice: Slice
    theme: Theme
    dead: tuple[Neuron, ...]
    focus: Neuron | None
    bottom: float  # the lowest pixel that may be painted

    def paint(self, painter: QPainter) -> None:
        paint_edges(painter, self.model, self.layout, self.theme, self.focus)
        left, right, bottom, top = self.bounds
        xs, ys = np.linspace(left, right, _CELLS), np.linspace(bottom, top, _CELLS)
        places = self.slice.grid(xs, ys)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for layer, values in enumerate(self.model.activations(places)):
            signed = signed_outputs(self.model, layer, values)
            for index, box in enumerate(self.layout.boxes[layer]):
                self._paint_neuron(painter, (layer, index), box, signed[index])
            self._paint_names(painter, layer)

    def _paint_names(self, painter: QPainter, layer: int) -> None:
        """Under each neuron, if the column has room for that."""
        boxes, theme = self.layout.boxes[layer], self.theme
        font, line = theme.font("small"), line_height(theme, "small")
        gap = boxes[1].top() - boxes[0].bottom() if len(boxes) > 1 else line
        if gap < line or boxes[-1].bottom() + line > self.bottom or boxes[0].width() < 2 * line:
            return
        for index, box in enumerate(boxes):
            name = theme.notation.text(self.model.architecture.neuron_name((layer, index)))
            under = QRectF(box.left(), box.bottom(), box.width(), line)
            draw_text(painter, under, name, font, theme.colours.muted, CENTRE)

    def _paint_neuron(self, painter: QPainter, neuron: Neuron, box: QRectF, values: Floats) -> None:
        own, theme, colours = self.model.architecture, self.theme, self.theme.colours
        pair, of_class = sign_colours(self.model, theme), neuron[0] > own.depth and own.classes > 2
        if of_class:
            pair = pair[0], colours.classes[neuron[1]]
        silent = neuron in own.off or neuron in self.dead
        if silent:
            painter.fillRect(box, QColor(colours.well))
            painter.setPen(theme.pen(colours.faint if neuron in own.off else colours.wrong, 1.4))
            painter.drawLine(box.bottomLeft(), box.topRight())
            if neuron in self.dead:
                painter.drawLine(box.topLeft(), box.bottomRight())
        elif len(values) > _CELLS:
            painter.drawImage(box, heat_map(values.reshape(_CELLS, -1), pair, theme, 0.85))
        else:
            painter.drawImage(box, heat_map(values[np.newaxis], pair, theme, 0.4))
            xs = np.linspace(box.left(), box.right(), _CELLS)
            ys = box.center().y() - 0.4 * box.height() * values
            painter.setPen(theme.pen(colours.ink, 1.4))
            painter.drawPolyline(QPolygonF([QPointF(*at) for at in zip(xs, ys, strict=True)]))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        lit = neuron == self.focus
        painter.setPen(theme.pen(colours.ink if lit else colours.faint, 2.4 if lit else 1))
        painter.drawRoundedRect(box, theme.px(2), theme.px(2))
        if of_class:
            draw_marker(painter, box.topRight(), theme.px(4), neuron[1], theme)


def edge_weight(layers: list[Floats], edge: Edge) -> float:
    (layer, index), column = edge
    return float(layers[layer - 1][index, column])


def paint_edges(
    painter: QPainter, model: Network, layout: NetworkLayout, theme: Theme, focus: Neuron | None
) -> None:
    """The wider, the larger the weight. A negative one is dashed."""
    layers, pair = model.layers, sign_colours(model, theme)
    weights = np.array([edge_weight(layers, edge) for edge in layout.ends])
    large = np.sort(np.abs(weights))[round(0.95 * (len(weights) - 1))]
    sizes = np.minimum(np.abs(weights) / max(float(large), 1.5), 1)
    near = np.array(
        [focus in (None, neuron, (neuron[0] - 1, column - 1)) for neuron, column in layout.ends]
    )
    if len(weights) > _MANY_EDGES:
        for level in (1, 2, 3):
            for positive in (False, True):
                pen = theme.pen(faded(pair[positive], 0.09 * level**2))
                pen.setWidth(0)
                painter.setPen(pen)
                some = near & (np.ceil(3 * sizes) == level) & ((weights > 0) == positive)
                draw_segments(painter, layout.lines[some])
        return
    widest = float(np.clip(26 / np.sqrt(len(weights)), 2.4, 5))
    paths = list(layout.paths.values())
    levels = np.rint(sizes * _LEVELS).astype(int).tolist()
    signs, focused = np.sign(weights).tolist(), near.tolist()
    colours = {-1: pair[0], 0: theme.colours.faint, 1: pair[1]}
    for index in np.argsort(sizes + near).tolist():
        sign = signs[index]
        look = (colours[sign], levels[index], sign < 0, focused[index])
        painter.strokePath(paths[index], _edge_pen(theme, widest, *look))


@lru_cache(maxsize=1024)
def _edge_pen(
    theme: Theme, widest: float, colour: str, level: int, dashed: bool, near: bool
) -> QPen:
    """Small weights are one pixel wide, which Qt draws several times faster, and differ in tint."""
    size = level / _LEVELS
    width = max(widest * size, 1)
    pen = theme.pen(theme.tint(colour, 0.3 + 0.65 * size if near else 0.1), width)
    if dashed:
        pen.setDashPattern([9 / width, 2.5 / width])
    return pen

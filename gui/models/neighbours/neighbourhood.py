"""On the canvas: the neighbours of the place that is pointed at, their circle, and their vote."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from engine.base.arrays import Floats
from engine.base.sentence import number
from engine.data.points import Set
from engine.data.slices import Slice
from engine.models.neighbours import Neighbourhood, NeighboursModel
from engine.models.neighbours.wording import tally
from gui.canvas.layers.layer import POINTER, Layer
from gui.canvas.paint_context import PaintContext
from gui.canvas.stamps import draw_points
from gui.models.neighbours.common import asked_about, model_of
from gui.style.icons import square
from gui.style.painting import draw_segments, draw_tag, polygon_of, tag_size
from gui.style.tally import draw_tally, tally_width
from gui.style.theme import faded

_MOST_SPOKES = 31
_MOST_RINGS = 300
_ANGLES = np.linspace(0, 2 * np.pi, 128, endpoint=False)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_DIAMOND = _CIRCLE / np.abs(_CIRCLE).sum(axis=1, keepdims=True)
_BAND = np.array([(-1, -np.inf), (1, -np.inf), (1, np.inf), (-1, np.inf)])


def region(model: NeighboursModel, found: Neighbourhood, slice: Slice) -> Floats:
    """(n, 2) the outline of what is no further than the last neighbour; a band, for one feature.

    Along a text axis no outline would be true, so it shrinks to the place itself.
    """
    with np.errstate(over="ignore"):
        shown = [slice.features_along(each)[0] for each in range(len(slice.shown))]
        centre = slice.positions(found.place)
        reach = np.zeros(len(shown)) if slice.banded else np.minimum(found.reach[shown], 1e300)
        if len(centre) == 1:
            return np.asarray(_BAND * (reach[0], 1) + (centre[0], 0))
        return np.asarray(centre + reach * (_CIRCLE if model.power == 2 else _DIAMOND))


class NeighbourhoodLayer(Layer):
    z = POINTER + 10  # so that the probe's lines do not cross the tag

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        model, target = model_of(context.run_state), asked_about(self.app.selection)
        if model is None or target is None or target.place is None:
            return
        found, theme, viewport = model.neighbourhood(target.place), context.theme, context.viewport
        outline = polygon_of(viewport.pixels(region(model, found, context.picture.slice)))
        painter.setPen(theme.pen(theme.colours.focus, 1.6))
        painter.setBrush(faded(theme.colours.card, 0.45))
        painter.drawPolygon(outline)
        at = viewport.pixel(*context.picture.position_of(found.place))
        if not context.picture.plane:
            at = viewport.pixel(
                context.picture.position_of(found.place)[0], found.prediction.outputs[-1, 0]
            )
        box = square(at, theme.px(40)) if context.picture.slice.banded else outline.boundingRect()
        box &= viewport.rect
        self._paint_neighbours(painter, context, found, at)
        if not context.picture.strip:
            self._paint_place(painter, context, at, box)
        if viewport.rect.left() <= at.x() <= viewport.rect.right():
            self._paint_answer(painter, context, model, found, at.x(), box)

    def _paint_neighbours(
        self, painter: QPainter, context: PaintContext, found: Neighbourhood, at: QPointF
    ) -> None:
        if len(found.rows) > _MOST_RINGS:
            return
        theme, placed = context.theme, context.placed
        points = context.scene.data.members(Set.TRAINING)[found.rows]
        pixels = placed.pixels[points]
        painter.setPen(theme.pen(theme.colours.focus, 1.2))
        if context.picture.plane and len(points) <= _MOST_SPOKES:
            draw_segments(painter, np.hstack([pixels, np.tile(at.toTuple(), (len(points), 1))]))
        painter.setBrush(QColor(theme.colours.card))
        radius = placed.radius * 1.45 + theme.px(1)
        for x, y in pixels.tolist():
            painter.drawEllipse(QPointF(x, y), radius, radius)
        draw_points(painter, context, points)

    def _paint_place(
        self, painter: QPainter, context: PaintContext, at: QPointF, box: QRectF
    ) -> None:
        """Over one feature it stands at the mean, which is drawn across the band."""
        theme = context.theme
        if not context.picture.plane:
            painter.setPen(theme.pen(theme.colours.focus, 2))
            painter.drawLine(QLineF(box.left(), at.y(), box.right(), at.y()))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.colours.focus))
        painter.drawEllipse(at, theme.px(3), theme.px(3))

    def _paint_answer(
        self,
        painter: QPainter,
        context: PaintContext,
        model: NeighboursModel,
        found: Neighbourhood,
        x: float,
        around: QRectF,
    ) -> None:
        """A tag above the region, or below it where there is no room."""
        theme, gap = context.theme, context.theme.px(11)
        room = context.viewport.rect.adjusted(2, 2, -2, -2)
        votes = tally(model, found) if context.scene.data.classes else []
        text = "" if votes else f"mean {number(found.prediction.outputs[0, 0])}"
        size = tag_size(text, theme) + QSizeF(tally_width(votes, theme) if votes else 0, 0)
        top = around.top() - gap - size.height()
        if top < room.top():
            fits_below = around.bottom() + gap + size.height() <= room.bottom()
            top = around.bottom() + gap if fits_below else room.top()
        left = max(min(x - size.width() / 2, room.right() - size.width()), room.left())
        box = QRectF(QPointF(left, top), size)
        draw_tag(painter, box, text, theme)
        draw_tally(painter, box.adjusted(theme.px(8), 0, 0, 0), votes, theme)
        painter.setPen(theme.pen(theme.colours.focus, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box, theme.px(6), theme.px(6))

"""The overlay of one-vs-all: each class's own line, and where no score or several are positive."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from engine.base.arrays import Floats, Mask
from engine.training.scene import Scene
from gui.canvas.contours import contour
from gui.canvas.grids import predict_on
from gui.canvas.layers.layer import BOUNDARY, Layer
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.paint_context import PaintContext
from gui.models.linear.common import is_one_vs_all
from gui.style.icons import square
from gui.style.markers import draw_marker
from gui.style.painting import draw_fragments, draw_segments, is_vector
from gui.style.theme import Theme, faded

LINES_OVERLAY = "class-lines"
_SPACING = 11
# Strokes about a place, in halves of the spacing: slopes that join up, and small crosses.
_NONE = np.array([(-1, 1, 1, -1)])
_SEVERAL = np.array([(-0.5, 0, 0.5, 0), (0, -0.5, 0, 0.5)])


class ClaimsLayer(Layer):
    z = BOUNDARY - 10

    @staticmethod
    def suits(scene: Scene) -> bool:
        return is_one_vs_all(scene)

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        theme, (places, claims) = context.theme, _claims(context)
        for which, strokes in ((claims == 0, _NONE), (claims > 1, _SEVERAL)):
            if is_vector(painter):
                _hatch(painter, places[which], strokes, theme)
            else:
                _tile(painter, places, which, strokes, context)
        for label, scores in enumerate(context.grid().prediction.scores):
            line = contour(context, scores, 0)
            painter.setPen(theme.pen(theme.colours.classes[label], 2.2))
            draw_segments(painter, line)
            _name_line(painter, line, label, context)

    def legend(self) -> list[LegendEntry]:
        theme = self.app.theme

        def hatched(text: str, strokes: Floats) -> LegendEntry:
            def swatch(painter: QPainter, box: QRectF) -> None:
                x, y, aside = box.center().x(), box.center().y(), theme.px(4)
                _hatch(painter, np.array([(x - aside, y), (x + aside, y)]), strokes, theme, 0.9)

            return LegendEntry(text, swatch)

        return [
            line_entry("a class's own line", theme, theme.colours.classes[0]),
            hatched("none claims", _NONE),
            hatched("several claim", _SEVERAL),
        ]


def _claims(context: PaintContext) -> tuple[Floats, Floats]:
    """(rows, columns, 2) pixels on a lattice, and how many classes score above zero there."""
    view = context.viewport
    model = context.run_state.frame.model
    spacing = context.theme.px(_SPACING)
    (left, right, bottom, top), (x, y, width, height) = view.bounds, view.box
    across, down = (np.arange(spacing / 2, side + spacing, spacing) for side in (width, height))
    xs, ys = left + across / width * (right - left), top - down / height * (top - bottom)
    scores = predict_on(model, context.picture.slice, xs, ys).scores
    if not context.picture.plane:
        scores = np.tile(scores, len(ys))
    places = np.stack(np.meshgrid(x + across, y + down), axis=-1)
    # At zero weights every score is 0, which counts as neither case.
    claims = np.where(scores.any(axis=0), (scores >= 0).sum(axis=0), 1)
    return places, claims.reshape(places.shape[:2])


def _hatch(
    painter: QPainter, places: Floats, strokes: Floats, theme: Theme, opacity: float = 0.4
) -> None:
    segments = np.tile(places, 2)[:, np.newaxis] + strokes * theme.px(_SPACING) / 2
    painter.setPen(theme.pen(faded(theme.colours.ink, opacity)))
    draw_segments(painter, segments.reshape(-1, 4))


def _tile(
    painter: QPainter, places: Floats, which: Mask, strokes: Floats, context: PaintContext
) -> None:
    """As `_hatch`, but each run of places in a row is copied from one hatched strip."""
    side, ratio = context.theme.px(_SPACING), context.ratio
    rows, ends = np.nonzero(np.diff(which, prepend=False, append=False))
    rows, first, count = rows[::2], ends[::2], ends[1::2] - ends[::2]
    fields = np.empty((len(rows), 10))
    fields[:] = 0, 0, 0, 0, 0, side * ratio, 1 / ratio, 1 / ratio, 0, 1
    fields[:, :2] = (places[rows, first] + places[rows, first + count - 1]) / 2
    fields[:, 4] = count * side * ratio
    strip = _strip(tuple(strokes.ravel()), which.shape[1], context.theme, ratio)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    draw_fragments(painter, fields, strip)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


@lru_cache(maxsize=4)
def _strip(strokes: tuple[float, ...], count: int, theme: Theme, ratio: float) -> QPixmap:
    side = theme.px(_SPACING)
    strip = QPixmap(math.ceil(count * side * ratio), math.ceil(side * ratio))
    strip.fill(Qt.GlobalColor.transparent)
    places = np.column_stack([np.arange(count) + 0.5, np.full(count, 0.5)]) * side
    with QPainter(strip) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        _hatch(painter, places, np.reshape(strokes, (-1, 4)), theme)
    return strip


def _name_line(painter: QPainter, line: Floats, label: int, context: PaintContext) -> None:
    """Put the class's marker, in a box, where its line comes nearest to the picture's edge."""
    theme, rect = context.theme, context.viewport.rect
    if not len(line):
        return
    x, y = line[:, 0], line[:, 1]
    inset = np.min([x - rect.left(), rect.right() - x, y - rect.top(), rect.bottom() - y], axis=0)
    at = QPointF(*line[np.abs(inset - theme.px(18)).argmin(), :2])
    if not context.picture.plane:
        at.setY(rect.top() + theme.px(14))
    painter.setBrush(faded(theme.colours.card, 1))
    painter.setPen(theme.pen(theme.colours.line))  # a ring would say “misclassified”
    painter.drawRoundedRect(square(at, theme.px(20)), theme.px(4), theme.px(4))
    draw_marker(painter, at, theme.px(4.6), label, theme)

"""The canvas's axes, and the grid that points snap to."""

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from engine.base.arrays import Floats
from engine.base.sentence import number
from engine.training.snapshot import Bounds
from gui.canvas.paint_context import PaintContext
from gui.charts.axis_labels import paint_axis_labels
from gui.charts.viewport import Viewport
from gui.state.picture import Picture
from gui.style.column_ticks import column_ticks
from gui.style.fitting import shortened
from gui.style.painting import draw_segments, line_height
from gui.style.theme import Theme, faded

_GRID_SPACING = 26  # the least distance between grid lines


def lay_out(size: QSize, above: int, bounds: Bounds, picture: Picture, theme: Theme) -> Viewport:
    """The viewport that leaves room for the axes, and for `above` pixels of legend."""
    line = line_height(theme, "small")
    height = max(20, size.height() - above - round(2 * line + theme.px(8)))

    def viewport(labels: float) -> Viewport:
        left = round(line + labels + theme.px(10))
        box = (left, above, max(20, size.width() - left - theme.px(2)), height)
        return Viewport.showing(bounds, box, picture.equal_scales, picture.slice)

    # Room for "−2.5" at least, so that the picture seldom shifts during a zoom.
    metrics = theme.metrics("small")
    least = metrics.horizontalAdvance("−2.5")
    texts = [text for _, text in _y_ticks(viewport(least), picture, theme)]
    widest = max(map(metrics.horizontalAdvance, texts), default=0)
    return viewport(least if widest <= least else min(widest + 1, size.width() / 4))


def _y_ticks(viewport: Viewport, picture: Picture, theme: Theme) -> list[tuple[float, str]]:
    bottom, top = viewport.bounds[2:]
    classes = picture.data.classes
    if picture.strip and len(classes) > 2:
        heights = np.linspace(0, 1, len(classes)).tolist()
        labelled = zip(heights, classes, strict=True)
        named = [(y, f"{number(y, 2)} · {name}") for y, name in labelled if bottom <= y <= top]
        apart = viewport.box[3] / (top - bottom) / (len(classes) - 1)
        return named[:: int(np.ceil(line_height(theme, "small") / apart))]
    return column_ticks(picture.types[1], bottom, top, viewport.box[3] / theme.px(70))


def paint_axes(painter: QPainter, context: PaintContext) -> None:
    """A tick whose label would extend past the end of its axis is left out."""
    theme, viewport, rect = context.theme, context.viewport, context.viewport.rect
    line, width = line_height(theme, "small"), theme.metrics("small").horizontalAdvance
    kind = context.picture.types[0]
    across = column_ticks(kind, *viewport.bounds[:2], rect.width() / theme.px(70))
    widest = max((width(text) for _, text in across), default=0)
    if kind.levels:
        band = rect.width() / (viewport.bounds[1] - viewport.bounds[0])
        room, font = max(band - theme.px(8), theme.px(44)), theme.font("small")
        across = [(value, shortened(text, kind.levels, room, font)) for value, text in across]
    elif widest > theme.px(55):
        across = column_ticks(kind, *viewport.bounds[:2], rect.width() / (widest + theme.px(20)))
    across = [
        (value, text)
        for value, text in across
        if viewport.pixel(value, 0).x() + width(text) / 2 + theme.px(3) <= rect.right()
    ]
    up = [
        (value, text)
        for value, text in _y_ticks(viewport, context.picture, theme)
        if rect.top() + line / 3 <= viewport.pixel(0, value).y() <= rect.bottom() - line / 3
    ]
    area = QRectF(0, rect.top(), rect.right(), rect.height() + 2 * line + theme.px(6))
    paint_axis_labels(painter, area, viewport, (across, up), context.picture.titles, theme)


def _grid_values(context: PaintContext) -> tuple[Floats, Floats]:
    left, right, bottom, top = context.viewport.bounds
    width, height = (side / context.theme.px(_GRID_SPACING) for side in context.viewport.box[2:])
    across, up = context.picture.types
    xs, ys = column_ticks(across, left, right, width), column_ticks(up, bottom, top, height)
    # Rounded, so that 0.3 is 0.3 and not 3 × 0.1.
    return (
        np.array([float(f"{value:.15g}") for value, _ in xs]),
        np.array([float(f"{value:.15g}") for value, _ in ys]),
    )


def snapped(position: Floats, context: PaintContext) -> Floats:
    """The crossing of the grid that is nearest to a (2,) position."""
    pairs = zip(position, _grid_values(context), strict=True)
    return np.array([v[np.abs(v - p).argmin()] if len(v) else p for p, v in pairs])


def paint_grid(painter: QPainter, context: PaintContext) -> None:
    left, right, bottom, top = context.viewport.bounds
    xs, ys = _grid_values(context)
    ends = np.array([(x, bottom, x, top) for x in xs] + [(left, y, right, y) for y in ys])
    lines = np.floor(context.viewport.pixels(ends.reshape(-1, 2))).reshape(-1, 4) + 0.5
    through_zero = np.concatenate([xs, ys]) == 0
    for chosen, opacity in ((~through_zero, 0.09), (through_zero, 0.3)):
        painter.setPen(context.theme.pen(faded(context.theme.colours.ink, opacity)))
        draw_segments(painter, lines[chosen])

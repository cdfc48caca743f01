"""The canvas's axes, and the grid that points snap to."""

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from engine.arrays import Floats
from engine.snapshot import Bounds
from gui.canvas.pictures import Picture
from gui.canvas.sight import Sight
from gui.canvas.viewport import Viewport
from gui.look.painting import CENTRE, RIGHT, draw_segments, draw_text, line_height
from gui.look.theme import Theme, faded
from gui.look.ticks import ticks

_GRID_SPACING = 26  # the least distance between grid lines


def lay_out(size: QSize, above: int, bounds: Bounds, picture: Picture, theme: Theme) -> Viewport:
    """The viewport that leaves room for the axes, and for `above` pixels of legend."""
    line = line_height(theme, "small")
    height = max(20, size.height() - above - round(2 * line + theme.px(8)))

    def viewport(labels: float) -> Viewport:
        left = round(line + labels + theme.px(10))
        box = (left, above, max(20, size.width() - left - theme.px(2)), height)
        return Viewport.showing(bounds, box, picture.equal_scales)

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
        named = [tick for tick in zip(heights, classes, strict=True) if bottom <= tick[0] <= top]
        apart = viewport.box[3] / (top - bottom) / (len(classes) - 1)
        return named[:: int(np.ceil(line_height(theme, "small") / apart))]
    return ticks(bottom, top, viewport.box[3] / theme.px(70))


def paint_axes(painter: QPainter, sight: Sight) -> None:
    theme, viewport, rect = sight.theme, sight.viewport, sight.viewport.rect
    font, colour, line = theme.font("small"), theme.colours.muted, line_height(theme, "small")
    left, right, bottom, _ = viewport.bounds
    metrics = theme.metrics("small")

    marks = ticks(left, right, rect.width() / theme.px(70))
    widest = max((metrics.horizontalAdvance(text) for _, text in marks), default=0)
    if widest > theme.px(55):
        marks = ticks(left, right, rect.width() / (widest + theme.px(20)))
    for value, text in marks:
        x, half = viewport.pixel(value, bottom).x(), metrics.horizontalAdvance(text) / 2 + 1
        if half <= x <= rect.right() - half:
            box = QRectF(x - half, rect.bottom() + theme.px(3), 2 * half, line)
            draw_text(painter, box, text, font, colour, CENTRE)
    for value, text in _y_ticks(viewport, sight.picture, theme):
        y = viewport.pixel(left, value).y()
        if rect.top() + line / 3 <= y <= rect.bottom() - line / 3:
            box = QRectF(line + 2, y - line / 2, rect.left() - line - theme.px(6) - 2, line)
            draw_text(painter, box, text, font, colour, RIGHT)

    across, up = sight.picture.titles
    box = QRectF(rect.left(), rect.bottom() + line + theme.px(6), rect.width(), line)
    draw_text(painter, box, across, font, colour, CENTRE)
    painter.save()
    painter.translate(0, rect.bottom())
    painter.rotate(-90)
    draw_text(painter, QRectF(0, 0, rect.height(), line), up, font, colour, CENTRE)
    painter.restore()


def _grid_values(sight: Sight) -> tuple[Floats, Floats]:
    left, right, bottom, top = sight.viewport.bounds
    width, height = (side / sight.theme.px(_GRID_SPACING) for side in sight.viewport.box[2:])
    xs, ys = ticks(left, right, width), ticks(bottom, top, height)
    # Read back from their text, so that 0.3 is 0.3 and not 3 × 0.1.
    return (
        np.array([float(text.replace("−", "-")) for _, text in xs]),
        np.array([float(text.replace("−", "-")) for _, text in ys]),
    )


def snapped(position: Floats, sight: Sight) -> Floats:
    """The crossing of the grid that is nearest to a (2,) position."""
    pairs = zip(position, _grid_values(sight), strict=True)
    return np.array([v[np.abs(v - p).argmin()] if len(v) else p for p, v in pairs])


def paint_grid(painter: QPainter, sight: Sight) -> None:
    left, right, bottom, top = sight.viewport.bounds
    xs, ys = _grid_values(sight)
    ends = np.array([(x, bottom, x, top) for x in xs] + [(left, y, right, y) for y in ys])
    lines = np.floor(sight.viewport.pixels(ends.reshape(-1, 2))).reshape(-1, 4) + 0.5
    through_zero = np.concatenate([xs, ys]) == 0
    for chosen, opacity in ((~through_zero, 0.09), (through_zero, 0.3)):
        painter.setPen(sight.theme.pen(faded(sight.theme.colours.ink, opacity)))
        draw_segments(painter, lines[chosen])

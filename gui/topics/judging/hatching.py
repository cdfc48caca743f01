"""Hatching, which marks "no decision" in every view."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from engine.base.arrays import Floats
from gui.style.icons import square
from gui.style.painting import draw_segments
from gui.style.theme import Theme


def diagonals(box: QRectF, spacing: float) -> Floats:
    """(n, 4) rising lines across a box, `spacing` apart along its edges."""
    width, height = box.width(), box.height()
    sums = np.arange(spacing / 2, width + height, spacing)  # x + y is constant on each
    first, last = np.maximum(sums - height, 0), np.minimum(sums, width)
    lines = np.column_stack([first, sums - first, last, sums - last])
    return np.asarray(lines + (box.left(), box.top()) * 2)


def within(lines: Floats, box: QRectF) -> Floats:
    """(n, 4) the parts of some `diagonals` that lie in a smaller box."""
    sums = lines[:, 0] + lines[:, 1]
    first = np.maximum(sums - box.bottom(), box.left())
    last = np.minimum(sums - box.top(), box.right())
    return np.asarray(np.column_stack([first, sums - first, last, sums - last])[first < last])


def draw_hatched(painter: QPainter, centre: QPointF, side: float, theme: Theme) -> None:
    """A small hatched square, as a symbol."""
    box = square(centre, side)
    painter.setPen(theme.pen(theme.colours.muted))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)
    draw_segments(painter, diagonals(box, side / 2.5))


def hatch(field: Floats, box: QRectF, spacing: float, count: int) -> Floats:
    """(n, 4) the parts of a box's `diagonals` where a field over it is negative.

    The field is (rows, columns), top row first, with its outer nodes on the box's edges. It is
    sampled `count` times along each line.
    """
    lines = diagonals(box, spacing)
    along, spans = np.linspace(0, 1, count), lines[:, 2:] - lines[:, :2]
    x = (lines[:, :1] + spans[:, :1] * along - box.left()) / box.width()
    y = (lines[:, 1:2] + spans[:, 1:] * along - box.top()) / box.height()
    values = _between_nodes(field, x, y)
    # Each run of negative samples begins and ends once, so the changes come in pairs.
    line, after = np.nonzero(np.diff(values < 0, prepend=False, append=False))
    before, after = np.maximum(after - 1, 0), np.minimum(after, count - 1)
    first, second = values[line, before], values[line, after]
    part = np.divide(first, first - second, out=np.zeros(len(line)), where=first != second)
    shares = (before + part) / (count - 1)
    return np.asarray(lines[line, :2] + spans[line] * shares[:, np.newaxis]).reshape(-1, 4)


def _between_nodes(field: Floats, x: Floats, y: Floats) -> Floats:
    """Bilinear values at shares of the field's width and height."""
    if len(field) == 1:
        field = np.repeat(field, 2, axis=0)
    rows, columns = field.shape
    x, y = x * (columns - 1), y * (rows - 1)
    column = np.minimum(x.astype(np.intp), columns - 2)
    row = np.minimum(y.astype(np.intp), rows - 2)
    at, x, y = row * columns + column, x - column, y - row
    upper = field.take(at) * (1 - x) + field.take(at + 1) * x
    lower = field.take(at + columns) * (1 - x) + field.take(at + columns + 1) * x
    return np.asarray(upper * (1 - y) + lower * y)

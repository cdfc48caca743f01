"""Markers: a class is a colour and a shape, and a set is a way of filling it."""

import math
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPixmap, QPolygonF, QTransform

from engine.base.arrays import Floats
from engine.data.points import Set
from gui.style.theme import Theme

RING = 2.15  # the radius of a misclassified point's ring, in marker radii


def _regular_polygon(radii: tuple[float, ...], corners: int, turn: float = 0.0) -> QPainterPath:
    angles = (turn + 2 * math.pi * index / corners for index in range(corners))
    return _closed_path(
        *(
            (radii[i % len(radii)] * math.sin(a), -radii[i % len(radii)] * math.cos(a))
            for i, a in enumerate(angles)
        )
    )


def _closed_path(*corners: tuple[float, float]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
    path.closeSubpath()
    return path


@cache
def shape(label: int) -> QPainterPath:
    """A class's outline, with about the area of a circle of radius one."""
    circle = QPainterPath()
    circle.addEllipse(QPointF(0, 0), 1, 1)
    arm, reach = 0.44, 1.2
    quarter = ((arm, -reach), (arm, -arm), (reach, -arm))
    turns = ((1, 0), (0, 1), (-1, 0), (0, -1))
    plus = _closed_path(*((c * x - s * y, s * x + c * y) for c, s in turns for x, y in quarter))
    hourglass = _closed_path((-1, -1.05), (1, -1.05), (0.3, 0), (1, 1.05), (-1, 1.05), (-0.3, 0))
    return (
        circle,
        _regular_polygon((1.26,), 4, math.pi / 4),
        _regular_polygon((1.38,), 3),
        _regular_polygon((1.28,), 4),
        _regular_polygon((1.38,), 3, math.pi),
        plus,
        _regular_polygon((1.45, 0.68), 10),
        hourglass,
        QTransform().rotate(45).map(plus),
        _closed_path((-1.35, -0.58), (1.35, -0.58), (1.35, 0.58), (-1.35, 0.58)),
    )[label]


def draw_marker(
    painter: QPainter,
    at: QPointF,
    radius: float,
    label: int,
    theme: Theme,
    which: Set = Set.TRAINING,
    colour: QColor | None = None,
) -> None:
    """Training points are filled, validation points hollow, test points hollow with a dot."""
    colour = colour or QColor(theme.colours.classes[label])
    card = QColor(theme.colours.card)
    size = radius if which == Set.TRAINING else radius * 0.82
    path = QTransform(size, 0, 0, size, at.x(), at.y()).map(shape(label))
    pen = theme.pen(card)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setWidthF(radius * 0.36)
    if which == Set.TRAINING:
        painter.strokePath(path, pen)
        painter.fillPath(path, colour)
        return
    pen.setColor(colour)
    painter.fillPath(path, card)
    painter.strokePath(path, pen)
    if which == Set.TEST:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.colours.ink))
        painter.drawEllipse(at, radius * 0.3, radius * 0.3)


def draw_pie(
    painter: QPainter, at: QPointF, radius: float, shares: Floats, theme: Theme, which: Set
) -> None:
    """A soft label, with a hole when the point is held out."""
    radius *= 1.45
    box = QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius)
    painter.setPen(theme.pen(theme.colours.card))
    start = 90.0
    for label, share in enumerate(shares):
        if share > 0:
            painter.setBrush(QColor(theme.colours.classes[label]))
            painter.drawPie(box, round(start * 16), round(share * 360 * 16))
            start += share * 360
    if which != Set.TRAINING:
        painter.setBrush(QColor(theme.colours.card))
        painter.drawEllipse(at, radius * 0.45, radius * 0.45)


def draw_ring(painter: QPainter, at: QPointF, radius: float, theme: Theme) -> None:
    """The ring around a misclassified marker of this radius."""
    pen = theme.pen(theme.colours.wrong)
    pen.setWidthF(radius * 0.32)
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, radius * RING, radius * RING)


def class_icon(label: int, theme: Theme) -> QIcon:
    pixmap = QPixmap(96, 96)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_marker(painter, QPointF(48, 48), 30, label, theme)
    return QIcon(pixmap)

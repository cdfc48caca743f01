"""The upright axis that both studies' charts share, and the mark for a value that is off it."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from engine.sentence import percent
from gui.charts.chart import Chart, Ticks
from gui.look.ticks import ticks

_LEAST_RATE = 0.04  # so that the ticks are whole percentages
_EXTREME = 1e290


def error_axis(highest: float, rate: bool) -> tuple[float, Ticks | None]:
    """A round top with some room above the highest value; for a rate, ticks in percent too."""
    highest = max(highest, _LEAST_RATE) if rate else min(max(highest or 1, 1 / _EXTREME), _EXTREME)
    step = ticks(0, highest, 8)[1][0]
    top = step * math.ceil(highest * 1.1 / step)
    return top, [(v, percent(v, 0)) for v, _ in ticks(0, min(top, 1), 4)] if rate else None


def draw_beyond(painter: QPainter, chart: Chart, x: float, colour: str) -> None:
    """An arrowhead at the top edge."""
    foot, size = QPointF(chart.pixel(x, 0).x(), chart.mapping.rect.top()), chart.theme.px(4)
    corners = (QPointF(0, -1.5 * size), QPointF(size, 0), QPointF(-size, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([foot + corner for corner in corners]))

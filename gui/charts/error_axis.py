"""The vertical axis of the charts of loss and error, and the mark for a value above it."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from engine.base.arrays import Floats
from engine.base.sentence import number, percent
from gui.charts.chart import Chart
from gui.style.ticks import Ticks, ticks

_LEAST_RATE = 0.04  # so that the ticks are whole percentages
_EXTREME = 1e290
_LINEAR_UP_TO = 10  # times the typical value
_DECADES_BELOW, _DECADES_ABOVE = 3, 12  # the furthest that a log axis goes from the typical value


@dataclass(frozen=True)
class ErrorAxis:
    """Heights run from 0 to `top`. `decades` are the powers of ten at the ends of a log axis."""

    top: float = 1.0
    ticks: Ticks | None = None
    decades: tuple[int, int] | None = None

    @classmethod
    def fitting(cls, values: Floats, typical: float, rate: bool) -> "ErrorAxis":
        """Logarithmic if a linear axis would flatten the `typical` value. A rate is in percent."""
        highest = min(float(np.nanmax(values, initial=0)), _EXTREME)
        if not rate and highest > _LINEAR_UP_TO * typical > 1 / _EXTREME:
            return cls._logarithmic(float(np.nanmin(values)), typical, highest)
        highest = max(highest, _LEAST_RATE) if rate else max(highest or 1, 1 / _EXTREME)
        step = ticks(0, highest, 8)[1][0]
        top = step * math.ceil(highest * 1.04 / step)
        return cls(top, [(v, percent(v, 0)) for v, _ in ticks(0, min(top, 1), 4)] if rate else None)

    @classmethod
    def _logarithmic(cls, lowest: float, typical: float, highest: float) -> "ErrorAxis":
        low = math.floor(math.log10(max(lowest, typical / 10**_DECADES_BELOW)))
        high = math.ceil(min(math.log10(highest), math.log10(typical) + _DECADES_ABOVE))
        marks = [((p - low) / (high - low), number(10.0**p, 1)) for p in range(low, high + 1)]
        if lowest < 10.0**low:
            marks[0] = (0, f"≤{marks[0][1]}")
        return cls(1.03, marks, (low, high))

    def heights(self, values: ArrayLike) -> Floats:
        """Where values are drawn. Those below a log axis, zero among them, are at its bottom."""
        if self.decades is None:
            return np.asarray(values, dtype=np.float64)
        low, high = self.decades
        return np.asarray((np.log10(np.maximum(values, 10.0**low)) - low) / (high - low))

    def title(self, measure: str) -> str:
        return f"{measure} (log scale)" if self.decades else measure


def draw_overflow_arrow(painter: QPainter, chart: Chart, x: float, colour: str) -> None:
    """An arrowhead at the top edge."""
    foot, size = QPointF(chart.pixel(x, 0).x(), chart.mapping.rect.top()), chart.theme.px(4)
    corners = (QPointF(0, -1.5 * size), QPointF(size, 0), QPointF(-size, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([foot + corner for corner in corners]))

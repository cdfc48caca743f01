"""J against the threshold of one feature, with a line to drag."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter

from engine.base.arrays import Floats, Mask
from engine.base.sentence import feature_labels
from engine.data.column_types import DATE
from engine.data.encoding import DateName, Indicator
from engine.models.tree import CostCurve, NodeSearch, Trial
from gui.charts.chart import Chart
from gui.models.tree.inspector import InspectedSplit, to_the_pixel
from gui.state.picture import padded
from gui.style.column_ticks import column_ticks
from gui.style.painting import CENTRE, draw_segments, draw_text, segments_along
from gui.style.theme import Theme
from gui.style.ticks import Ticks, ticks
from gui.widgets.arrows import SIDEWAYS

_STRIDE = 10  # thresholds, with Shift
_MOST_STAIRS = 600


class SearchChart(Chart):
    """The tree's own impurity is a solid staircase, and the other one a thin line."""

    line_put = Signal(int, float)

    def __init__(self, theme: Theme, feature: int) -> None:
        super().__init__(theme)
        self.feature, self._first = feature, not feature
        self.inspected: InspectedSplit | None = None
        self._other: NodeSearch | None = None
        self.under, self.over = self._paint_ground, self._paint_search
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setCursor(Qt.CursorShape.SplitHCursor)
        self.pressed.connect(self._put)
        self.dragged.connect(self._put)

    @property
    def curve(self) -> CostCurve:
        assert self.inspected is not None
        return self.inspected.search.curves[self.feature]

    @property
    def traced(self) -> int:
        """How many thresholds the search has tried so far."""
        assert self.inspected is not None
        trial, count = self.inspected.trial, len(self.curve.thresholds)
        if trial is None or not self.inspected.sweeping or trial.feature > self.feature:
            return count
        reached = int(self.curve.values.searchsorted(trial.threshold, side="right"))
        return min(reached, count) if trial.feature == self.feature else 0

    def show_split(
        self, inspected: InspectedSplit, other: NodeSearch | None, features: Sequence[str]
    ) -> None:
        """All the features' charts have one range of J, and only the first writes it out."""
        self.inspected, self._other = inspected, other
        names, feature = feature_labels(features), features[self.feature]
        searches = [inspected.search, other] if other else [inspected.search]
        top = max(search.impurity for search in searches) or 1.0
        least = min(c.costs.min(initial=top) for search in searches for c in search.curves)
        bottom = max(least - 0.3 * (top - least), 0) if top - least > 1e-6 * top else 0.0
        margin = 0.08 * (top - bottom)
        most = min(max(self.height() / self.theme.px(45), 2.5), 7)
        marks = [
            (at, text if self._first else "") for at, text in ticks(bottom, top + margin, most)
        ]
        extent = padded(self.curve.values, 0.04)
        self.show_range(
            (*extent, bottom - margin, top + margin), self._value_ticks(feature, extent), marks
        )
        name = names[self.feature]
        title = f"J against {name}"
        fits = self.theme.metrics("small").horizontalAdvance(title) <= self.width()
        self.set_titles(title if fits and self._first else name, names=names)
        self.setAccessibleName(title)
        self.redraw()

    def _value_ticks(self, feature: str, extent: tuple[float, float]) -> Ticks | None:
        if isinstance(feature, Indicator):
            return [(0, "no"), (1, "yes")]
        most = self.width() / self.theme.px(90)
        return column_ticks(DATE, *extent, most) if isinstance(feature, DateName) else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = SIDEWAYS.get(Qt.Key(event.key()))
        if step is None or self.inspected is None or not len(self.curve.thresholds):
            event.ignore()
            return
        curve, trial = self.curve, self._trial
        at = int(curve.costs.argmin())
        if trial is not None:
            step *= _STRIDE if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            at = int(curve.values.searchsorted(trial.threshold, side="right")) - 1 + step
        self.line_put.emit(self.feature, float(curve.thresholds.take(max(at, 0), mode="clip")))

    @property
    def _trial(self) -> Trial | None:
        trial = self.inspected.trial if self.inspected else None
        return trial if trial and trial.feature == self.feature else None

    def _put(self, x: float, _: float) -> None:
        if self.inspected is None or not len(self.curve.thresholds):
            return
        curve, (left, right) = self.curve, self.mapping.bounds[:2]
        per_pixel = (right - left) / self.mapping.box[2]
        x = to_the_pixel(x, per_pixel)
        if not curve.values[0] <= x < curve.values[-1]:
            x = curve.thresholds[0 if x < curve.values[0] else -1]
        # The best threshold may be narrower than a pixel, so the line snaps to it.
        if curve.best is not None and abs(x - curve.thresholds[curve.best]) < 2 * per_pixel:
            x = curve.thresholds[curve.best]
        self.line_put.emit(self.feature, float(x))

    def _paint_ground(self, painter: QPainter) -> None:
        if self.inspected is None:
            return
        rect, values = self.mapping.rect, self.curve.values
        # A base line of its own, or the two features' ticks would read as one axis.
        painter.fillRect(
            QRectF(rect.left(), rect.bottom(), rect.width(), 1), self.theme.colours.faint
        )
        changes = np.flatnonzero(np.diff(~self.curve.allowed, prepend=False, append=False))
        for start, end in changes.reshape(-1, 2):
            left, right = (self.pixel(values[at], 0).x() for at in (start, end))
            band = QRectF(left, rect.top(), right - left, rect.height())
            painter.fillRect(band, self.theme.tint(self.theme.colours.faint, 0.22))

    def _paint_search(self, painter: QPainter) -> None:
        if self.inspected is None:
            return
        theme, colours, rect = self.theme, self.theme.colours, self.mapping.rect
        curve, search = self.curve, self.inspected.search
        if self.hasFocus():
            painter.setPen(theme.pen(colours.focus))
            painter.drawRect(rect)
        if not len(curve.thresholds):
            draw_text(painter, rect, "no threshold", theme.font("small"), colours.muted, CENTRE)
            return
        level = self.pixel(0, search.impurity).y()
        painter.setPen(theme.pen(colours.faint, 1, Qt.PenStyle.DashLine))
        painter.drawLine(QPointF(rect.left(), level), QPointF(rect.right(), level))
        if self._other is not None:
            self._paint_curve(painter, self._other, colours.test, 1.1)
        self._paint_curve(painter, search, colours.ink, 2)
        if (trial := self._trial) is not None:
            at = self.pixel(trial.threshold, trial.cost)
            painter.setPen(theme.pen(colours.focus, 2))
            painter.drawLine(QPointF(at.x(), rect.top()), QPointF(at.x(), rect.bottom()))
            grip = QRectF(at.x() - theme.px(4), rect.top() - theme.px(5), theme.px(8), theme.px(11))
            painter.setBrush(theme.tint(colours.focus, 0.25))
            if theme.interactive:
                painter.drawRoundedRect(grip, theme.px(2), theme.px(2))
            self.draw_dot(painter, trial.threshold, trial.cost, colours.focus)

    def _paint_curve(
        self, painter: QPainter, search: NodeSearch, colour: str, width: float
    ) -> None:
        theme, curve, count = self.theme, search.curves[self.feature], self.traced
        if not count:
            return
        edges = curve.values[: count + 1].copy()
        if self.inspected and self.inspected.sweeping and self._trial:
            edges[-1] = self._trial.threshold
        segments, allowed = self._stairs(edges, curve.costs[:count], curve.allowed[:count])
        for which, pen in (
            (~allowed, theme.pen(theme.colours.faint, 1.1)),
            (allowed, theme.pen(colour, width)),
        ):
            pen.setCapStyle(Qt.PenCapStyle.SquareCap)
            painter.setPen(pen)
            draw_segments(painter, segments[which])
        if curve.allowed[:count].any():
            so_far = np.where(curve.allowed[:count], curve.costs[:count], np.inf).argmin()
            best = curve.best if curve.best is not None and curve.best < count else so_far
            x, y = min(curve.thresholds[best], edges[-1]), curve.costs[best]
            self.draw_dot(painter, x, y, colour, 3.4)
            wins = search.best is not None and search.best.feature == self.feature
            if wins and self.inspected and not self.inspected.sweeping:
                painter.setPen(theme.pen(colour, 1.5))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(self.pixel(x, y), 7 * theme.scale, 7 * theme.scale)

    def _stairs(self, edges: Floats, costs: Floats, allowed: Mask) -> tuple[Floats, Mask]:
        """(n, 4) pixel segments of the step curve. Many thresholds are binned by their minimum."""
        starts = np.arange(0, len(costs), 1 + len(costs) // _MOST_STAIRS)
        costs, allowed = np.minimum.reduceat(costs, starts), allowed[starts]
        xs = np.append(edges[starts], edges[-1]).repeat(2)[1:-1]
        corners = self.mapping.pixels(np.column_stack([xs, costs.repeat(2)]))
        both = allowed.repeat(2)
        return segments_along(corners), both[:-1] & both[1:]

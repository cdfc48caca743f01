"""The chart of a complexity curve. Its values are evenly spaced, as on their slider."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter

from engine.base.arrays import Floats
from engine.base.sentence import percent, rounded
from engine.studies.complexity import Errors, Sweep
from gui.charts.chart import Chart
from gui.charts.error_axis import ErrorAxis, draw_overflow_arrow
from gui.style.painting import CENTRE, LEFT, RIGHT, draw_text, line_height, polygon_of
from gui.style.theme import Theme, faded
from gui.widgets.arrows import SIDEWAYS

_MARGIN = 0.5  # of the distance between two values


def write_error(value: float | None, rate: bool) -> str:
    return percent(value) if rate or value is None else rounded(value)


class SweepChart(Chart):
    """`pointed` is the index of the value under the pointer or the keyboard's cursor."""

    pointed_changed = Signal()
    chosen = Signal(int)

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.colours = (theme.colours.ink, theme.colours.validation)
        self._previous_lines = [self.line(theme.tint(colour, 0.25)) for colour in self.colours]
        self.curves = [self.line(colour) for colour in self.colours]
        self.table = self._previous = np.empty((0, len(Errors._fields)))
        self.axis = ErrorAxis()
        self._sweep: Sweep | None = None
        self.present: int | None = None
        self.least: int | None = None
        self.pointed: int | None = None
        self.floor: float | None = None
        self._floor_text = ""
        self.under, self.over = self._paint_under, self._paint_over
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.hovered.connect(self._hover)
        self.left.connect(self._leave)
        self.pressed.connect(self._press)

    def show_sweep(self, sweep: Sweep, present: int | None, floor: float | None) -> None:
        """While a curve is measured again, the one before stays, faded."""
        rows = [sweep.errors.get(value, Errors()) for value in sweep.values]
        table = np.array(rows, dtype=np.float64).reshape(-1, len(Errors._fields))
        if (earlier := self._sweep) is not None and earlier is not sweep:
            if (earlier.values, earlier.scene.kind) != (sweep.values, sweep.scene.kind):
                self._previous, self.pointed = table[:0], None
            elif not earlier.missing:
                self._previous = self.table
        if not sweep.missing:
            self._previous = table[:0]
        self._sweep, self.table, self.present, self.floor = sweep, table, present, floor
        self.least = sweep.least
        rate = bool(sweep.data.classes)
        self._floor_text = f"{'Bayes' if rate else 'noise'} {write_error(floor, rate)}"
        self._show_axes(sweep, rate)
        for lines, shown in ((self._previous_lines, self._previous), (self.curves, table)):
            for index, line in enumerate(lines):
                heights = self.axis.heights(shown[:, index])
                line.show_values(np.arange(len(shown), dtype=np.float64), heights)
        self.redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        move = SIDEWAYS.get(Qt.Key(event.key()))
        if move is not None:
            self._point(self._nearest(self._cursor + move))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._press(self._cursor, 0)
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._point(self._nearest(self._cursor))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point(None)

    @property
    def _cursor(self) -> int:
        return (self.present or 0) if self.pointed is None else self.pointed

    def _nearest(self, x: float) -> int | None:
        return min(max(round(x), 0), len(self.table) - 1) if len(self.table) else None

    def _hover(self, x: float, _: float) -> None:
        self._point(self._nearest(x))

    def _leave(self) -> None:
        self._point(None)

    def _press(self, x: float, _: float) -> None:
        if (index := self._nearest(x)) is not None:
            self.chosen.emit(index)

    def _point(self, index: int | None) -> None:
        if index != self.pointed:
            self.pointed = index
            self.redraw()
            self.pointed_changed.emit()

    def _show_axes(self, sweep: Sweep, rate: bool) -> None:
        known = np.vstack([self.table, self._previous])[:, :2]
        best = float(np.nanmin(known[:, 1], initial=np.inf))
        values = np.append(known, np.nan if self.floor is None else self.floor)
        # Bounded below, or after an exact fit the axis would be spent on rounding errors.
        typical = max(best, float(np.nanmax(known[:, 0], initial=0)) / 100)
        self.axis = ErrorAxis.fitting(values, typical, rate)
        marks = [(index, sweep.parameter.write(value)) for index, value in enumerate(sweep.values)]
        right = max(len(marks), 1) - 1 + _MARGIN
        top = self.axis.top
        self.show_range((-_MARGIN, right, -0.04 * top, top), marks, self.axis.ticks)

    def _column(self, index: int) -> QRectF:
        rect, half = self.mapping.rect, self.mapping.rect.width() / max(len(self.table), 1) / 2
        half = min(half, self.theme.px(22))
        return QRectF(self.pixel(index, 0).x() - half, rect.top(), 2 * half, rect.height())

    def _paint_under(self, painter: QPainter) -> None:
        theme, colours, rect = self.theme, self.theme.colours, self.mapping.rect
        if self.present is not None:
            painter.fillRect(self._column(self.present), QColor(colours.well))
        self._paint_spread(painter)
        if self.floor is not None:
            y = self.pixel(0, float(self.axis.heights(self.floor))).y()
            painter.setPen(theme.pen(colours.test, 1.5, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(rect.left(), y), QPointF(rect.right(), y))
        if self.pointed is not None:
            painter.setPen(theme.pen(colours.focus if self.hasFocus() else colours.faint, 1.2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self._column(self.pointed), theme.px(3), theme.px(3))

    def _paint_spread(self, painter: QPainter) -> None:
        known = np.flatnonzero(~np.isnan(self.table[:, 2]))
        _, middle, spread = self.table[known].T
        edge = self.axis.heights(np.concatenate([middle + spread, (middle - spread)[::-1]]))
        outline = np.column_stack([np.concatenate([known, known[::-1]]), edge])
        painter.save()
        painter.setClipRect(self.mapping.rect, Qt.ClipOperation.IntersectClip)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(self.colours[1], 0.14))
        painter.drawPolygon(polygon_of(self.mapping.pixels(outline)))
        painter.restore()

    def _paint_over(self, painter: QPainter) -> None:
        theme, top = self.theme, self.mapping.bounds[3]
        heights = self.axis.heights(self.table[:, :2])
        for index, (training, validation) in enumerate(heights):
            if not np.isnan(training):
                self.draw_dot(painter, index, min(training, top), self.colours[0], 3.2)
            if validation > top:
                draw_overflow_arrow(painter, self, index, self.colours[1])
            elif not np.isnan(validation):
                # Hollow, as validation points are on the canvas.
                self._paint_circle(painter, index, validation, 2.6, QColor(theme.colours.card))
        taken: list[QRectF] = []
        if self.least is not None:
            lowest = heights[self.least, 1]
            self._paint_circle(painter, self.least, lowest, 7, None)
        if self.present is not None:
            column = self._column(self.present)
            self._paint_label(
                painter, "now", [(column.center().x(), 0, CENTRE)], taken, column.top()
            )
        if self.least is not None:
            at, line = self.pixel(self.least, lowest), line_height(theme, "small")
            places = [(at.x(), dy, CENTRE) for dy in (-line - theme.px(8), theme.px(8))]
            self._paint_label(painter, "least", places, taken, at.y(), self.colours[1])
        if self.floor is not None:
            rect, line = self.mapping.rect, line_height(theme, "small")
            ends = ((rect.left() + theme.px(2), LEFT), (rect.right() - theme.px(2), RIGHT))
            places = [(x, dy, side) for dy in (1, -line) for x, side in ends]
            y = self.pixel(0, float(self.axis.heights(self.floor))).y()
            self._paint_label(painter, self._floor_text, places, taken, y, theme.colours.test)

    def _paint_circle(
        self, painter: QPainter, x: float, y: float, radius: float, fill: QColor | None
    ) -> None:
        painter.setPen(self.theme.pen(self.colours[1], 1.6))
        painter.setBrush(fill or Qt.BrushStyle.NoBrush)
        painter.drawEllipse(self.pixel(x, y), radius * self.theme.scale, radius * self.theme.scale)

    def _paint_label(
        self,
        painter: QPainter,
        text: str,
        places: list[tuple[float, float, Qt.AlignmentFlag]],
        taken: list[QRectF],
        y: float,
        colour: str | None = None,
    ) -> None:
        """At whichever of the free places (x, offset from y, side) covers least of the curves."""
        theme, rect = self.theme, self.mapping.rect
        width = theme.metrics("small", True).horizontalAdvance(text) + theme.px(4)
        boxes = []
        for x, offset, side in places:
            left = x - width * {LEFT: 0, CENTRE: 0.5, RIGHT: 1}[side]
            left = min(max(left, rect.left()), rect.right() - width)
            box = QRectF(left, y + offset, width, line_height(theme, "small"))
            inside = rect.adjusted(-1, -1, 1, 3).contains(box)
            if inside and not any(box.intersects(other) for other in taken):
                boxes.append(box)
        if boxes:
            along = self._along_curves()
            taken.append(box := min(boxes, key=lambda each: _count_inside(each, along)))
            painter.setPen(Qt.PenStyle.NoPen)
            if colour is not None:
                painter.setBrush(faded(theme.colours.card, 0.75))
                painter.drawRoundedRect(box.adjusted(0, 2, 0, -2), theme.px(3), theme.px(3))
            font = theme.font("small", True)
            draw_text(painter, box, text, font, colour or theme.colours.muted, CENTRE)

    def _along_curves(self) -> Floats:
        """(n, 2) pixels close together on both curves."""
        indexes = np.arange(len(self.table))
        xs = np.linspace(0, len(indexes) - 1, 100)
        heights = [
            np.interp(xs, indexes, self.axis.heights(self.table[:, each])) if len(indexes) else xs
            for each in (0, 1)
        ]
        return self.mapping.pixels(np.column_stack([np.tile(xs, 2), np.concatenate(heights)]))


def _count_inside(box: QRectF, pixels: Floats) -> int:
    x, y = pixels.T
    return int(((x > box.left()) & (x < box.right()) & (y > box.top()) & (y < box.bottom())).sum())

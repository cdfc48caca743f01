"""The curves of the pinned and the present model in one chart, both on the present points."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.arrays import Floats
from engine.run import Moment
from engine.scoring import Evaluation
from engine.studies.comparison import same_loss
from engine.studies.retracing import Measure, Retrace
from gui.canvas.legend import Entry, Legend, line_entry
from gui.charts.chart import Chart
from gui.charts.error_axis import ErrorAxis, draw_overflow_arrow
from gui.jobs import Job
from gui.look.icons import square
from gui.look.theme import Theme
from gui.memo import Memo
from gui.step_axis import StepAxis
from gui.topics.studies.pinned import PINNED_STYLE

_FINISH_AT = 1.16  # to the right of the last step, as in the loss panel


class PairedCurves(Chart):
    """`tables` holds the pinned and then the present (n, 3) places and values."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self._colours = (theme.colours.ink, theme.colours.validation)
        styles = (PINNED_STYLE, Qt.PenStyle.SolidLine)
        self._lines = [[self.line(c, 1.8, style) for c in self._colours] for style in styles]
        self._jumps = [
            [self.line(c, 1, Qt.PenStyle.DotLine) for c in self._colours] for _ in styles
        ]
        self._memos: list[Memo[Retrace]] = [Memo(), Memo()]
        self._shown: list[tuple[Moment, Evaluation, Retrace]] = []
        self._rate = False
        self.tables: list[Floats] = []
        self.axis = ErrorAxis()
        self.title = self._measure = self._units = ""
        self.over = self._paint_ends
        self.jobs = [Job(self), Job(self)]
        for job in self.jobs:
            job.progressed.connect(self._draw)

    def show_pair(self, pinned: Moment, judged: Evaluation, present: Moment) -> None:
        """If the two models have different losses, the error is drawn instead."""
        data = present.scene.data
        measure: Measure = "loss" if same_loss(pinned, present) else "error"
        self._rate = measure == "error" and bool(data.classes)
        name = "error rate" if data.classes else "MSE"
        units = sorted({each.run.schedule.unit + "s" for each in (pinned, present)}, reverse=True)
        self._measure = present.frame.model.loss_name if measure == "loss" else name
        self._units = " or ".join(units)

        def retrace(moment: Moment, memo: Memo[Retrace]) -> Retrace:
            return memo.get((moment.run, data, measure), lambda: Retrace(moment, data, measure))

        pairs = zip((pinned, present), (judged, present.evaluation), self._memos, strict=True)
        self._shown = [(moment, end, retrace(moment, memo)) for moment, end, memo in pairs]
        self._draw()
        for job, (moment, _, trace) in zip(self.jobs, self._shown, strict=True):
            if trace.missing(moment.frame.step):
                job.start(trace.fill(moment.frame.step), lambda _: self._draw(), at_once=0.001)
            else:
                job.cancel()

    def settle(self) -> None:
        for job in self.jobs:
            job.wait()

    def retire(self) -> None:
        for job in self.jobs:
            job.cancel()

    def _draw(self) -> None:
        moments = [moment for moment, _, _ in self._shown]
        furthest = max(each.frame.step for each in moments)
        finite = all(each.run.schedule.finite for each in moments)
        end = max(furthest, 1) if finite else max(10, 10 ** len(str(max(furthest - 1, 1))))
        axis = StepAxis(end, not finite)
        self.tables = []
        for moment, judged, trace in self._shown:
            step, jumped = moment.frame.step, moment.frame.jumped
            last = np.array([(step, *trace.values(judged))], dtype=np.float64)
            table = np.vstack([trace.table(step if jumped else step - 1), last])
            table[:, 0] = axis.shares(table[:, 0])
            table[-1, 0] = _FINISH_AT if jumped else table[-1, 0]
            self.tables.append(table)
        self._show_axes(axis, any(each.frame.jumped for each in moments))
        for side, (moment, table) in enumerate(zip(moments, self.tables, strict=True)):
            path, jump = (table[:-1], table[-2:]) if moment.frame.jumped else (table, table[:0])
            for lines, rows in ((self._lines[side], path), (self._jumps[side], jump)):
                for index, line in enumerate(lines):
                    line.show_values(rows[:, 0], self.axis.heights(rows[:, 1 + index]))
        self.redraw()

    def _show_axes(self, axis: StepAxis, jumped: bool) -> None:
        start = float(np.nanmax(np.array([table[0, 1] for table in self.tables]), initial=0))
        self.axis = ErrorAxis.fitting(np.vstack(self.tables)[:, 1:], start, self._rate)
        self.title = f"{self.axis.title(self._measure)} against {self._units}"
        self.set_titles(self.title)
        marks = axis.ticks()
        if jumped:
            marks = [*(mark for mark in marks if mark[0] < 0.9), (_FINISH_AT, "Finish")]
        right, top = (_FINISH_AT if jumped else 1) * 1.03, self.axis.top
        self.show_range((-0.02, right, -0.03 * top, top), marks, self.axis.ticks)

    def _paint_ends(self, painter: QPainter) -> None:
        """A square for the pinned model and a dot for the present, also where there is no curve."""
        theme, top = self.theme, self.mapping.bounds[3]
        for side, table in enumerate(self.tables):
            at, *values = table[-1]
            for value, colour in zip(self.axis.heights(values), self._colours, strict=True):
                if np.isnan(value):
                    continue
                if value > top:
                    draw_overflow_arrow(painter, self, at, colour)
                elif side:
                    self.draw_dot(painter, at, value, colour, 4)
                else:
                    _draw_square(painter, self.pixel(at, value), colour, theme)


class PairLegend(QWidget):
    """The legend of the four curves."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme, colours = theme, theme.colours
        self._entries = [
            line_entry("training", theme, colours.ink),
            line_entry("validation", theme, colours.validation),
            Entry("pinned", self._paint_pinned, 1.4),
        ]
        self.setFixedHeight(Legend([], 1, theme).height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            Legend(self._entries, self.width(), self._theme).paint(painter)

    def _paint_pinned(self, painter: QPainter, box: QRectF) -> None:
        theme = self._theme
        end = QPointF(box.right() - theme.px(4), box.center().y())
        painter.setPen(theme.pen(theme.colours.muted, 1.8, PINNED_STYLE))
        painter.drawLine(QPointF(box.left(), end.y()), end)
        _draw_square(painter, end, theme.colours.muted, theme)


def _draw_square(painter: QPainter, centre: QPointF, colour: str, theme: Theme) -> None:
    painter.setPen(theme.pen(colour, 1.4))
    painter.setBrush(QColor(theme.colours.card))
    painter.drawRect(square(centre, theme.px(7)))

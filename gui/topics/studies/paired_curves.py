"""The curves of the pinned and the present model in one chart, both on the present points."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.base.arrays import Floats
from engine.scoring import Evaluation
from engine.studies.comparison import same_loss
from engine.studies.retracing import Measure, Retrace
from engine.training.run import RunState
from gui.canvas.legend import Legend, LegendEntry, line_entry
from gui.charts.chart import Chart
from gui.charts.error_axis import ErrorAxis, draw_overflow_arrow
from gui.state.jobs import Job
from gui.state.step_axis import StepAxis
from gui.style.icons import square
from gui.style.theme import Theme
from gui.topics.studies.pinned import PINNED_STYLE
from gui.widgets.accessible import Role, expose
from gui.widgets.memo import Memo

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
        self._shown: list[tuple[RunState, Evaluation, Retrace]] = []
        self._rate = False
        self.tables: list[Floats] = []
        self.axis = ErrorAxis()
        self.title = self._measure = self._units = ""
        self.over = self._paint_ends
        self.jobs = [Job(self), Job(self)]
        for job in self.jobs:
            job.progressed.connect(self._draw)

    def show_pair(self, pinned: RunState, judged: Evaluation, present: RunState) -> None:
        """If the two models have different losses, the error is drawn instead."""
        data = present.scene.data
        measure: Measure = "loss" if same_loss(pinned, present) else "error"
        self._rate = measure == "error" and bool(data.classes)
        name = "error rate" if data.classes else "MSE"
        units = sorted({each.run.schedule.unit + "s" for each in (pinned, present)}, reverse=True)
        self._measure = present.frame.model.loss_name if measure == "loss" else name
        self._units = " or ".join(units)

        def retrace(run_state: RunState, memo: Memo[Retrace]) -> Retrace:
            return memo.get(
                (run_state.run, data, measure), lambda: Retrace(run_state, data, measure)
            )

        pairs = zip((pinned, present), (judged, present.evaluation), self._memos, strict=True)
        self._shown = [(run_state, end, retrace(run_state, memo)) for run_state, end, memo in pairs]
        self._draw()
        for job, (run_state, _, trace) in zip(self.jobs, self._shown, strict=True):
            if trace.missing(run_state.frame.step):
                job.start(trace.fill(run_state.frame.step), lambda _: self._draw(), at_once=0.001)
            else:
                job.cancel()

    def settle(self) -> None:
        for job in self.jobs:
            job.wait()

    def retire(self) -> None:
        for job in self.jobs:
            job.cancel()

    def _draw(self) -> None:
        run_states = [run_state for run_state, _, _ in self._shown]
        furthest = max(each.frame.step for each in run_states)
        finite = all(each.run.schedule.finite for each in run_states)
        end = max(furthest, 1) if finite else max(10, 10 ** len(str(max(furthest - 1, 1))))
        axis = StepAxis(end, not finite)
        self.tables = []
        for run_state, judged, trace in self._shown:
            step, solved = run_state.frame.step, run_state.frame.solved
            last = np.array([(step, *trace.values(judged))], dtype=np.float64)
            table = np.vstack([trace.table(step if solved else step - 1), last])
            table[:, 0] = axis.shares(table[:, 0])
            table[-1, 0] = _FINISH_AT if solved else table[-1, 0]
            self.tables.append(table)
        self._show_axes(axis, any(each.frame.solved for each in run_states))
        for side, (run_state, table) in enumerate(zip(run_states, self.tables, strict=True)):
            path, jump = (table[:-1], table[-2:]) if run_state.frame.solved else (table, table[:0])
            for lines, rows in ((self._lines[side], path), (self._jumps[side], jump)):
                for index, line in enumerate(lines):
                    line.show_values(rows[:, 0], self.axis.heights(rows[:, 1 + index]))
        self.redraw()

    def _show_axes(self, axis: StepAxis, solved: bool) -> None:
        start = float(np.nanmax(np.array([table[0, 1] for table in self.tables]), initial=0))
        self.axis = ErrorAxis.fitting(np.vstack(self.tables)[:, 1:], start, self._rate)
        self.title = f"{self.axis.title(self._measure)} against {self._units}"
        self.set_titles(self.title)
        marks = axis.ticks()
        if solved:
            marks = [*(mark for mark in marks if mark[0] < 0.9), (_FINISH_AT, "Finish")]
        right, top = (_FINISH_AT if solved else 1) * 1.03, self.axis.top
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
    """The legend of the four curves: the colour gives the set, and the stroke the model."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._labels = ("pinned", "now")
        self._fit()
        expose(self, Role.StaticText)

    def in_words(self) -> str:
        return " against ".join(self._labels)

    def show_labels(self, labels: tuple[str, str]) -> None:
        if labels != self._labels:
            self._labels = labels
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._legend.paint(painter)

    def _fit(self) -> None:
        """The models' names are left to the line of changes if they would take another row."""
        theme, colours = self._theme, self._theme.colours
        sets = [
            line_entry("training", theme, colours.ink),
            line_entry("validation", theme, colours.validation),
        ]
        legends = (
            Legend(
                [
                    *sets,
                    LegendEntry(old, self._paint_pinned, 1.4),
                    LegendEntry(new, self._paint_now),
                ],
                self.width(),
                theme,
            )
            for old, new in (self._labels, ("pinned", "now"))
        )
        self._legend = min(legends, key=lambda legend: legend.height)
        self.setFixedHeight(self._legend.height)
        self.update()

    def _paint_now(self, painter: QPainter, box: QRectF) -> None:
        theme, radius = self._theme, self._theme.px(3.5)
        end = QPointF(box.right() - radius, box.center().y())
        painter.setPen(theme.pen(theme.colours.muted, 1.8))
        painter.drawLine(QPointF(box.left(), end.y()), end)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.colours.muted))
        painter.drawEllipse(end, radius, radius)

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

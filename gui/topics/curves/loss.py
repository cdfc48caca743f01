"""The loss panel: training and validation curves against the steps. Dragging on it scrubs."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from engine.base.arrays import Floats
from engine.base.sentence import UNDEFINED, decimals, percent, rounded
from engine.base.settings import Choice, Setting
from engine.data.points import Set
from engine.training.curve import Reading
from engine.training.run import RunState
from gui.charts.chart import Chart
from gui.charts.error_axis import ErrorAxis
from gui.charts.legend import ChartLegend
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.step_axis import LOG_STEPS, StepAxis
from gui.style.painting import RIGHT, draw_text, tag_size, tooltip
from gui.style.theme import faded
from gui.topics.curves.loss_bars import LossBar, LossBars
from gui.widgets.basics import column

MEASURE = Setting(
    "curves.measure",
    "loss",
    "Show",
    Choice({"loss": "Mean loss", "error": "Error rate"}),
    "The mean loss (the cost, without any penalty), or the share of misclassified points.",
)
_OPTIMUM_AT = 1.16  # where the solver's answer stands, to the right of the last step
_DOTTED_STEPS = 30
_STEPLESS_SHARE = 0.65  # of the usual height, for two bars


def _written(value: float, errors: bool) -> str:
    if errors or np.isnan(value):
        return percent(value)
    return decimals(value) if value < 10 else rounded(value)


class LossPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self.header = self.key = ChartLegend(theme)
        self.chart = Chart(theme)
        self._colours = (theme.colours.ink, theme.colours.validation)
        faint = [theme.tint(colour, 0.3) for colour in self._colours]
        self._past = [self.chart.line(colour) for colour in faint]
        self._ahead = [self.chart.line(colour) for colour in faint]
        self._jumps = [self.chart.line(c, 1.5, Qt.PenStyle.DotLine) for c in self._colours]
        self.curves = [self.chart.line(colour) for colour in self._colours]
        self.third = self.chart.line(theme.colours.test)
        self.third_key = ""  # it is written in the chart, as the header has room for only two
        self._axis = StepAxis.of(app.document)
        self.value_axis = ErrorAxis()
        self._now = np.full(3, np.nan)
        self._dots = np.empty((0, 3))
        self._marks: Sequence[int] = ()
        self.best = np.empty((0, 3))  # the best validation step, once overfitting has set in
        self.chart.over = self._paint_present
        self.chart.pressed.connect(self._scrub)
        self.chart.dragged.connect(self._scrub)
        self.bars = LossBars(theme)
        self.bars.hide()
        self.setLayout(column(self.chart, self.bars))

    def height_share(self) -> float:
        return _STEPLESS_SHARE if self.app.document.run_state.run.schedule.stepless else 1.0

    def options(self) -> list[Setting]:
        run_state = self.app.document.run_state
        offered = {
            MEASURE.name: run_state.scene.data.classes,
            LOG_STEPS.name: run_state.run.schedule.log_axis,
        }
        return [each for each in (MEASURE, LOG_STEPS) if offered[each.name]]

    def refresh(self, run_state: RunState) -> None:
        run, frame = run_state.run, run_state.frame
        self._axis = StepAxis.of(self.app.document)
        errors = self.app.document.option(MEASURE) == "error" and bool(run_state.scene.data.classes)
        self.chart.setVisible(not run.schedule.stepless)
        self.bars.setVisible(run.schedule.stepless)
        if run.schedule.stepless:
            self._show_bars(run_state, errors)
            return
        past, table = self._table(run.curve.past, errors), self._table(run.curve.readings, errors)
        now = self._table([run_state.reading], errors)
        behind, ahead = table[table[:, 0] < now[0, 0]], table[table[:, 0] > now[0, 0]]
        if frame.solved:
            behind, ahead = table[table[:, 0] <= now[0, 0]], ahead[:0]
            now[0, 0] = _OPTIMUM_AT
        self._now, self._marks = now[0], run.curve.marks
        best, furthest = run.curve.best, run.curve.readings[-1:]
        stoppable = run.schedule.stops_early or not run.schedule.finite
        marked = best and stoppable and run.curve.overfit(*furthest, run_state.reading)
        self.best = self._table([best] if best and marked else [], errors)
        third = self._third_table(run_state, errors)
        self._show_axes(run_state, past, np.vstack([table, now, third]), errors)
        self.third.show_values(third[:, 0], self.value_axis.heights(third[:, 1]))

        path = behind if frame.solved else np.vstack([behind, now])
        jump = np.vstack([behind[-1:], now]) if frame.solved else now[:0]
        self._dots = path if run.schedule.finite and self._axis.end <= _DOTTED_STEPS else now[:0]
        drawn = (past, np.vstack([now, ahead]), jump, path)
        for lines, rows in zip(
            (self._past, self._ahead, self._jumps, self.curves), drawn, strict=True
        ):
            heights = self.value_axis.heights(rows[:, 1:])
            rows = self._visibly_apart(np.column_stack([rows[:, 0], heights]))
            for index, line in enumerate(lines):
                line.show_values(rows[:, 0], rows[:, 1 + index])
        self._show_key(run_state, errors)
        self.chart.redraw()

    def _table(self, readings: Sequence[Reading], errors: bool) -> Floats:
        """(n, 3): the place along the axis, the training value and the validation value."""
        table = np.array(readings, dtype=np.float64).reshape(-1, len(Reading._fields))
        table[:, 0] = self._axis.shares(table[:, 0])
        return table[:, [0, 3, 4]] if errors else table[:, :3]

    def _third_table(self, run_state: RunState, errors: bool) -> Floats:
        """The family's own curve up to the present step, in both columns of a `_table`."""
        scene, step = run_state.scene, run_state.frame.step
        third = scene.family.third_curve(scene.spec, run_state.frame, errors)
        values = third[1][: step + 1] if third else np.zeros(0)
        self.third_key = f"{third[0]} {_written(values[-1], errors)}" if third else ""
        return np.column_stack(
            [self._axis.shares(np.arange(len(values), dtype=float)), values, values]
        )

    def _visibly_apart(self, rows: Floats) -> Floats:
        """Without the rows that lie within a few pixels of the one before. Spikes are kept."""
        if len(rows) < _DOTTED_STEPS:
            return rows
        _, _, width, height = self.chart.mapping.box
        top = self.chart.mapping.bounds[3]
        places = np.nan_to_num(np.minimum(rows, (2, top, top)) / (1, top, top))
        cells = np.floor(places * (width / 9, height / 3, height / 3))
        kept = np.ones(len(rows), dtype=np.bool_)
        kept[1:-1] = (cells[1:-1] != cells[:-2]).any(axis=1)
        return rows[kept]

    def _show_axes(self, run_state: RunState, past: Floats, table: Floats, errors: bool) -> None:
        start = float(np.nanmax(np.vstack([past[:1], table[:1]])[:, 1], initial=0))
        axis = self.value_axis = ErrorAxis.fitting(np.vstack([past, table])[:, 1:], start, errors)
        marks = self._axis.ticks()
        if run_state.frame.solved:
            marks = [*(mark for mark in marks if mark[0] < 0.9), (_OPTIMUM_AT, "Finish")]
        right = (_OPTIMUM_AT if run_state.frame.solved else 1) * 1.02
        self.chart.show_range((-0.02, right, -0.02 * axis.top, axis.top), marks, axis.ticks)
        measure = "error rate" if errors else run_state.frame.model.loss_name
        steps = f"{run_state.run.schedule.unit}s" + (" (log)" if self._axis.logarithmic else "")
        self.chart.set_titles(f"{axis.title(measure)} against {steps}")

    def _show_bars(self, run_state: RunState, errors: bool) -> None:
        """A full bar is what one answer for every point would score, so the scale holds still."""
        values = self._table([run_state.reading], errors)[0, 1:]
        targets, full = run_state.scene.data.subset(Set.TRAINING).targets, 0.0
        with np.errstate(all="ignore"):
            if targets.size:
                full = 1 - targets.mean(axis=1).max() if errors else targets.var(axis=1).sum()
            shares = values / np.nanmax([full, *values])
        rows = zip(("training", "validation"), self._colours, shares, values, strict=True)
        bars = [LossBar(name, ink, share, _written(v, errors)) for name, ink, share, v in rows]
        held_out = bool(run_state.scene.shares.validation) or not np.isnan(values[1])
        measure = "error rate" if errors else run_state.frame.model.loss_name
        self.bars.show_bars(bars[: 1 + held_out], f"{measure}; no training steps")
        self.key.show_entries([])

    def _show_key(self, run_state: RunState, errors: bool) -> None:
        _, training, validation = self._now
        entries = [(self._colours[0], f"training {_written(training, errors)}")]
        if run_state.scene.shares.validation or not np.isnan(validation):
            entries.append((self._colours[1], f"validation {_written(validation, errors)}"))
        self.key.show_entries(entries if len(run_state.scene.data.points) else [])
        undefined = any(text.endswith(UNDEFINED) for _, text in entries)
        help = "A set with no points to judge has no value." if undefined else ""
        self.key.setToolTip(tooltip(help))

    def _paint_present(self, painter: QPainter) -> None:
        chart, colours = self.chart, self.app.theme.colours
        top = chart.mapping.bounds[3]
        for step in self._marks:
            chart.draw_vertical_line(
                painter, self._axis.share(step), colours.line, Qt.PenStyle.SolidLine
            )
        for at, _, value in self.best:
            height = min(self.value_axis.heights([value])[0], top)
            chart.draw_vertical_line(painter, at, colours.validation, Qt.PenStyle.DotLine)
            chart.draw_dot(painter, at, height, colours.validation, 6)
            chart.draw_dot(painter, at, height, colours.card, 2.6)
        if not np.isnan(self._now[1:]).all():
            chart.draw_vertical_line(painter, self._now[0], colours.faint, Qt.PenStyle.DashLine)
        if self.third_key:
            theme, corner = self.app.theme, chart.mapping.rect.topRight()
            size = tag_size(self.third_key, theme)
            box = QRectF(corner - QPointF(size.width() + theme.px(10), theme.px(6)), size)
            painter.fillRect(box.adjusted(theme.px(6), 0, 0, 0), faded(colours.card, 0.85))
            draw_text(painter, box, self.third_key, theme.font("small", True), colours.test, RIGHT)
        for rows, radius in ((self._dots, 3.2), (self._now[np.newaxis], 4.4)):
            for at, *values in rows:
                for value, colour in zip(
                    self.value_axis.heights(values), self._colours, strict=True
                ):
                    if not np.isnan(value):
                        chart.draw_dot(painter, at, min(value, top), colour, radius)

    def _scrub(self, share: float, _: float) -> None:
        if share <= 1.05:
            self.app.player.go_to(self._axis.step(share))

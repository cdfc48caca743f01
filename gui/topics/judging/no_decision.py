"""The no-decision panel: the level, the margin, and a chart of error against coverage."""

import math

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from engine.base.sentence import Sentence, Strong, amount, counted, number, percent
from engine.scoring import CoverageCurve, SetEvaluation
from engine.training.run import RunState
from gui.charts.chart import Chart
from gui.panels.panel import Panel
from gui.panels.setting_rows import scene_row
from gui.state.app_state import AppState
from gui.style.painting import tooltip
from gui.style.set_colours import set_colour
from gui.style.theme import Theme
from gui.style.ticks import ticks
from gui.topics.judging.curve_painting import curve_vertices, draw_curve, draw_handle
from gui.topics.judging.sets import SPOILED, is_spoiled, shown_set
from gui.widgets.basics import column, row
from gui.widgets.sentence_label import SentenceLabel

_COVERAGES = [(share / 4, percent(share / 4, 0)) for share in range(5)]
_DOTTED = 12
_AXIS_MAXIMA = (0.05, 0.1, 0.2, 0.4, 0.6, 1.0)  # few, so that the axis rarely changes while playing


class NoDecisionPanel(Panel):
    """`curve` is that of the margin when only a margin is set, and otherwise that of the level.

    `mark` is the present rule's (coverage, error), if it decides any point.
    """

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self.level, self.margin = scene_row(app, "reject_below"), scene_row(app, "reject_margin")
        self.curve = CoverageCurve(np.empty(0), np.empty(0), np.empty(0))
        self.mark: tuple[float, float] | None = None
        self._by_margin = self._dragging = False
        self._colour = theme.colours.ink
        self.chart = Chart(theme)
        self.chart.setToolTip(tooltip("Drag along the curve to decide more points, or fewer."))
        self.chart.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.chart.over = self._paint
        self.chart.pressed.connect(self._press)
        self.chart.dragged.connect(self._drag)
        self.chart.released.connect(self._release)
        self.sentence = SentenceLabel(theme, 2, "small")
        self._rules = row(self.level, self.margin, spacing=theme.px(8))
        layout = column(self._rules, self.chart, self.sentence, spacing=theme.px(2))
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        theme, ways = self.app.theme, QBoxLayout.Direction
        needed = theme.metrics().horizontalAdvance(self.margin.setting.label) + theme.px(44)
        self._rules.setDirection(
            ways.LeftToRight if self.width() > 2 * needed else ways.TopToBottom
        )
        self._rules.setSpacing(theme.px(8 if self.width() > 2 * needed else 0))

    def refresh(self, run_state: RunState) -> None:
        judged, rule = run_state.evaluation.of(shown_set(self.app.document)), run_state.scene.rule
        if not self._dragging:
            self._by_margin = rule.reject_margin > 0 and rule.reject_below == 0
        self.curve = judged.coverage_by_margin if self._by_margin else judged.coverage_by_level
        coverage, error = judged.confusion.coverage.value, judged.confusion.error.value
        self.mark = None if coverage is None or error is None else (coverage, error)
        self._colour = set_colour(judged.which, self.app.theme)
        highest = max(self.curve.error.max(initial=0), error or 0)
        top = next((each for each in _AXIS_MAXIMA if each >= highest), math.ceil(highest))
        errors = [(value, percent(value, 0)) for value, _ in ticks(0, top, 5)]
        self.chart.show_range((-0.02, 1.03, -0.07 * top, 1.07 * top), _COVERAGES, errors)
        by = "margin" if self._by_margin else "level"
        self.chart.set_titles(f"coverage (the share decided), by {by}", "error")
        self.chart.redraw()
        self.sentence.show_sentence(_summary(run_state, judged, self.app.theme))

    def _paint(self, painter: QPainter) -> None:
        theme, chart, curve = self.app.theme, self.chart, self.curve
        draw_curve(painter, curve_vertices(chart, curve.coverage, curve.error), self._colour, theme)
        if len(curve.coverage) <= _DOTTED:
            for coverage, error in zip(curve.coverage, curve.error, strict=True):
                chart.draw_dot(painter, coverage, error, self._colour, 3.4)
        if self.mark is not None:
            draw_handle(painter, chart.pixel(*self.mark), theme)

    def _press(self, coverage: float, error: float) -> None:
        self._dragging = True
        self.app.document.begin_gesture()
        self._drag(coverage, error)

    def _drag(self, coverage: float, _: float) -> None:
        if len(self.curve.levels):
            value = self.curve.level_for(coverage)
            level, margin = (0.0, value) if self._by_margin else (value, 0.0)
            self.app.document.set(reject_below=level, reject_margin=margin)

    def _release(self) -> None:
        self._dragging = False
        self.app.document.end_gesture()


def _summary(run_state: RunState, judged: SetEvaluation, theme: Theme) -> Sentence:
    confusion, rule = judged.confusion, run_state.scene.rule
    points = counted(judged.rows, f"{judged.which.label} point")
    error = Strong(percent(confusion.error.value))
    warning = (" ", Strong(SPOILED)) if is_spoiled(run_state.scene, judged.which) else ()
    if not judged.rows:
        return ("There are no points to decide yet.",)
    if not confusion.decided.any():
        return (
            f"None of the {points} is decided, so the error is undefined.",
            theme.invite(" Lower a slider."),
        )
    if not rule.abstains:
        advice = warning or (theme.invite(" Raise a slider to leave the doubtful ones undecided."),)
        return f"Error on all {points}: ", error, ".", *advice
    decided = Strong(amount(confusion.support.sum()))
    even = 1 / len(confusion.classes)
    if (
        not rule.reject_margin
        and rule.reject_below <= even
        and run_state.evaluation.prediction.probable
    ):
        return (
            f"The top probability is never below {number(even, 2)}: raise the level past that.",
        )
    if warning:
        return decided, f" of {points} decided, error ", error, ".", *warning
    coverage = Strong(percent(confusion.coverage.value))
    return (
        decided,
        f" of {points} are decided, a coverage of ",
        coverage,
        ". Their error is ",
        error,
        ".",
    )

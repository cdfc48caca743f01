"""The densities panel: πₖ p(x | k) for each class, the posteriors above, and a threshold."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QKeyEvent, QPainter, QResizeEvent

from engine.base.arrays import Floats
from engine.base.sentence import Sentence, Strong, number, percent
from engine.base.settings import Number, Setting
from engine.scoring import BayesRule
from engine.scoring.densities import MovedCut, bayes_cuts, joint_densities, moved_cut, places_near
from engine.studies.floor import bayes_rule
from engine.training.run import RunState
from gui.charts.chart import Chart
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.style.markers import draw_marker
from gui.style.painting import CENTRE, draw_text, line_height, text_width
from gui.style.theme import faded
from gui.topics.judging.curve_painting import draw_curve, draw_handle
from gui.topics.studies.caption import Caption
from gui.widgets.arrows import SIDEWAYS
from gui.widgets.basics import button, column, row

THRESHOLD = Setting(
    "densities.threshold",
    None,
    "Threshold",
    Number(-1e6, 1e6, (), none="best"),
    "Where the nearest cut of the Bayes rule is moved to.",
)
_KEY_STEPS = 50  # across the chart
_SNAP = 4  # how near to a cut of the Bayes rule the pointer must come to land on it
_TALL = 230  # theme units of height, from which the axes have titles


class DensityChart(Chart):
    """One curve a class. The arrows move the threshold."""

    def __init__(self, panel: "DensitiesPanel") -> None:
        super().__init__(panel.app.theme)
        self._panel = panel
        self.xs, self.heights = np.empty(0), np.empty((0, 0))
        self.names: tuple[str, ...] = ()
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
        self.pressed.connect(panel.drag_to)
        self.dragged.connect(panel.drag_to)
        self.over = self._paint

    def keyPressEvent(self, event: QKeyEvent) -> None:
        move, threshold = SIDEWAYS.get(Qt.Key(event.key())), self._panel.threshold
        if move is None or threshold is None:
            event.ignore()
            return
        left, right = self.mapping.bounds[:2]
        self._panel.drag_to(min(max(threshold + move * (right - left) / _KEY_STEPS, left), right))

    def corners(self, xs: Floats, ys: Floats) -> list[QPointF]:
        return [QPointF(*at) for at in self.mapping.pixels(np.column_stack([xs, ys])).tolist()]

    def _paint(self, painter: QPainter) -> None:
        theme, colours, rect = self.theme, self.theme.colours, self.mapping.rect
        left, right = self.mapping.bounds[:2]
        for label, heights in enumerate(self.heights):
            draw_curve(painter, self.corners(self.xs, heights), colours.classes[label], theme)
        self._paint_classes(painter)
        for cut in self._panel.cuts:
            if left <= cut <= right:
                self.draw_vertical_line(painter, cut, colours.test, Qt.PenStyle.DashDotLine)
        if (threshold := self._panel.threshold) is not None and left <= threshold <= right:
            x = self.pixel(threshold, 0).x()
            painter.setPen(theme.pen(colours.focus if self.hasFocus() else colours.ink, 2))
            painter.drawLine(QPointF(x, rect.top()), QPointF(x, rect.bottom()))
            if theme.interactive and self is self._panel.joint:
                draw_handle(painter, QPointF(x, rect.top() + theme.px(6)), theme)

    def _paint_classes(self, painter: QPainter) -> None:
        """A marker on top of each curve, and over it the class's name if there is room."""
        theme, taken = self.theme, list[QRectF]()
        for label, heights in enumerate(self.heights):
            high = np.flatnonzero(heights >= 0.98 * heights.max())
            top = high[len(high) // 2]  # a posterior's top may be a long plateau
            at = self.pixel(self.xs[top], heights[top])
            draw_marker(painter, at, theme.px(4.5), label, theme)
            name, font = "".join(self.names[label : label + 1]), theme.font("small")
            width, line = text_width(font, name) + theme.px(4), line_height(theme, "small")
            box = QRectF(at.x() - width / 2, at.y() - line - theme.px(6), width, line)
            if self.mapping.rect.contains(box) and not any(map(box.intersects, taken)):
                taken.append(box)
                draw_text(painter, box, name, font, theme.colours.ink, CENTRE)


class DensitiesPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.cuts: list[float] = []
        self.threshold: float | None = None
        self._rule: BayesRule | None = None
        self._moved: MovedCut | None = None
        self.posterior, self.joint = DensityChart(self), DensityChart(self)
        self.posterior.setAccessibleName("Posteriors")
        self.joint.setAccessibleName("Densities: the arrows move the threshold")
        self.joint.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.joint.under = self._paint_errors
        self.note = Caption(app.theme, 2, fixed_height=True)
        help = "Put the threshold back on the Bayes rule's cut."
        self.best = button("Best", help, "quiet", self._reset)
        layout = column(self.posterior, self.joint, row(self.note, self.best), spacing=0)
        layout.setStretch(0, 2)
        layout.setStretch(1, 4)
        self.setLayout(layout)

    def refresh(self, run_state: RunState) -> None:
        document = self.app.document
        if (rule := bayes_rule(run_state.scene)) is None:
            return
        self._rule, (left, right) = rule, document.bounds[:2]
        self.cuts = [cut.place for cut in bayes_cuts(rule)]
        chosen = document.option(THRESHOLD)
        if chosen is None:
            chosen = min(self.cuts, key=lambda cut: abs(cut - (left + right) / 2), default=0.0)
        self._moved = moved_cut(rule, chosen)
        self.threshold = chosen if self._moved else None
        near = [*places_near(rule.mixture, 61), *self.cuts, chosen]
        xs = np.unique(np.clip([*np.linspace(left, right, 200), *near], left, right))
        self.posterior.xs = self.joint.xs = xs
        self.posterior.heights = rule.predict(xs[:, np.newaxis]).outputs
        self.joint.names = run_state.scene.data.classes
        self.joint.heights = joint_densities(rule.mixture, xs)
        # Only 0 and 1 are marked, on both charts, so that their horizontal axes line up.
        top = max(float(self.joint.heights.max()), 1e-9)
        self.posterior.show_range((left, right, -0.1, 1.1), [], [(0, "0"), (1, "1")])
        self.joint.show_range((left, right, 0, 1.2 * top), None, [(0, "0")])
        self._show_titles()
        self.best.setEnabled(document.option(THRESHOLD) is not None)
        self.note.show_wordings(*self._wordings(rule, run_state.scene.data.classes))
        for chart in (self.posterior, self.joint):
            chart.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_titles()

    def drag_to(self, x: float, _: float = 0) -> None:
        pixel = self.joint.pixel
        gaps = (abs(pixel(cut, 0).x() - pixel(x, 0).x()) for cut in self.cuts)
        near = [cut for cut, gap in zip(self.cuts, gaps, strict=True) if gap <= _SNAP]
        self.app.document.set_option(THRESHOLD.name, near[0] if near else round(x, 4))

    def _reset(self) -> None:
        self.app.document.set_option(THRESHOLD.name, None)

    def _show_titles(self) -> None:
        roomy = self.height() >= self.app.theme.px(_TALL)
        feature = self.app.document.scene.data.features[0]
        self.posterior.set_titles("", "P(k | x)" if roomy else "P")
        self.joint.set_titles(feature if roomy else "", "prior × density" if roomy else "π p")

    def _wordings(self, rule: BayesRule, classes: tuple[str, ...]) -> list[Sentence]:
        floor, moved = Strong(percent(rule.error)), self._moved
        overlap = ("The grey overlap is the Bayes error, ", floor, ". ")
        short = ("Bayes error (grey) ", floor, ". ")
        if moved is None or self.threshold is None:
            always = classes[int(rule.mixture.priors.argmax())]
            return [(*overlap, f"The best answer is always {always}."), short]
        if moved.low == moved.high:
            cut = f"The best cut is at {number(self.threshold, 3)}. "
            return [(*overlap, cut, self.app.theme.invite("Drag it.")), (*short, cut), short]
        extra, total = (Strong(percent(moved.extra_error + each)) for each in (0, rule.error))
        cut = f"A cut at {number(self.threshold, 3)} adds "
        return [
            (*overlap, cut, extra, " (red), which makes ", total, "."),
            (*short, cut, extra, " (red)."),
            ("Grey ", floor, " + red ", extra, "."),
        ]

    def _paint_errors(self, painter: QPainter) -> None:
        """The Bayes error lies under all curves but the highest, and the extra between two."""
        chart, colours, moved = self.joint, self.app.theme.colours, self._moved
        xs, heights = chart.xs, chart.heights
        if not len(xs):
            return

        def shade(xs: Floats, low: Floats, high: Floats, colour: QColor) -> None:
            painter.setBrush(QBrush(colour))
            painter.drawPolygon(chart.corners(xs, low) + chart.corners(xs, high)[::-1])

        painter.setPen(Qt.PenStyle.NoPen)
        for lower in np.sort(heights, axis=0)[:-1]:
            shade(xs, np.zeros(len(xs)), lower, faded(colours.muted, 0.35))
        if moved is not None:
            inside = (moved.low <= xs) & (xs <= moved.high)
            low, high = heights[moved.chosen, inside], heights[moved.best, inside]
            shade(xs[inside], low, high, faded(colours.wrong, 0.6))

"""The Margins panel: four losses of the margin tz over one another, with the points on one."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from engine.base.sentence import Strong, counted, decimals
from engine.base.settings import Choice, Setting
from engine.data.points import Set
from engine.models.margin_losses import MARGIN_LOSSES, margins_of
from engine.training.run import RunState
from gui.canvas.paint_context import MODEL_HIDDEN
from gui.charts.chart import Chart
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.style.painting import draw_text, line_height, polygon_of, text_width
from gui.style.theme import faded
from gui.topics.margins.points import LinkedPoints, sample
from gui.widgets.basics import column, row
from gui.widgets.segmented import Segmented
from gui.widgets.sentence_label import SentenceLabel

_LABELS = {name: loss.label.capitalize() for name, loss in MARGIN_LOSSES.items()}
LOSS = Setting(
    "margin-losses.loss",
    "own",
    "Points on",
    Choice({"own": "The model’s own", **_LABELS}),
    "The loss on which the training points are drawn.",
)
_LEFT, _RIGHT, _TOP = -3.0, 4.0, 4.4
_MARGINS = np.union1d(np.linspace(_LEFT, _RIGHT, 141), [0, 1e-9, 1])
_DASHES = dict(
    zip(
        MARGIN_LOSSES,
        (Qt.PenStyle.SolidLine, Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine),
        strict=True,
    )
)


class MarginLossesPanel(Panel):
    """`margins` are those of all the points. Any beyond the chart is drawn at its edge."""

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        helps = {name: f"Put the points on {loss.formula}." for name, loss in MARGIN_LOSSES.items()}
        self.losses = Segmented(theme, _LABELS, helps)
        self.losses.chosen.connect(partial(app.document.set_option, LOSS.name))
        self.chart = Chart(theme, "margin tz: wrong side ← 0 → own side")
        self.chart.show_range((_LEFT - 0.1, _RIGHT + 0.1, -0.25, _TOP + 0.2), whole_x=True)
        self.chart.over = self._paint
        self.chart.hovered.connect(self._hover)
        self.chart.left.connect(self._leave)
        self.note = SentenceLabel(theme, 1, "small")
        self._points: LinkedPoints | None = None
        layout = column(row(self.losses, None), self.chart, self.note, spacing=theme.px(2))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._take(app.document.run_state)
        app.selection.pointed_changed.connect(self._follow)

    def options(self) -> list[Setting]:
        return [LOSS]

    def refresh(self, run_state: RunState) -> None:
        self._take(run_state)
        self.margins = margins_of(
            run_state.evaluation.prediction, run_state.scene.data.points.labels
        )
        if not self.app.document.option(MODEL_HIDDEN):
            self._training = run_state.scene.data.members(Set.TRAINING)
        self._follow()

    def _take(self, run_state: RunState) -> None:
        self._run_state, chosen = run_state, self.app.document.option(LOSS)
        self.margins, self._training = np.empty(0), np.arange(0)
        if chosen == "own":
            own = run_state.frame.model.loss_name.replace("cross-entropy", "logistic")
            chosen = next((n for n, loss in MARGIN_LOSSES.items() if loss.label in own), "zero-one")
        self.losses.show_value(chosen)

    def _follow(self) -> None:
        loss, point = MARGIN_LOSSES[self.losses.value], self.app.selection.pointed.point
        current = self._run_state.scene is self.app.document.scene
        if not len(self._training):
            self.note.show_sentence((f"The {loss.label} loss is {loss.formula}.",))
        elif current and point is not None:
            margin = self.margins[[point]]
            value = Strong(decimals(round(loss.value(margin)[0], 6)))
            words = f"This point: tz = {decimals(margin[0])}, {loss.label} loss "
            self.note.show_sentence((words, value))
        else:
            mean = Strong(decimals(round(loss.value(self.margins[self._training]).mean(), 6)))
            over = counted(len(self._training), "training point")
            scene = self._run_state.scene
            own_only = scene.family.signed and len(scene.data.classes) > 2
            how = ", own class against the rest" if own_only else f" over {over}"
            self.note.show_sentence(("Mean ", mean, how))
        self.chart.redraw()

    def _paint(self, painter: QPainter) -> None:
        theme, chart, chosen = self.app.theme, self.chart, self.losses.value
        colours, rect = theme.colours, chart.mapping.rect
        wrong_side = QRectF(rect.topLeft(), QPointF(chart.pixel(0, 0).x(), rect.bottom()))
        painter.fillRect(wrong_side, faded(colours.wrong, 0.05))
        inks = (colours.muted, colours.ink, colours.validation, colours.test)
        for (name, loss), colour in zip(MARGIN_LOSSES.items(), inks, strict=True):
            curve = np.column_stack([_MARGINS, loss.value(_MARGINS)])
            pixels = chart.mapping.pixels(curve[curve[:, 1] <= _TOP])
            painter.setPen(theme.pen(colour, 2.6 if name == chosen else 1.6, _DASHES[name]))
            painter.drawPolyline(polygon_of(pixels))
        self._paint_key(painter, inks)
        which = sample(self._training)
        margins = self.margins[which].clip(_LEFT, _RIGHT)
        heights = np.minimum(MARGIN_LOSSES[chosen].value(margins), _TOP)
        pixels = chart.mapping.pixels(np.column_stack([margins, heights]))
        radius = min(max(rect.height() / 45, theme.px(3.5)), theme.px(6))
        ratio = self.devicePixelRatioF()
        self._points = LinkedPoints(self.app, self._run_state, which, pixels, radius, ratio)
        self._points.paint(painter, which)

    def _paint_key(self, painter: QPainter, inks: tuple[str, ...]) -> None:
        """In the corner that no loss reaches; with the formulas, if there is room."""
        theme, rect = self.app.theme, self.chart.mapping.rect
        font, step, dash = theme.font("small", True), line_height(theme, "small"), theme.px(24)
        texts = [f"{loss.label}: {loss.formula}" for loss in MARGIN_LOSSES.values()]
        if max(text_width(font, text) for text in texts) + dash > 0.54 * rect.width():
            texts = [loss.label for loss in MARGIN_LOSSES.values()]
        width = max(text_width(font, text) for text in texts) + 1
        for index, (name, text, colour) in enumerate(zip(MARGIN_LOSSES, texts, inks, strict=True)):
            box = QRectF(rect.right() - width, rect.top() + index * step, width, step)
            if box.bottom() > self.chart.pixel(0, 0).y():
                break
            middle = QPointF(box.left(), box.center().y())
            painter.setPen(theme.pen(colour, 2, _DASHES[name]))
            painter.drawLine(middle - QPointF(dash, 0), middle - QPointF(theme.px(4), 0))
            draw_text(painter, box, text, font, colour)

    def _hover(self, margin: float, loss: float) -> None:
        if self._points is not None:
            self._points.point_at(self.chart.pixel(margin, loss))

    def _leave(self) -> None:
        self.app.selection.point_at(None)

"""The residual plot: target minus prediction at each point."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from engine.base.sentence import Sentence, Strong, number
from engine.base.settings import Choice, Setting
from engine.data.column_types import NUMBER
from engine.models.descent.limits import bounded
from engine.training.run import RunState
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.picture import shown, value_range
from gui.style.column_ticks import column_ticks
from gui.style.painting import tooltip
from gui.topics.regression.error_chart import ErrorChart, round_up
from gui.topics.regression.residual_lines import LINES
from gui.widgets.basics import column
from gui.widgets.sentence_label import SentenceLabel

_ACROSS = {
    "first": "Against the feature that goes across",
    "second": "Against the feature that goes up",
    "prediction": "Against the prediction",
}
AGAINST = Setting(
    "residuals.against",
    "first",
    "Against",
    Choice(_ACROSS),
    "What runs along the plot. A pattern against any of them is something that the model misses.",
)
_ROUNDING = 1e-9  # of the targets' size: smaller residuals are rounding errors


class ResidualsPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self._run_state = app.document.run_state
        self.chart = ErrorChart(app)
        self.chart.under = self._paint_zero
        self.chart.setAccessibleName("Residual plot")
        help = "Each point's target minus its prediction. Point at one to find it on the canvas."
        self.chart.setToolTip(tooltip(help))
        self.note = SentenceLabel(app.theme, 2, "small", muted=True)
        app.selection.pointed_changed.connect(self._explain)
        self.setLayout(column(self.chart, self.note, spacing=app.theme.px(2)))

    def options(self) -> list[Setting]:
        if len(self._run_state.scene.data.axes) > 1:
            return [AGAINST]
        across = {"first": "Against the feature", "prediction": _ACROSS["prediction"]}
        return [replace(AGAINST, domain=Choice(across)), LINES]

    def refresh(self, run_state: RunState) -> None:
        self._run_state = run_state
        scene, evaluation = run_state.scene, run_state.evaluation
        which, against = np.flatnonzero(shown(scene)), self.app.document.option(AGAINST)
        residuals, (low, high) = bounded(evaluation.residuals[which]), value_range(scene)
        least = _ROUNDING * max(abs(low), abs(high))
        reach = round_up(1.05 * float(np.abs(residuals).max(initial=least)) if len(which) else 1)
        kind = NUMBER
        if against == "prediction":
            across = evaluation.prediction.outputs[scene.data.output, which]
            title = self.app.theme.notation.text("prediction y")
            low, high = float(across.min(initial=low)), float(across.max(initial=high))
            low, high = low - (high - low) / 20, high + (high - low) / 20
        else:
            axis = int(against == "second" and len(scene.data.axes) > 1)
            picture = self.app.document.picture
            across, title = picture.positions()[which, axis], picture.titles[axis]
            kind = picture.types[axis]
            low, high = self.app.document.bounds[2 * axis : 2 * axis + 2]
            seen = (across >= low) & (across <= high)
            which, across, residuals = which[seen], across[seen], residuals[seen]
        self.chart.set_titles(f"residual ε against {title}", names=scene.data.axis_names)
        marks = None
        if kind != NUMBER:
            marks = column_ticks(kind, low, high, self.width() / self.app.theme.px(100))
        self.chart.show_range((low, high, -reach, reach), marks)
        self.chart.show_points(run_state, which, np.column_stack([across, residuals]))
        self._explain()

    def retire(self) -> None:
        self.chart.stop_pointing()

    def _explain(self) -> None:
        self.note.show_sentence(self._sentence())

    def _sentence(self) -> Sentence:
        run_state, markers = self._run_state, self.chart.pointed_markers()
        if not shown(run_state.scene).any():
            return ("Click on the canvas to place points.",)
        if not len(markers):
            return ("A good fit leaves a shapeless band about zero. A pattern is what it misses.",)
        point = self.chart.which[markers[0]]
        target = number(run_state.scene.data.points.y[point])
        predicted = number(
            run_state.evaluation.prediction.outputs[run_state.scene.data.output, point]
        )
        predicted = f"({predicted})" if predicted.startswith("−") else predicted
        residual = Strong(number(run_state.evaluation.residuals[point]))
        return (f"ε = target − prediction = {target} − {predicted} = ", residual)

    def _paint_zero(self, painter: QPainter) -> None:
        """The zero line, in the colour of the model's curve on the canvas."""
        theme, rect = self.app.theme, self.chart.mapping.rect
        painter.setPen(theme.pen(theme.colours.ink, 1.6))
        y = rect.center().y()
        painter.drawLine(QPointF(rect.left(), y), QPointF(rect.right(), y))

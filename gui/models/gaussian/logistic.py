"""Two-class LDA beside logistic regression: their weights in a panel, and descent's line."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QPainter

from engine.base.sentence import UNDEFINED, Sentence, decimals, number
from engine.data.dataset import default_columns
from engine.data.points import Points, Set
from engine.models.gaussian.logistic import DescentFit, descent_fit
from engine.models.gaussian.model import GaussianModel
from engine.models.learning import mean_loss
from engine.training.run import RunState, can_learn
from engine.training.scene import Scene
from engine.training.snapshot import OVERLAY_OPTION
from gui.canvas.layers.layer import Layer
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.paint_context import PaintContext
from gui.models.gaussian.common import is_two_class_lda, model_of
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.topics.studies.model_lines import draw_dashed, lines_of
from gui.widgets.basics import button, column
from gui.widgets.number_table import NumberTable
from gui.widgets.sentence_label import SentenceLabel

DESCENT_LINE = "descent-line"
_WIDTH, _STYLE = 2.4, Qt.PenStyle.DashLine


class DescentFitter(QObject):
    """Keeps `fit` in step with the training points. The earlier fit stays while a drag goes on."""

    fitted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.fit: DescentFit | None = None
        self.job = Job(self)
        self._points: Points | None = None

    def follow(self, scene: Scene, dragging: bool) -> None:
        points, earlier = scene.data.subset(Set.TRAINING), self._points
        if earlier is not None and points.same_as(earlier):
            return
        self._points = points
        self.job.cancel()
        if not (dragging and can_learn(scene)):
            self.fit = None
        if can_learn(scene):
            self.blockSignals(True)  # the caller is about to read a fit that is ready at once
            self.job.start(descent_fit(scene.data), self._keep)
            self.blockSignals(False)

    def stop(self) -> None:
        self.job.cancel()
        self.fit = self._points = None

    def _keep(self, fit: DescentFit) -> None:
        self.fit = fit
        self.fitted.emit()


class DescentLineLayer(Layer):
    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._fitter = DescentFitter(self)
        self._fitter.fitted.connect(self.changed)

    @staticmethod
    def suits(scene: Scene) -> bool:
        return is_two_class_lda(scene)

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        self._fitter.follow(context.scene, self.app.document.in_gesture)
        if fit := self._fitter.fit:
            segments = lines_of(context, fit.model, context.scene.rule)
            draw_dashed(
                painter, context, segments, context.theme.colours.validation, _WIDTH, _STYLE
            )

    def legend(self) -> list[LegendEntry]:
        theme = self.app.theme
        return [line_entry("by descent", theme, theme.colours.validation, _WIDTH, _STYLE)]

    def settle(self) -> None:
        self._fitter.follow(self.app.document.scene, dragging=False)
        self._fitter.job.wait()

    def retire(self) -> None:
        self._fitter.stop()


class LogisticPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self._run_state = app.document.run_state
        self._fitter = DescentFitter(self)
        self._fitter.fitted.connect(self._show)
        self.table = NumberTable(app.theme, "Weights of the two logistic models", result=False)
        self.note = SentenceLabel(app.theme, lines=2, size="small", muted=True)
        help = "Draw the line that descent finds on the canvas, beside LDA's."
        self.header = self.line = button("Both lines", help, "quiet", self._switch_line)
        self.line.setCheckable(True)
        layout = column(self.table, self.note, spacing=app.theme.px(2))
        layout.setStretch(0, 1)
        layout.addStretch(0)
        self.setLayout(layout)

    def refresh(self, run_state: RunState) -> None:
        self._run_state, document = run_state, self.app.document
        self.line.setChecked(document.view.options.get(OVERLAY_OPTION) == DESCENT_LINE)
        self._fitter.follow(run_state.scene, document.in_gesture)
        self._show()

    def settle(self) -> None:
        self._fitter.job.wait()

    def retire(self) -> None:
        self._fitter.stop()

    def _show(self) -> None:
        model, fit, scene = model_of(self._run_state), self._fitter.fit, self._run_state.scene
        assert model is not None
        own, points = model.logistic_weights, scene.data.subset(Set.TRAINING)
        terms = ("constant", *default_columns(model.features), "cost")
        lda = descent = [UNDEFINED] * len(terms)
        if own is not None:
            lda = [*map(_weight, own), decimals(mean_loss(model, points))]
        if fit is not None:
            descent = [*map(_weight, fit.weights), decimals(mean_loss(fit.model, points))]
        self.table.show_lines(("", "LDA", "Descent"), list(zip(terms, lda, descent, strict=True)))
        self.table.setMaximumHeight(self.app.theme.px(24) * (len(terms) + 1))
        self.note.show_sentence(_note(model, fit, scene))

    def _switch_line(self) -> None:
        overlay = DESCENT_LINE if self.line.isChecked() else "none"
        self.app.document.set_option(OVERLAY_OPTION, overlay)


def _weight(value: float) -> str:
    return number(value, 3)


def _note(model: GaussianModel, fit: DescentFit | None, scene: Scene) -> Sentence:
    if not can_learn(scene):
        return ("Both classes need training points.",)
    if not model.complete:
        return ("LDA has its weights at the last step.",)
    if model.logistic_weights is None:
        return ("A prior is 0, so LDA has no finite weights.",)
    if fit is not None and fit.unbounded:
        return ("A line separates the classes, so descent's weights could grow for ever.",)
    return ("Both are sigmoids. LDA takes the weights Σ⁻¹(μ₁ − μ₀); descent seeks the least cost.",)

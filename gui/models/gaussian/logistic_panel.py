"""The weights of two-class LDA beside those that descent finds."""

from engine.base.sentence import UNDEFINED, Sentence, decimals, number
from engine.data.dataset import default_columns
from engine.data.points import Set
from engine.models.gaussian.logistic import DescentFit
from engine.models.gaussian.model import GaussianModel
from engine.models.learning import mean_loss
from engine.training.run import RunState, can_learn
from engine.training.scene import Scene
from engine.training.snapshot import OVERLAY_OPTION
from gui.models.gaussian.common import model_of
from gui.models.gaussian.logistic import DESCENT_LINE, DescentFitter
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.widgets.basics import button, column
from gui.widgets.number_table import NumberTable
from gui.widgets.sentence_label import SentenceLabel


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

"""The panel of the estimates: each class's prior, mean and covariance."""

from engine.base.sentence import number, percent
from engine.models.gaussian.family import GAUSSIAN
from engine.models.gaussian.narration import note_on_estimates
from engine.training.run import RunState
from gui.models.gaussian.class_table import ClassTable
from gui.models.gaussian.common import model_of
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.widgets.basics import column
from gui.widgets.number_table import Line
from gui.widgets.sentence_label import SentenceLabel

_HELPS = (
    "The class's share of the training points, or the prior that you typed.",
    "The average of the class's training points, one line for each feature.",
    "The covariance matrix. Its diagonal holds the variances; the other entry gives the tilt.",
)


class EstimatesPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.table = ClassTable(app.theme, "Table of estimates", _HELPS)
        self.note = SentenceLabel(app.theme, lines=2, size="small", muted=True)
        layout = column(self.table, self.note, spacing=app.theme.px(2))
        layout.setStretch(0, 1)
        layout.addStretch(0)
        self.setLayout(layout)

    def refresh(self, run_state: RunState) -> None:
        model, scene = model_of(run_state), run_state.scene
        assert model is not None

        def lines(label: int, name: str) -> list[Line]:
            rows = zip(model.means[label], model.covariances[label], strict=True)
            numbers = [[_entry(value) for value in (mean, *entries)] for mean, entries in rows]
            first, *rest = numbers
            return [(name, percent(model.priors[label]), *first), *(("", "", *r) for r in rest)]

        spread = "variance" if model.features == 1 else "covariance Σ"
        classes = [lines(*each) for each in enumerate(scene.data.classes)]
        self.table.show_classes(("", "prior π", "mean μ", spread), classes)
        settings = scene.design.settings_of(GAUSSIAN)
        self.note.show_sentence(note_on_estimates(model, settings, scene.data))


def _entry(value: float) -> str:
    return number(value, 3 if abs(value) >= 0.01 else 2)

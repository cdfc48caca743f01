"""The Explain panel of a Gaussian classifier: Bayes' rule with the numbers at one place."""

from engine.base.arrays import Floats
from engine.base.sentence import Sentence, Strong, number
from engine.models.gaussian.explanation import BayesWorking
from engine.scoring.decision import EVEN
from engine.training.run import RunState
from engine.training.scene import Scene
from gui.models.gaussian.class_table import ClassTable
from gui.models.gaussian.common import model_of
from gui.panels.probe_panel import ProbePanel, written_place
from gui.state.app_state import AppState
from gui.style.painting import tooltip
from gui.widgets.basics import column
from gui.widgets.sentence_label import SentenceLabel

_HEADING = ("", "prior", "× density", "= product", "posterior")
_HELPS = (
    "π: how common the class is, before the features are seen.",
    "p(x | class): the height of the class's Gaussian at this place.",
    "The prior times the density.",
    "P(class | x): the product, divided by the sum of all the products.",
)
_SIGMOID_HELP = "z = ln(second product ÷ first product), and σ(z) is the second class's posterior."


class BayesExplainPanel(ProbePanel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self.decision, self.quotient, self.sigmoid = (
            SentenceLabel(theme, size="small") for _ in range(3)
        )
        self.table = ClassTable(theme, "Table of Bayes' rule", _HELPS)
        details = column(
            self.decision, self.table, self.quotient, self.sigmoid, spacing=theme.px(1)
        )
        details.setStretch(1, 1)
        details.addStretch(0)
        self.set_details(details)

    def explain(self, run_state: RunState, place: Floats, point: int | None) -> None:
        model, scene = model_of(run_state), run_state.scene
        if model is None or len(place) != model.features:
            return  # the scene has just changed, and a refresh follows
        working = BayesWorking.at(model, place)
        chosen = int(scene.rule.choose(working.prediction)[0])
        where = written_place(scene, place)
        self.decision.show_sentence(("At ", where, *_verdict(working, scene, chosen)))
        lines = [[(name, *working.row(label))] for label, name in enumerate(scene.data.classes)]
        self.table.show_classes(_HEADING, lines, chosen if model.complete else -1)
        self.quotient.show_sentence(working.quotient(chosen))
        self.sigmoid.show_sentence(working.sigmoid())
        self.sigmoid.setToolTip(tooltip(_SIGMOID_HELP))
        self.sigmoid.setVisible(bool(self.sigmoid.sentence))


def _verdict(working: BayesWorking, scene: Scene, chosen: int) -> Sentence:
    if not working.model.complete:
        return (":",)
    if scene.rule.undecided(working.prediction)[0]:
        return " it is too unsure: ", Strong("no decision"), "."
    moved = len(scene.data.classes) == 2 and scene.rule.threshold != EVEN
    how = f" the threshold {number(scene.rule.threshold)} gives " if moved else " it decides "
    return how, Strong(scene.data.classes[chosen]), "."

"""Explain, for the perceptron and the SVM: the sum that makes the score at a place."""

import numpy as np

from engine.base.arrays import Floats
from engine.base.sentence import Strong, decimals, number
from engine.models.margins.explanation import score_terms
from engine.scoring import NO_DECISION
from engine.training.run import RunState
from gui.canvas.paint_context import MODEL_HIDDEN
from gui.panels.probe_panel import ProbePanel
from gui.state.app_state import AppState
from gui.widgets.basics import column
from gui.widgets.number_table import NumberTable
from gui.widgets.sentence_label import SentenceLabel


class ScoreExplainPanel(ProbePanel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.answer = SentenceLabel(app.theme, 2)
        self.table = NumberTable(app.theme)
        layout = column(self.answer, self.table, spacing=app.theme.px(2))
        layout.setStretch(1, 1)
        self.set_details(layout)

    def explain(self, run_state: RunState, place: Floats, point: int | None) -> None:
        if self.app.document.option(MODEL_HIDDEN):
            self.table.show_lines((), ())
            self.answer.show_sentence(("The model is hidden.",))
            return
        scene, classes = run_state.scene, run_state.scene.data.classes
        prediction = run_state.frame.model.predict(place[np.newaxis])
        label = 1 if len(classes) == 2 else int(prediction.best[0])
        heading, terms = score_terms(run_state.frame, scene.data, place, label)
        lines = [
            (name, *("" if v is None else number(v, 3) for v in factors), decimals(product))
            for name, *factors, product in terms
        ]
        self.table.show_lines(("", *heading, "product"), lines)
        decision = int(scene.rule.decide(prediction)[0])
        start = "The sum is " if len(classes) == 2 else "The highest score is "
        self.answer.show_sentence(
            (
                start,
                Strong(f"z = {decimals(prediction.outputs[label, 0])}"),
                ", so: ",
                Strong("no decision" if decision == NO_DECISION else classes[decision]),
                ".",
            )
        )

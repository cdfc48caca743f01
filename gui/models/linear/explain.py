"""The Explain panel of a linear model: from the terms at one place to the decision and the loss."""

import numpy as np
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from engine.base.arrays import Floats
from engine.base.sentence import Sentence, Strong, number
from engine.base.settings import Setting
from engine.models.linear.explanation import Explanation
from engine.training.run import RunState
from engine.training.scene import Scene
from gui.models.linear.common import UNITS, brief, is_scaled, model_of, names_features, term_labels
from gui.models.linear.output_picture import OutputPicture
from gui.panels.probe_panel import ProbePanel, written_place
from gui.state.app_state import AppState
from gui.state.picture import shown
from gui.style.painting import tooltip
from gui.widgets.basics import column, row
from gui.widgets.number_table import NumberTable
from gui.widgets.sentence_label import SentenceLabel

_LOSS_HELP = (
    "d is the point's label and y the model's output. KL is how far y is from d; H(d), the label's "
    "own uncertainty, is zero unless the label is soft, and no training can remove it."
)


class ExplainPanel(ProbePanel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme, say = app.theme, app.theme.notation.text
        self.place, self.output, self.decision, self.loss = (
            SentenceLabel(theme, size="small") for _ in range(4)
        )
        self.table, self.picture = NumberTable(theme), OutputPicture(theme)
        self.picture.setToolTip(tooltip(say("How the sum wᵀx becomes the output that decides.")))
        self.table.setToolTip(
            tooltip(say("Each term's value here, times its weight. wᵀx is the sum."))
        )
        self._middle = row(self.table, self.picture, spacing=theme.px(9))
        lines = (self.place, self._middle, self.output, self.decision, self.loss)
        details = column(*lines, spacing=theme.px(1))
        details.setStretch(1, 1)
        details.addStretch(0)
        self.set_details(details)

    def options(self) -> list[Setting]:
        return [UNITS] if is_scaled(self._run_state) else []

    def explain(self, run_state: RunState, place: Floats, point: int | None) -> None:
        scene, notation = run_state.scene, self.app.theme.notation
        model, data = model_of(run_state), scene.data
        scaled = is_scaled(run_state) and self.app.document.option(UNITS) == "scaled"
        found = Explanation.at(model, place, not scaled)
        chosen = int(scene.rule.choose(found.prediction)[0])
        own = chosen if model.rows > 1 and data.classes else data.output

        whose = (", the terms of ", Strong(data.output_names[own])) if model.rows > 1 else ()
        self.place.show_sentence(("At ", written_place(scene, place), *whose, ":"))
        columns = (found.terms, found.weights[own], found.products[own])
        lines = zip(
            term_labels(model.exponents, run_state.scene.data.features),
            *(map(brief, each) for each in columns),
            strict=True,
        )
        self.table.show_lines(
            ("", "scaled" if scaled else "value", notation.text("× w"), "="), list(lines)
        )
        self.picture.show_outputs(
            found, chosen, scene.rule.threshold, data.output_names if data.also else data.classes
        )
        self._middle.setStretch(0, 7 if names_features(data.features) else 4)
        self._middle.setStretch(1, 3)
        self._limit_heights()
        self.output.show_sentence(notation.sentence(found.output(own, scene.rule.threshold)))
        self.decision.show_sentence(notation.sentence(_decision(found, scene, chosen)))
        for part in (self.picture, self.decision):
            part.setVisible(bool(data.classes))
        if point is not None and shown(scene)[point]:
            self.loss.show_sentence(
                notation.sentence(found.loss(data.points.take(np.array([point]))))
            )
        else:
            self.loss.show_sentence(
                (self.app.theme.invite("Point at a data point to see its loss too."),)
            )
        self.loss.setToolTip(
            tooltip(notation.text(_LOSS_HELP) if model.criterion.loss is None else model.loss_name)
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        tall = self.height() > self.app.theme.px(400)
        ways = QBoxLayout.Direction
        self._middle.setDirection(ways.TopToBottom if tall else ways.LeftToRight)
        self._limit_heights()

    def _limit_heights(self) -> None:
        """Leave spare height below the last sentence, not around the table and the picture."""
        px, rows = self.app.theme.px, model_of(self._run_state).rows
        table = px(24) * (len(self.table.lines) + 1)
        picture = px(24) * (rows + 1) if rows > 1 else px(260)
        if self._middle.direction() == QBoxLayout.Direction.LeftToRight:
            table = picture = max(table, picture)
        self.table.setMaximumHeight(table)
        self.picture.setMaximumHeight(picture)


def _decision(found: Explanation, scene: Scene, chosen: int) -> Sentence:
    if not scene.data.classes:
        return ()
    name = Strong(scene.data.classes[chosen])
    if scene.rule.undecided(found.prediction)[0]:
        return ("That is too unsure, so there is ", Strong("no decision"), ".")
    if found.model.rows > 1 and (len(scene.data.classes) > 2 or scene.rule.threshold == 0.5):
        return ("That is the largest, so it decides ", name, ".")
    symbol = "p" if found.prediction.probable else "y"
    if found.model.rows > 1:
        symbol = f"The second class's {symbol}"
    comparison = f"{symbol} {'≥' if chosen else '<'} {number(scene.rule.threshold)}"
    return (f"{comparison}, so it decides ", name, ".")

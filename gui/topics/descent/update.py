"""The update panel: the present step's w ← w − α∇J, with its numbers."""

import numpy as np

from engine.arrays import Floats
from engine.descent import DescentFrame, Update
from engine.learning import Work
from engine.run import Moment
from engine.sentence import Sentence, Strong, counted, decimals, number
from gui.controls.basics import column
from gui.controls.sentence_label import SentenceLabel
from gui.jobs import Job
from gui.lab import Lab
from gui.look.painting import tooltip
from gui.panels.panel import Panel
from gui.topics.descent.class_tabs import CLASS, ClassTabs
from gui.topics.descent.linear import brief, frame_of, model_of, settings_of, trainer_of
from gui.topics.descent.number_table import NumberTable


class UpdatePanel(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        theme = lab.theme
        self._moment = lab.document.moment
        self.classes = ClassTabs(theme)
        self.rule = SentenceLabel(theme)
        self.table = NumberTable(theme)
        self.table.setToolTip(tooltip("∇J says how fast the cost rises with each trained weight."))
        self.note = SentenceLabel(theme, 2, "small", muted=True)
        self._job = Job(self)
        parts = (self.classes, self.rule, self.table, self.note)
        self.setLayout(column(*parts, spacing=theme.px(3)))
        self.classes.chosen.connect(self._choose_class)

    def refresh(self, moment: Moment) -> None:
        self._job.start(_update_of(moment), self._show, at_once=0.003)

    def settle(self) -> None:
        self._job.wait()

    def retire(self) -> None:
        self._job.cancel()

    def _show(self, found: tuple[Moment, Update | None]) -> None:
        self._moment, update = found
        moment, model = self._moment, model_of(self._moment)
        row = min(self.lab.document.option(CLASS), model.rows - 1)
        self.classes.show_classes(moment.scene.data.classes if model.rows > 1 else (), row)
        if update is None:
            rule: Sentence = ("w ← w − α∇J",)
            columns = {"w": model.weights, "∇J": trainer_of(moment).gradient(frame_of(moment))}
        else:
            rule, columns = _written_out(update, settings_of(moment.scene).optimizer)
        self.rule.show_sentence(rule)
        self.note.show_sentence((self._note(update),))
        roomy = self.width() / len(columns) > self.lab.theme.px(72)
        write = _in_full if roomy else brief
        values = (map(write, each[row].tolist()) for each in columns.values())
        self.table.show_lines(
            ("term", *columns), list(zip(model.term_names(), *values, strict=True))
        )

    def _note(self, update: Update | None) -> str:
        moment, frame = self._moment, frame_of(self._moment)
        if not len(trainer_of(moment).points):
            return "With no training points there is no gradient to follow. Place some."
        if refusal := trainer_of(moment).refusal:
            return refusal
        if frame.solved:
            return "The solver jumped here. At a smooth minimum the gradient is zero."
        if update is None or frame.diverged:
            return "Descent has diverged, so it takes no more steps. Lower the rate."
        source = "every training point"
        if update.batch is not None:
            source = f"a batch of {counted(len(update.batch), 'point')}"
        if frame.step == moment.run.origin.step:
            return f"What step {frame.step + 1:,} will do, with ∇J from {source}."
        return f"What step {frame.step:,} did, with ∇J from {source}."

    def _choose_class(self, label: int) -> None:
        self.lab.document.set_option(CLASS.name, label)


def _update_of(moment: Moment) -> Work[tuple[Moment, Update | None]]:
    """The step that led to a moment; at the start of a run, the one that will leave it."""
    if moment.frame.jumped:
        return moment, None
    earlier = yield from moment.run.history.reach(moment.frame.step - 1)
    assert isinstance(earlier, DescentFrame)
    return moment, trainer_of(moment).update(earlier)


def _written_out(update: Update, optimizer: str) -> tuple[Sentence, dict[str, Floats]]:
    """The rule, and the table's columns by their headings."""
    rate, move = Strong(number(update.rate, 3)), update.move
    start, end = {"w": update.before}, {"new w": update.after}
    if optimizer == "search":
        return ("w ← w + the best random move",), start | {"move": move} | end
    start["∇J"] = update.gradient
    if optimizer == "newton":
        return ("w ← w − αH⁻¹∇J, with α = ", rate), start | {"−αH⁻¹ ∇J": move} | end
    start["−α ∇J"] = update.pull
    if optimizer == "momentum":
        return ("w ← w − α∇J + βv, with α = ", rate), start | {"βv": update.extra} | end
    if np.abs(update.extra).max() > 1e-9 * np.abs(update.after).max():
        return ("w ← w − α∇J + slide, with α = ", rate), start | {"slide": update.extra} | end
    return ("w ← w − α∇J, with α = ", rate), start | end


def _in_full(value: float) -> str:
    return decimals(value, 4) if 1e-4 <= abs(value) < 100 or not value else number(value, 3)

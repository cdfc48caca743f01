"""The update panel: the present step's w ← w − α∇J, with its numbers."""

import numpy as np

from engine.base.arrays import Floats
from engine.base.sentence import Sentence, Strong, counted, decimals, number
from engine.base.work import Work
from engine.models.linear import DescentFrame, DescentSettings, Update
from engine.training.run import RunState
from gui.models.linear.class_tabs import CLASS, ClassTabs
from gui.models.linear.common import brief, frame_of, model_of, settings_of, term_labels, trainer_of
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.style.painting import tooltip
from gui.widgets.basics import column
from gui.widgets.number_table import NumberTable
from gui.widgets.sentence_label import SentenceLabel


class UpdatePanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self._run_state = app.document.run_state
        self.classes = ClassTabs(theme)
        self.rule = SentenceLabel(theme)
        self.table = NumberTable(theme)
        self.table.setToolTip(tooltip("∇J says how fast the cost rises with each trained weight."))
        self.note = SentenceLabel(theme, 2, "small", muted=True)
        self._job = Job(self)
        parts = (self.classes, self.rule, self.table, self.note)
        self.setLayout(column(*parts, spacing=theme.px(3)))
        self.classes.chosen.connect(self._choose_class)

    def refresh(self, run_state: RunState) -> None:
        self._job.start(_update_of(run_state), self._show, at_once=0.003)

    def _show(self, found: tuple[RunState, Update | None]) -> None:
        self._run_state, update = found
        run_state, model = self._run_state, model_of(self._run_state)
        row = min(self.app.document.option(CLASS), model.rows - 1)
        self.classes.show_classes(run_state.scene.data.output_names if model.rows > 1 else (), row)
        if update is None:
            rule: Sentence = ("w ← w − α∇J",)
            columns = {
                "w": model.weights,
                "∇J": trainer_of(run_state).gradient(frame_of(run_state)),
            }
        else:
            rule, columns = _written_out(update, settings_of(run_state.scene))
        notation = self.app.theme.notation
        self.rule.show_sentence(notation.sentence(rule))
        self.note.show_sentence((self._note(update),))
        roomy = self.width() / len(columns) > self.app.theme.px(72)
        write = _in_full if roomy else brief
        values = (map(write, each[row].tolist()) for each in columns.values())
        self.table.show_lines(
            ("term", *map(notation.text, columns)),
            list(
                zip(
                    term_labels(model.exponents, run_state.scene.data.features),
                    *values,
                    strict=True,
                )
            ),
        )

    def _note(self, update: Update | None) -> str:
        run_state, frame = self._run_state, frame_of(self._run_state)
        if not len(trainer_of(run_state).points):
            return "With no training points there is no gradient to follow. Place some."
        if refusal := trainer_of(run_state).refusal:
            return refusal
        if frame.solved:
            return "The solver jumped here. At a smooth minimum the gradient is zero."
        if update is None or frame.diverged:
            return "Descent has diverged, so it takes no more steps. Lower the rate."
        source = "every training point"
        if update.batch is not None:
            source = f"a batch of {counted(len(update.batch), 'point')}"
        if frame.step == run_state.run.origin.step:
            return f"What step {frame.step + 1:,} will do, with ∇J from {source}."
        return f"What step {frame.step:,} did, with ∇J from {source}."

    def _choose_class(self, label: int) -> None:
        self.app.document.set_option(CLASS.name, label)


def _update_of(run_state: RunState) -> Work[tuple[RunState, Update | None]]:
    """The step that led to a state; at the start of a run, the one that will leave it."""
    if run_state.frame.solved:
        return run_state, None
    earlier = yield from run_state.run.history.reach(run_state.frame.step - 1)
    assert isinstance(earlier, DescentFrame)
    return run_state, trainer_of(run_state).update(earlier)


def _written_out(update: Update, settings: DescentSettings) -> tuple[Sentence, dict[str, Floats]]:
    """The rule, and the table's columns by their headings."""
    rate, move, optimizer = Strong(number(update.rate, 3)), update.move, settings.optimizer
    start, end = {"w": update.before}, {"new w": update.after}
    if optimizer == "search":
        return ("w ← w + the best random move",), start | {"move": move} | end
    start["∇J"] = update.gradient
    if optimizer == "newton":
        return ("w ← w − αH⁻¹∇J, with α = ", rate), start | {"−αH⁻¹ ∇J": move} | end
    if optimizer == "adam":
        return ("w ← w − α m / √v, with α = ", rate), start | {"−α m/√v": move} | end
    start["−α ∇J"] = update.pull
    if optimizer == "momentum":
        return ("w ← w − α∇J + βv, with α = ", rate), start | {"βv": update.extra} | end
    if np.abs(update.extra).max() > 1e-9 * np.abs(update.after).max():
        extra = (
            "stop at 0" if settings.l1 and not update.after[update.extra != 0].any() else "slide"
        )
        return (f"w ← w − α∇J + {extra}, with α = ", rate), start | {extra: update.extra} | end
    return ("w ← w − α∇J, with α = ", rate), start | end


def _in_full(value: float) -> str:
    return decimals(value, 4) if 1e-4 <= abs(value) < 100 or not value else number(value, 3)

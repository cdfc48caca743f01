"""The compare panel: pin a model, change anything, and see both on the same points."""

from functools import partial

from PySide6.QtGui import QResizeEvent

from engine.base.sentence import Sentence, Strong, counted
from engine.base.settings import Choice, Setting
from engine.data.points import Set
from engine.scoring import Evaluation
from engine.studies.comparison import (
    Difference,
    already_seen,
    curve_labels,
    differences,
    explain_misfit,
    on_present_points,
    same_loss,
    score_rows,
)
from engine.training.run import RunState
from engine.training.scene import Scene
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.style.painting import tooltip
from gui.topics.studies.caption import Caption
from gui.topics.studies.paired_curves import PairedCurves, PairLegend
from gui.topics.studies.score_table import ComparisonTable
from gui.widgets.basics import button, column, frame, label, row
from gui.widgets.memo import Memo
from gui.widgets.segmented import Segmented

_VIEWS = {"scores": "Scores", "curves": "Curves"}
VIEW = Setting(
    "compare.view",
    "scores",
    "Show",
    Choice(_VIEWS),
    "The scores or the loss curves of both models, on the present points. Enlarge to see both.",
)
_HINT = (
    "Pin the present model, then change anything. Both boundaries, curves and scores are shown "
    "on the same points."
)
_ROOM_FOR_BOTH = 370  # theme units of height
_ROOM_FOR_TWO_LINES = 170


class ComparePanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme, document = app.theme, app.document
        self.pin = button("Pin", "Keep the present model to compare with.", "primary", self._pin)
        self.again = button("Pin again", "Pin the present model instead.", "quiet", self._pin)
        self.unpin = button("Unpin", "Let the pinned model go.", "quiet", self._unpin)
        self.views = Segmented(app.theme, _VIEWS, VIEW.help)
        self.views.chosen.connect(partial(document.set_option, VIEW.name))
        self.message = label("", wrap=True)
        self.changes, self.warning = Caption(theme, 2, muted=False), Caption(theme)
        self.table = ComparisonTable(theme)
        self.curves, self._key = PairedCurves(theme), PairLegend(theme)
        self._bar = frame("", row(self.views, None, self.again, self.unpin, spacing=0))
        self._idle = frame("", column(None, self.message, row(self.pin, None), None))
        parts = (self._bar, self.changes, self.table, self._key, self.curves, self.warning)
        layout = column(*parts, self._idle, spacing=theme.px(2))
        for part in (self.table, self.curves, self._idle):
            layout.setStretchFactor(part, 1)
        self.setLayout(layout)
        self._run_state: RunState | None = None
        self._judged: Memo[Evaluation] = Memo()
        self._judging = Job(self)
        self._seen: Memo[dict[Set, int]] = Memo()
        self._options = document.view.options
        self._displaced_by: Scene | None = None
        document.scene_changed.connect(self._reopen)

    def refresh(self, run_state: RunState) -> None:
        self._run_state, pinned = run_state, self.app.document.pinned
        self._judging.cancel()
        self._options = self.app.document.view.options
        obstacle = explain_misfit(pinned.scene, run_state.scene) if pinned else _HINT
        if obstacle and not run_state.scene.data.classes and pinned is None:
            obstacle = obstacle.replace("boundaries", "fits")
        both = self.height() >= self.app.theme.px(_ROOM_FOR_BOTH)
        view = self.app.document.option(VIEW)
        stepless = all(each.run.schedule.stepless for each in (run_state, pinned or run_state))
        if stepless:  # there are no curves
            both, view = False, "scores"
        scores, curves = (not obstacle and (both or view == name) for name in _VIEWS)
        self.message.setText(obstacle or "")
        self.views.show_value(view)
        for part, visible in (
            (self._bar, pinned is not None),
            (self.views, not (obstacle or both or stepless)),
            (self._idle, bool(obstacle)),
            (self.pin, pinned is None),
            (self.changes, not obstacle),
            (self.table, scores),
            (self._key, curves),
            (self.curves, curves),
        ):
            part.setVisible(visible)
        if not curves:
            self.curves.retire()
        if pinned is None or obstacle:
            self.warning.hide()
        else:
            self._compare(pinned, run_state, scores, curves)

    def settle(self) -> None:
        self._judging.wait()
        self.curves.settle()

    def retire(self) -> None:
        self._judging.cancel()
        self.curves.retire()
        document, shown, self._run_state = self.app.document, self._run_state, None
        edited = shown is not None and shown.scene.family.name != document.scene.family.name
        if edited and document.pinned is not None and document.view.options is self._options:
            self._displaced_by = document.scene

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._run_state is not None:
            self.refresh(self._run_state)

    def _compare(self, pinned: RunState, run_state: RunState, scores: bool, curves: bool) -> None:
        scene, theme = run_state.scene, self.app.theme
        judged = self._judged.get((pinned, scene.data), lambda: on_present_points(pinned, scene))
        if judged.slow:
            self._judging.start(judged.prepare(), lambda _: self.refresh(run_state), at_once=0)
            return
        held_out = [Set.VALIDATION]
        if scene.seal != "sealed" and len(scene.data.subset(Set.TEST)):
            held_out.append(Set.TEST)
        found = differences(pinned, run_state)
        short = self.height() < theme.px(_ROOM_FOR_TWO_LINES)
        self.changes.set_max_lines(5 if scores and curves else 1 if short else 2)
        self.changes.show_wordings(*_wordings(found))
        self.changes.setToolTip(tooltip("\n".join("{}: {} → {}".format(*each) for each in found)))
        seen = self._seen.get(
            (pinned, scene.data, scene.seal),
            lambda: {which: already_seen(pinned.scene, scene, which) for which in held_out},
        )
        self.warning.setVisible(any(seen.values()))
        points = counted(sum(seen.values()), "held-out point")
        self.warning.show_wordings(
            (f"The pinned model trained on {points}, which flatters its scores.",),
            (f"Unfair: pinned trained on {points}.",),
        )
        if scores:
            losses, sets = same_loss(pinned, run_state), (Set.TRAINING, *held_out)
            self.table.show_rows(
                {s: score_rows(judged, run_state.evaluation, s, losses) for s in sets}
            )
            self.table.setMaximumHeight(self.table.wanted_height() if curves else self.height())
        if curves:
            self._key.show_labels(curve_labels(pinned.scene, scene))
            self.curves.show_pair(pinned, judged, run_state)

    def _reopen(self) -> None:
        """Trees and descent each have their own panel, but a comparison spans both."""
        displaced_by, self._displaced_by = self._displaced_by, None
        if displaced_by is self.app.document.scene:
            self.app.show_panel("compare")

    def _pin(self) -> None:
        had_focus = self.pin.hasFocus()
        self.app.document.pin()
        if had_focus:
            self.unpin.setFocus()

    def _unpin(self) -> None:
        had_focus = self.unpin.hasFocus()
        self.app.document.pin(False)
        if had_focus:
            self.pin.setFocus()


def _wordings(found: list[Difference]) -> list[Sentence]:
    """Captions that list the differences, longest first."""
    if not found:
        return [("No difference yet. ", Strong("Change anything."))]
    wordings: list[Sentence] = []
    for count in range(len(found), 0, -1):
        parts: list[str] = []
        for each in found[:count]:
            name = "" if each.label == "Model" else f"{each.label} "
            parts += [(". " if parts else "") + f"{name}{each.pinned} → ", Strong(each.present)]
        rest = len(found) - count
        wordings.append((*parts, f". And {rest} more." if rest else "."))
    return wordings

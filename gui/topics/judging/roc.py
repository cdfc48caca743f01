"""The ROC panel: every threshold at once. Dragging along a curve chooses one."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from engine.base.sentence import UNDEFINED, Sentence, Strong, decimals, percent
from engine.base.settings import Choice, Setting
from engine.scoring import Score, SetEvaluation
from engine.scoring.decision import EVEN
from engine.training.run import RunState
from gui.panels.panel import Panel
from gui.panels.setting_rows import scene_row
from gui.state.app_state import AppState
from gui.topics.judging.roc_chart import KINDS, RocChart, curve_labels
from gui.topics.judging.score_list import ScoreList, ScoreListItem
from gui.topics.judging.sets import SPOILED, SetPicker, is_spoiled, shown_set
from gui.widgets.basics import column, frame, row
from gui.widgets.segmented import Segmented
from gui.widgets.sentence_label import SentenceLabel

_BOTH_FROM = 440  # the width and the height at which two charts have room
_BESIDE, _UNDER = 134, 190  # the size of the score list in each position
_HELPS = {
    "roc": "ROC: recall against the false positive rate. Guessing gives the dashed diagonal.",
    "pr": "Precision against recall. It tells more than ROC when the positive class is rare.",
}
CURVE = Setting(
    "roc.curve",
    "roc",
    "Curve",
    Choice({name: kind.title for name, kind in KINDS.items()}),
    "ROC, or precision against recall. A large panel shows both.",
)


class RocPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self._run_state = app.document.run_state
        self.charts = {name: RocChart(theme, kind) for name, kind in KINDS.items()}
        self.kinds = Segmented(
            app.theme, {name: kind.title for name, kind in KINDS.items()}, _HELPS
        )
        self.kinds.chosen.connect(partial(app.document.set_option, CURVE.name))
        self.sets = SetPicker(app, compact=True)
        self.score_list = ScoreList(theme)
        self.threshold = scene_row(app, "threshold")
        self.hint = SentenceLabel(theme, 1, "small", muted=True)
        for chart in self.charts.values():
            chart.pressed.connect(self._press)
            chart.dragged.connect(self._drag)
            chart.released.connect(app.document.end_gesture)
            self.score_list.pointed.connect(chart.highlight)
        self._choices = column(row(self.kinds, None), row(self.sets, None), spacing=theme.px(2))
        parts = (self._choices, self.score_list, self.threshold)
        self._scores_column = column(*parts, spacing=theme.px(2))
        self._scores_column.setStretch(1, 1)
        self._side = frame("", self._scores_column)
        charts = column(*self.charts.values(), spacing=theme.px(10))
        self._body = row(charts, self._side, spacing=theme.px(6))
        self.setLayout(column(self._body, self.hint, spacing=theme.px(2)))

    def refresh(self, run_state: RunState) -> None:
        self._run_state, document = run_state, self.app.document
        judged = run_state.evaluation.of(shown_set(document))
        both = min(self.width(), self.height()) >= self.app.theme.px(_BOTH_FROM)
        shown = list(KINDS) if both else [document.option(CURVE)]
        for name, chart in self.charts.items():
            chart.setVisible(name in shown)
            if name in shown:
                chart.show_set(judged)
        self.kinds.setVisible(not both)
        self.kinds.show_value(shown[0])
        self.sets.refresh()
        self.threshold.setVisible(judged.points.classes == 2)
        self.score_list.show_items(self._score_items(judged, shown))
        self.hint.show_sentence(self._hint(judged, self.charts[shown[0]]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow, tall panel the scores go under one chart, which is then about square."""
        px, width, height = self.app.theme.px, self.width(), self.height()
        under = width < px(_BOTH_FROM) and height - px(_UNDER) > width - px(_BESIDE)
        down, across = QBoxLayout.Direction.TopToBottom, QBoxLayout.Direction.LeftToRight
        self._body.setDirection(down if under else across)
        self._choices.setDirection(across if under else down)
        self.hint.keep_room_for(1 + under)
        self._scores_column.removeWidget(self.threshold)
        self._scores_column.insertWidget(1 if under else 2, self.threshold)
        if under:
            self._side.setMinimumSize(0, max(px(_UNDER - 36), height - width - px(36)))
            self._side.setMaximumSize(width, self._side.minimumHeight())
        else:
            beside = max(px(160), round(0.3 * width)) if width > px(440) else px(_BESIDE)
            self._side.setMinimumSize(beside, 0)
            self._side.setMaximumSize(beside, height)
        if self._run_state.scene is self.app.document.scene:
            self.refresh(self._run_state)

    def _score_items(self, judged: SetEvaluation, shown: list[str]) -> list[ScoreListItem]:
        names, labels, forced = judged.forced.classes, curve_labels(judged), judged.forced
        items = []
        for name in shown:
            title, curves = f"{KINDS[name].title} AUC", self.charts[name].curves
            if len(labels) == 1:
                items.append(_area(title, curves[1].area))
            else:
                items += [
                    ScoreListItem(title),
                    *(_area(names[k], curves[k].area, k) for k in labels),
                ]
        if len(labels) > 1:
            return items
        rates = {"Recall": forced.recall[1]}
        if "roc" in shown:
            rates["FP rate"] = forced.false_positive_rate[1]
        if "pr" in shown:
            rates["Precision"] = forced.precision[1]
        items += [ScoreListItem(name, percent(score.value), score) for name, score in rates.items()]
        return [ScoreListItem(names[1], label=1), *items]

    def _hint(self, judged: SetEvaluation, chart: RocChart) -> Sentence:
        scene, curve = self._run_state.scene, chart.adjustable
        if is_spoiled(scene, judged.which):
            return (Strong(SPOILED),)
        if not chart.marks:
            return ("Add points, or choose another set.",)
        if curve is None:
            return ("Each class against the rest; markers show the model.",)
        if len(curve.x) == 2:
            return ("All scores are tied, so there is one straight segment.",)
        if scene.rule.abstains:
            return (
                self.app.theme.invite("Drag along the curve. ") + "It counts undecided points too.",
            )
        prompt = self.app.theme.invite("Drag along the curve to move the threshold.")
        return (prompt or "Each place on the curve is one threshold.",)

    def _press(self, x: float, y: float) -> None:
        self.app.document.begin_gesture()
        self._drag(x, y)

    def _drag(self, x: float, y: float) -> None:
        chart = self.sender()
        if isinstance(chart, RocChart) and (curve := chart.adjustable) is not None:
            corner = curve.nearest(x, y)
            # Prefer the default threshold where it is equivalent, so that a drag can return to it.
            usual = corner == curve.corner(EVEN) and EVEN not in curve.thresholds
            self.app.document.set(threshold=EVEN if usual else curve.threshold_for(corner))


def _area(name: str, area: Score, label: int | None = None) -> ScoreListItem:
    return ScoreListItem(
        name, UNDEFINED if area.value is None else decimals(area.value), area, label
    )

"""The errors panel: a regression's scores on each set, beside those of always saying the mean."""

from PySide6.QtGui import QResizeEvent

from engine.base.sentence import Sentence, Strong, number
from engine.base.settings import Setting
from engine.data.points import Set
from engine.scoring.baseline import scores_of_the_mean, training_mean
from engine.scoring.score import REGRESSION_SCORES
from engine.training.run import RunState
from engine.training.scene import Scene
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.topics.regression.residual_lines import LINES
from gui.topics.regression.score_table import RegressionColumn, RegressionScoreTable
from gui.widgets.basics import column
from gui.widgets.memo import Memo
from gui.widgets.sentence_label import SentenceLabel

_SPOILED = "The design was changed after the test set was seen, so it is no fair test any more."


class ErrorsPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.table = RegressionScoreTable(app.theme)
        self.note = SentenceLabel(app.theme, 2, "small", muted=True)
        self._means: Memo[dict[Set, RegressionColumn]] = Memo()
        self._scene = app.document.scene
        self.table.pointed.connect(self._explain)
        self.setLayout(column(self.table, self.note, spacing=app.theme.px(2)))

    def options(self) -> list[Setting]:
        return [LINES] if len(self._scene.data.axes) == 1 else []

    def refresh(self, run_state: RunState) -> None:
        scene = self._scene = run_state.scene
        means = self._means.get(
            (scene.data,),
            lambda: {
                each: RegressionColumn(each, True, scores_of_the_mean(scene.data, each))
                for each in Set
            },
        )
        columns = []
        for which in _sets_shown(scene):
            judged = run_state.evaluation.of(which)
            scores = {name: getattr(judged, name) for name in REGRESSION_SCORES}
            columns += [RegressionColumn(which, False, scores), means[which]]
        self.table.show_columns(columns, _SPOILED if scene.seal == "spoiled" else "")
        self._explain()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.note.setVisible(self.height() > self.table.minimumHeight() + self.note.minimumHeight())

    def _explain(self) -> None:
        self.note.show_sentence(self._working() or self._hint())

    def _working(self) -> Sentence:
        if (pointed := self.table.pointed_score) is None:
            return ()
        of, name = pointed
        score = of.scores[name]
        lead = Strong(f"{REGRESSION_SCORES[name].label}{' of the mean' if of.of_mean else ''}")
        if score.reason is not None:
            return (lead, f" is undefined. {score.reason}")
        return (lead, f" = {self.app.theme.notation.text(score.formula)}")

    def _hint(self) -> Sentence:
        mean = training_mean(self._scene.data)
        if mean is None:
            return ("Click on the canvas to place points.",)
        if self.table.warning:
            return (self.table.warning,)
        return (
            "“mean” always answers the training mean, ",
            Strong(f"{number(mean, 3)}."),
            self.app.theme.invite(" Point at a number for its formula."),
        )


def _sets_shown(scene: Scene) -> list[Set]:
    sets = [Set.TRAINING]
    if scene.shares.validation or len(scene.data.subset(Set.VALIDATION)):
        sets.append(Set.VALIDATION)
    if scene.seal != "sealed" and len(scene.data.subset(Set.TEST)):
        sets.append(Set.TEST)
    return sets

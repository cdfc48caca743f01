"""The scores panel: every score, on each set and for the dummy."""

from PySide6.QtGui import QResizeEvent

from engine.base.sentence import Sentence, Strong, counted
from engine.data.points import Set
from engine.scoring.confusion import Priors
from engine.scoring.score import Working
from engine.training.run import RunState
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.selection import PointerTarget
from gui.style.set_colours import set_colour
from gui.topics.judging.cells import CellSelection, PointsInCells
from gui.topics.judging.score_rows import ScoreColumn
from gui.topics.judging.score_view import ScoreView
from gui.topics.judging.sets import SPOILED, is_spoiled, open_sets, shown_set
from gui.widgets.basics import column


class ScoresPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.sheet = ScoreView(app, "scores")
        self.sheet.pointed.connect(self._point)
        self.setLayout(column(self.sheet))

    def refresh(self, run_state: RunState) -> None:
        scene, sets = run_state.scene, open_sets(run_state.scene)
        priors = self.sheet.priors.refresh(len(scene.data.classes))
        judged = run_state.evaluation.of(shown_set(self.app.document))
        help = (
            f"The dummy always answers “{scene.data.classes[judged.majority]}”, the largest "
            f"training class. It is judged on the {judged.which.label} set."
        )
        grey = self.app.theme.colours.muted
        dummy = ScoreColumn(
            "dummy", grey, help, judged.dummy, priors, judged.dummy_auc, judged.which, True
        )
        idle: Sentence = (
            self.app.theme.invite("Point at a score to see its formula and its cells. "),
        )
        if is_spoiled(scene, sets[-1]):
            idle = (Strong("* "), SPOILED)
        elif scene.rule.abstains:
            idle += ("The scores count decided points only.",)
        else:
            idle += ("The dummy always answers the largest class.",)
        columns = [*(self._column(run_state, each, priors) for each in sets), dummy]
        self.sheet.show_scores(columns, idle, sets.index(judged.which))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.sheet.inset.setVisible(self.width() >= self.app.theme.px(520))

    def _column(self, run_state: RunState, which: Set, priors: Priors | Working) -> ScoreColumn:
        judged, theme = run_state.evaluation.of(which), self.app.theme
        title, colour = which.label, set_colour(which, theme)
        help = f"The model on {counted(judged.rows, f'{which.label} point')}."
        if is_spoiled(run_state.scene, which):
            title, colour, help = f"{title}*", theme.colours.wrong, f"{help} {SPOILED}"
        return ScoreColumn(
            title, colour, help, judged.confusion, priors, lambda k: judged.roc(k).area, which
        )

    def _point(self, at: ScoreColumn | None, cells: CellSelection | None) -> None:
        if at is None or at.which is None or cells is None:
            self.app.selection.point_at(None)
        else:
            self.app.selection.point_at(PointerTarget(lit=PointsInCells(at.which, cells, at.dummy)))

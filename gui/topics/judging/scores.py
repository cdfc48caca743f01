"""The scores panel: every score, on each set and for the dummy."""

from PySide6.QtGui import QResizeEvent

from engine.data.points import Set
from engine.run import Moment
from engine.scoring.confusion import Priors
from engine.scoring.score import Working
from engine.sentence import Sentence, Strong, counted
from gui.controls.basics import column
from gui.lab import Lab
from gui.links import Pointed
from gui.look.set_colours import set_colour
from gui.panels.panel import Panel
from gui.topics.judging.cells import CellSelection, PointsInCells
from gui.topics.judging.score_rows import ScoreColumn
from gui.topics.judging.score_view import ScoreView
from gui.topics.judging.sets import SPOILED, is_spoiled, open_sets, shown_set


class ScoresPanel(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.sheet = ScoreView(lab, "scores")
        self.sheet.pointed.connect(self._point)
        self.setLayout(column(self.sheet))

    def refresh(self, moment: Moment) -> None:
        scene, sets = moment.scene, open_sets(moment.scene)
        priors = self.sheet.priors.refresh(len(scene.data.classes))
        judged = moment.evaluation.of(shown_set(self.lab.document))
        help = (
            f"The dummy always answers “{scene.data.classes[judged.majority]}”, the largest "
            f"training class. It is judged on the {judged.which.label} set."
        )
        grey = self.lab.theme.colours.muted
        dummy = ScoreColumn(
            "dummy", grey, help, judged.dummy, priors, judged.dummy_auc, judged.which, True
        )
        idle: Sentence = (
            self.lab.theme.invite("Point at a score to see its formula and its cells. "),
        )
        if is_spoiled(scene, sets[-1]):
            idle = (Strong("* "), SPOILED)
        elif scene.rule.abstains:
            idle += ("The scores count decided points only.",)
        else:
            idle += ("The dummy always answers the largest class.",)
        columns = [*(self._column(moment, each, priors) for each in sets), dummy]
        self.sheet.show_scores(columns, idle, sets.index(judged.which))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.sheet.inset.setVisible(self.width() >= self.lab.theme.px(520))

    def _column(self, moment: Moment, which: Set, priors: Priors | Working) -> ScoreColumn:
        judged, theme = moment.evaluation.of(which), self.lab.theme
        title, colour = which.label, set_colour(which, theme)
        help = f"The model on {counted(judged.rows, f'{which.label} point')}."
        if is_spoiled(moment.scene, which):
            title, colour, help = f"{title}*", theme.colours.wrong, f"{help} {SPOILED}"
        return ScoreColumn(
            title, colour, help, judged.confusion, priors, lambda k: judged.roc(k).area, which
        )

    def _point(self, at: ScoreColumn | None, cells: CellSelection | None) -> None:
        if at is None or at.which is None or cells is None:
            self.lab.links.point_at(None)
        else:
            self.lab.links.point_at(Pointed(lit=PointsInCells(at.which, cells, at.dummy)))

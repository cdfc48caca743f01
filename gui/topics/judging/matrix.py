"""The matrix panel: one set's confusion matrix, linked both ways with the points on the canvas."""

from functools import partial

from PySide6.QtGui import QResizeEvent

from engine.data.points import Set
from engine.run import Moment
from engine.scene import Scene
from engine.scoring import Confusion
from engine.scoring.decision import EVEN
from engine.sentence import number
from engine.settings import Setting
from gui.controls.basics import column, frame, row
from gui.controls.segmented import Segmented
from gui.lab import Lab
from gui.links import Pointed
from gui.panels.panel import Panel
from gui.topics.judging.cells import CellSelection, PointsInCells
from gui.topics.judging.matrix_options import CELLS, MatrixOptions
from gui.topics.judging.matrix_picture import MatrixNote
from gui.topics.judging.matrix_view import MatrixView
from gui.topics.judging.sets import SPOILED, SetPicker, is_spoiled, open_sets, shown_set

_HINT = MatrixNote(("Click a cell to light its points, a class for TP and FP.", "Click a cell."))


class MatrixPanel(Panel):
    """`confusion` is the matrix that is shown, and `which` its set."""

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._moment = lab.document.moment
        self.which, self._dummy = shown_set(lab.document), False
        self._options = MatrixOptions(lab.document, "matrix")
        self.header = self.sets = SetPicker(lab)
        self.view = MatrixView(lab.theme, None if lab.theme.presenting else _HINT)
        self.view.pointed.connect(self._point)
        self.view.clicked.connect(self._hold)
        self.view.class_clicked.connect(self._choose_positive)
        lab.links.pointed_changed.connect(self._show)
        cells = self._options.cells
        self.cells = Segmented(lab.theme, CELLS, cells.help)
        self.cells.chosen.connect(partial(lab.document.set_option, cells.name))
        self._options_row = frame("", row(None, self.cells, None))
        self._options_row.hide()
        layout = column(self._options_row, self.view)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    @property
    def confusion(self) -> Confusion:
        judged = self._moment.evaluation.of(self.which)
        return judged.dummy if self._dummy else judged.confusion

    def options(self) -> list[Setting]:
        return self._options.offered(self._moment.scene.data.classes)

    def height_share(self) -> float:
        return 1 + 0.07 * max(len(self.lab.document.scene.data.classes) - 5, 0)

    def refresh(self, moment: Moment) -> None:
        self._moment = moment
        self.cells.show_value(self.lab.document.option(self._options.cells))
        self._update_held_cells()
        self._show()

    def retire(self) -> None:
        if isinstance(self.lab.links.held, PointsInCells):
            self.lab.links.hold(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._options_row.setVisible(self.height() >= self.lab.theme.px(340))

    def _notes(self, scene: Scene) -> tuple[MatrixNote, ...]:
        if not self.confusion.total:
            return (MatrixNote(("There are no points to count yet.",)),)
        if self._dummy:
            return (MatrixNote(("The dummy: always the largest training class.", "The dummy.")),)
        notes = []
        if is_spoiled(scene, self.which):
            notes.append(MatrixNote((SPOILED, "No longer honest."), warns=True))
        rule = scene.rule
        if rule.abstains:
            limits = {"below": rule.reject_below, "within": rule.reject_margin}
            where = " or ".join(f"{word} {number(at, 3)}" for word, at in limits.items() if at)
            rest = "scores count the rest" if self.confusion.decided.any() else "no point is left"
            notes.append(
                MatrixNote((f"No decision {where}; {rest}.", "Scores count decided points only."))
            )
        elif len(scene.data.classes) == 2 and rule.threshold != EVEN:
            notes.append(
                MatrixNote((f"Threshold {number(rule.threshold)}, not the usual {EVEN}.",))
            )
        return tuple(notes)

    def _update_held_cells(self) -> None:
        """Move the held highlight to the set that is shown. Clear it if its column is gone."""
        held, which = self.lab.links.held, shown_set(self.lab.document)
        columns = self._moment.evaluation.of(which).confusion.counts.shape[1]
        if not isinstance(held, PointsInCells):
            return
        if any(column >= columns for _, column in held.cells.all):
            self.lab.links.hold(None)
        elif held.which != which:
            self.lab.links.hold(PointsInCells(which, held.cells))

    def _show(self) -> None:
        """While a score of another set or of the dummy is pointed at, show that matrix."""
        links, scene = self.lab.links, self._moment.scene
        if not scene.predicts_like(self.lab.document.scene):
            return
        picker = links.pointed.lit or links.held
        lit, self.which, self._dummy = None, shown_set(self.lab.document), False
        if isinstance(picker, PointsInCells) and picker.which in open_sets(self.lab.document.scene):
            lit, self.which, self._dummy = picker.cells, picker.which, picker.dummy
        self.sets.refresh(self.which)
        self.view.show_picture(self._options.picture(self.confusion, self._notes(scene)))
        self.view.light(self._cells_of(links.pointed.point) or lit)

    def _cells_of(self, point: int | None) -> CellSelection | None:
        data = self._moment.scene.data
        if point is None or data is not self.lab.document.scene.data:
            return None
        if Set(data.point_sets[point]) != self.which:
            return None
        return CellSelection(self._moment.evaluation.cells_of(point))

    def _point(self, cells: CellSelection | None) -> None:
        self.lab.links.point_at(Pointed(lit=PointsInCells(self.which, cells)) if cells else None)

    def _hold(self, cells: CellSelection | None) -> None:
        picker = PointsInCells(self.which, cells) if cells else None
        self.lab.links.hold(None if picker == self.lab.links.held else picker)

    def _choose_positive(self, label: int) -> None:
        self._options.toggle_positive(self._moment.scene.data.classes, label)

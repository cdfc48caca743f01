"""The matrix panel: one set's confusion matrix, linked both ways with the points on the canvas."""

from functools import partial

from PySide6.QtGui import QResizeEvent

from engine.base.sentence import number
from engine.base.settings import Setting
from engine.data.points import Set
from engine.scoring import Confusion
from engine.scoring.decision import EVEN
from engine.training.run import RunState
from engine.training.scene import Scene
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.selection import PointerTarget
from gui.topics.judging.cells import CellSelection, PointsInCells
from gui.topics.judging.matrix_options import CELLS, MatrixOptions
from gui.topics.judging.matrix_picture import MatrixNote
from gui.topics.judging.matrix_view import MatrixView
from gui.topics.judging.sets import SPOILED, SetPicker, is_spoiled, open_sets, shown_set
from gui.widgets.basics import column, frame, row
from gui.widgets.segmented import Segmented

_HINT = MatrixNote(("Click a cell to light its points, a class for TP and FP.", "Click a cell."))


class MatrixPanel(Panel):
    """`confusion` is the matrix that is shown, and `which` its set."""

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self._run_state = app.document.run_state
        self.which, self._dummy = shown_set(app.document), False
        self._options = MatrixOptions(app.document, "matrix")
        self.header = self.sets = SetPicker(app)
        self.view = MatrixView(app.theme, None if app.theme.presenting else _HINT)
        self.view.pointed.connect(self._point)
        self.view.clicked.connect(self._hold)
        self.view.class_clicked.connect(self._choose_positive)
        app.selection.pointed_changed.connect(self._show)
        cells = self._options.cells
        self.cells = Segmented(app.theme, CELLS, cells.help)
        self.cells.chosen.connect(partial(app.document.set_option, cells.name))
        self._options_row = frame("", row(None, self.cells, None))
        self._options_row.hide()
        layout = column(self._options_row, self.view)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    @property
    def confusion(self) -> Confusion:
        judged = self._run_state.evaluation.of(self.which)
        return judged.dummy if self._dummy else judged.confusion

    def options(self) -> list[Setting]:
        return self._options.offered(self._run_state.scene.data.classes)

    def height_share(self) -> float:
        return 1 + 0.07 * max(len(self.app.document.scene.data.classes) - 5, 0)

    def refresh(self, run_state: RunState) -> None:
        self._run_state = run_state
        self.cells.show_value(self.app.document.option(self._options.cells))
        self._update_held_cells()
        self._show()

    def retire(self) -> None:
        if isinstance(self.app.selection.held, PointsInCells):
            self.app.selection.hold(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._options_row.setVisible(self.height() >= self.app.theme.px(340))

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
        held, which = self.app.selection.held, shown_set(self.app.document)
        columns = self._run_state.evaluation.of(which).confusion.counts.shape[1]
        if not isinstance(held, PointsInCells):
            return
        if any(column >= columns for _, column in held.cells.all):
            self.app.selection.hold(None)
        elif held.which != which:
            self.app.selection.hold(PointsInCells(which, held.cells))

    def _show(self) -> None:
        """While a score of another set or of the dummy is pointed at, show that matrix."""
        selection, scene = self.app.selection, self._run_state.scene
        if not scene.predicts_like(self.app.document.scene):
            return
        picker = selection.pointed.lit or selection.held
        lit, self.which, self._dummy = None, shown_set(self.app.document), False
        if isinstance(picker, PointsInCells) and picker.which in open_sets(self.app.document.scene):
            lit, self.which, self._dummy = picker.cells, picker.which, picker.dummy
        self.sets.refresh(self.which)
        self.view.show_picture(self._options.picture(self.confusion, self._notes(scene)))
        self.view.light(self._cells_of(selection.pointed.point) or lit)

    def _cells_of(self, point: int | None) -> CellSelection | None:
        data = self._run_state.scene.data
        if point is None or data is not self.app.document.scene.data:
            return None
        if Set(data.point_sets[point]) != self.which:
            return None
        return CellSelection(self._run_state.evaluation.cells_of(point))

    def _point(self, cells: CellSelection | None) -> None:
        self.app.selection.point_at(
            PointerTarget(lit=PointsInCells(self.which, cells)) if cells else None
        )

    def _hold(self, cells: CellSelection | None) -> None:
        picker = PointsInCells(self.which, cells) if cells else None
        self.app.selection.hold(None if picker == self.app.selection.held else picker)

    def _choose_positive(self, label: int) -> None:
        self._options.toggle_positive(self._run_state.scene.data.classes, label)

"""Every score worked out from the matrix above it, for one positive class."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent

from engine.base.sentence import Sentence, Strong, amount
from engine.base.settings import Setting
from engine.scoring import Confusion
from engine.training.run import RunState
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.selection import PointerTarget
from gui.style.theme import Theme
from gui.topics.judging.cells import CellSelection, PointsInCells
from gui.topics.judging.matrix_options import MatrixOptions
from gui.topics.judging.matrix_view import MatrixView
from gui.topics.judging.priors import PriorsRow
from gui.topics.judging.score_rows import ScoreColumn, rows_for
from gui.topics.judging.sets import SPOILED, SetPicker, is_spoiled, shown_set
from gui.widgets.basics import column, frame, scroll_area
from gui.widgets.sentence_label import WrappedSentences

Line = tuple[Sentence, CellSelection | None]


class WorkingLine(WrappedSentences):
    """It is pointed at with the mouse, or with Tab."""

    pointed = Signal(object)  # its CellSelection, or None when it is left

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.cells: CellSelection | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def enterEvent(self, event: QEvent) -> None:
        self.pointed.emit(self.cells)
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)
        self.update()

    focusInEvent, focusOutEvent = enterEvent, leaveEvent

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.underMouse() or self.hasFocus():
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), self._theme.colours.well)
        super().paintEvent(event)


class ScoreWorkingPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self._options = MatrixOptions(app.document, "score-table", positive="1")
        self.header = self.sets = SetPicker(app)
        self.matrix = MatrixView(theme)
        self.matrix.pointed.connect(self._point)
        self.matrix.class_clicked.connect(self._choose_positive)
        self.priors = PriorsRow(app, "scores")
        self.lines: list[WorkingLine] = []
        self._lines = column(None, spacing=theme.px(4))
        scroller = scroll_area(frame("", self._lines), sideways=True)
        layout = column(self.matrix, scroller, self.priors, spacing=theme.px(3))
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setLayout(layout)

    def options(self) -> list[Setting]:
        return [self._options.positive(self.app.document.scene.data.classes)]

    def refresh(self, run_state: RunState) -> None:
        which = shown_set(self.app.document)
        confusion = run_state.evaluation.of(which).confusion
        picture = self._options.picture(confusion, headline=False)
        self.sets.refresh()
        self.matrix.show_picture(picture)
        priors = self.priors.refresh(len(confusion.classes))
        lines = _outcomes(confusion, picture.positive)
        lines += _scores(ScoreColumn("", "", "", confusion, priors), picture.positive)
        if is_spoiled(run_state.scene, which):
            lines.insert(0, ((Strong(SPOILED),), None))
        while len(self.lines) < len(lines):
            self.lines.append(WorkingLine(self.app.theme))
            self.lines[-1].pointed.connect(self._point)
            self._lines.insertWidget(len(self.lines) - 1, self.lines[-1])
        for index, widget in enumerate(self.lines):
            widget.setVisible(index < len(lines))
        for widget, (sentence, widget.cells) in zip(self.lines, lines, strict=False):
            widget.show_sentences([sentence])

    def _point(self, cells: CellSelection | None) -> None:
        self.matrix.light(cells)
        lit = PointsInCells(shown_set(self.app.document), cells) if cells else None
        self.app.selection.point_at(PointerTarget(lit=lit))

    def _choose_positive(self, label: int) -> None:
        self._options.toggle_positive(self.app.document.scene.data.classes, label)


def _outcomes(confusion: Confusion, positive: int | None) -> list[Line]:
    """TP, FP, FN and TN where they are sums. With two classes, the matrix names each cell."""
    if positive is None or len(confusion.classes) == 2:
        return []
    lines: list[Line] = []
    named = confusion.outcome_cells(positive).items()
    for (name, cells), total in zip(named, confusion.outcomes(positive), strict=True):
        counts = [amount(count) for cell in sorted(cells) if (count := confusion.counts[cell])]
        working = f" = {' + '.join(counts)}" if len(counts) > 1 else ""
        lines.append(((Strong(name), f"{working} = {amount(total)}"), CellSelection(cells)))
    return lines


def _scores(of: ScoreColumn, positive: int | None) -> list[Line]:
    """Those of the whole matrix; then the positive class's, or else every class's and averages."""
    lines: list[Line] = []
    for row in rows_for(of.confusion.classes, of.confusion.abstains, ranks=False):
        if not row.is_heading and (positive is None or row.part in (None, positive)):
            score = row.score(of)
            working = f" is undefined. {score.reason}" if score.reason else f" = {score.formula}"
            lines.append(((Strong(row.full_title), working), CellSelection.of(score)))
    return lines

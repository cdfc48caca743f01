"""A table of scores with its priors, and the working of the score that is pointed at."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.base.sentence import Sentence, Strong
from engine.scoring.score import Working
from gui.state.app_state import AppState
from gui.style.painting import wrap
from gui.topics.judging.cells import CellSelection
from gui.topics.judging.matrix_picture import MatrixNote, MatrixPicture
from gui.topics.judging.matrix_view import MatrixView
from gui.topics.judging.priors import PriorsRow
from gui.topics.judging.score_rows import ScoreColumn, ScoreRow, rows_for
from gui.topics.judging.score_table import ClassifierScoreTable
from gui.widgets.basics import column, row
from gui.widgets.memo import Memo
from gui.widgets.sentence_label import SentenceLabel
from gui.widgets.table import HEADINGS, TITLES

_HINT = "Point at a score to see its formula, and its cells in the matrix."


class ScoreView(QWidget):
    """`inset` is a small matrix beside the table, shown when no other matrix is visible."""

    pointed = Signal(object, object)  # a ScoreColumn and its CellSelection, or None twice

    def __init__(self, app: AppState, panel: str) -> None:
        super().__init__()
        self._theme = theme = app.theme
        self._rows: Memo[list[ScoreRow]] = Memo()
        self._idle: Sentence = ()
        self._lines, self._main = 2, 0
        self.table = ClassifierScoreTable(theme)
        self.table.pointed.connect(self._point)
        self.working = SentenceLabel(theme, self._lines, "small")
        self.priors = PriorsRow(app, panel)
        self.inset = MatrixView(theme, interactive=False)
        top = row(self.inset, self.table, spacing=theme.px(8))
        top.setStretch(0, 1)
        top.setStretch(1, 2)
        layout = column(top, self.working, self.priors, spacing=theme.px(2))
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_scores(
        self, columns: Sequence[ScoreColumn], idle: Sentence = (_HINT,), main: int = 0
    ) -> None:
        """While nothing is pointed at, show the text `idle` and the matrix of column `main`."""
        first = columns[0]
        shape = (first.confusion.classes, first.confusion.abstains, first.auc is not None)
        self._idle, self._main = idle, main
        if isinstance(first.priors, Working):
            self._idle = (Strong("P(error) is undefined. "), first.priors.reason)
        self.table.show_scores(self._rows.get(shape, lambda: rows_for(*shape)), columns)
        self._show_inset()
        self._show_working()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lines = 4 if self._theme.interactive and self.height() >= self._theme.px(380) else 2
        self._show_working()

    def _point(self) -> None:
        self._show_working()
        self._show_inset()
        self.pointed.emit(*self._pointed())

    def _pointed(self) -> tuple[ScoreColumn | None, CellSelection | None]:
        at = self.table.at
        if at is None or HEADINGS in at or self.table.rows[at[0]].is_heading:
            return None, None
        column_ = self.table.columns[at[1]]
        return column_, CellSelection.of(self.table.rows[at[0]].score(column_))

    def _show_inset(self) -> None:
        pointed, cells = self._pointed()
        shown = pointed or self.table.columns[self._main]
        note = MatrixNote((shown.title,))
        picture = MatrixPicture(shown.confusion, totals="never", notes=(note,), headline=False)
        self.inset.show_picture(picture)
        self.inset.light(cells)

    def _show_working(self) -> None:
        """A long formula takes height from the table, but never hides the pointed row."""
        sentence, table, lines = self._sentence(), self.table, self._lines
        if table.at is not None:
            needed = len(wrap(sentence, self.working.width(), self._theme, "small"))
            bottom = table.box(*table.at).bottom()  # 0 for the headings
            below = table.viewport().height() + self.working.height() - bottom
            lines = max(lines, min(needed, int(below // table.rowHeight(0))))
        self.working.keep_room_for(lines)
        self.working.show_sentence(sentence)
        table.setAccessibleDescription(self.working.text())

    def _sentence(self) -> Sentence:
        table = self.table
        if table.at is None or table.at == (HEADINGS, TITLES):
            return self._idle
        if table.at[0] == HEADINGS:
            return (table.columns[table.at[1]].help,)
        row_ = table.rows[table.at[0]]
        if table.at[1] == TITLES or row_.is_heading:
            return Strong(f"{row_.full_title}. "), row_.help
        score = row_.score(table.columns[table.at[1]])
        if score.reason:
            return Strong(f"{row_.full_title} is undefined. "), score.reason
        return Strong(row_.full_title), f" = {score.formula}"

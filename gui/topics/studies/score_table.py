"""The scores of the pinned and the present model, set by set. The better of each pair is bold."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from engine.base.sentence import UNDEFINED
from engine.data.points import Set
from engine.studies.comparison import ComparisonRow
from gui.style.painting import LEFT, line_height
from gui.style.set_colours import set_colour
from gui.style.theme import Size, Theme
from gui.widgets.table import HEADINGS, TITLES, TableCell, TableShape, TextTable

_MODELS = ("pinned", "now")
_HEADING_LINES = 2
_WIDEST_CELL = 110


class ComparisonTable(TextTable):
    """Short of room, it leaves out the last scores, and then the training set."""

    def __init__(self, theme: Theme) -> None:
        self.rows: Mapping[Set, Sequence[ComparisonRow]] = {}
        self._sets: list[Set] = []
        self._size: Size = "body"
        super().__init__(theme)
        self.setAccessibleName("Scores of both models")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_rows(self, rows: Mapping[Set, Sequence[ComparisonRow]]) -> None:
        self.rows = rows
        self.refresh()

    def wanted_height(self) -> int:
        count = len(self.rows.get(Set.TRAINING, ()))
        return round((count + _HEADING_LINES) * 1.35 * line_height(self.theme, "body"))

    def measure(self) -> TableShape:
        if not self.rows:
            return TableShape()
        theme, count = self.theme, len(self.rows[Set.TRAINING])
        tall = self.height() >= (count + _HEADING_LINES) * line_height(theme, "body")
        self._size = "body" if tall and self._sets_that_fit("body") == list(self.rows) else "small"
        self._sets, line = self._sets_that_fit(self._size), line_height(theme, self._size)
        count = min(count, max(int(self.height() // line) - _HEADING_LINES, 1))
        step = int(min(max(self.height() / (count + _HEADING_LINES), line), 1.35 * line))
        left, columns = self._label_width(self._size), 2 * len(self._sets)
        width = min((self.width() - left) / columns, theme.px(_WIDEST_CELL))
        return TableShape(count, [left, *[width] * columns], step, _HEADING_LINES * step)

    def headings(self) -> list[list[TableCell]]:
        theme, size = self.theme, self._size
        sets = [TableCell(s.label, set_colour(s, theme), size, True, span=2) for s in self._sets]
        models = [TableCell(name, theme.colours.muted, size) for name in _MODELS]
        return [[TableCell(), *sets], [TableCell(), *models * len(sets)]]

    def cells(self, index: int) -> list[TableCell]:
        colours, label = self.theme.colours, self.rows[Set.TRAINING][index].label
        cells = [TableCell(label, colours.muted, self._size, align=LEFT, rule=colours.well)]
        for row in (self.rows[which][index] for which in self._sets):
            for side, text in enumerate(_texts(row)):
                ink = colours.ink if row.winner in (side, None) else colours.muted
                cells.append(
                    TableCell(text, ink, self._size, row.winner == side, rule=colours.well)
                )
        return cells

    def tip(self, index: int, column: int) -> str:
        if index == HEADINGS:
            return ""
        if column == TITLES:
            return self.rows[Set.TRAINING][index].help
        row, side = self.rows[self._sets[column // 2]][index], column % 2
        working = (row.pinned, row.present)[side].working
        return f"{working}\nThe better of the two." if row.winner == side else working

    def paint_background(self, painter: QPainter) -> None:
        """Pointing highlights nothing here."""

    def _label_width(self, size: Size) -> float:
        metrics = self.theme.metrics(size)
        widths = (metrics.horizontalAdvance(row.label) for row in self.rows[Set.TRAINING])
        return max(widths) + self.theme.px(6)

    def _sets_that_fit(self, size: Size) -> list[Set]:
        metrics = self.theme.metrics(size, True)
        texts = {text for rows in self.rows.values() for row in rows for text in _texts(row)}
        cell = max(map(metrics.horizontalAdvance, (*_MODELS, *texts))) + self.theme.px(5)
        room = int((self.width() - self._label_width(size)) // (2 * cell))
        return list(self.rows)[-max(room, 1) :]


def _texts(row: ComparisonRow) -> list[str]:
    values = (row.pinned.value, row.present.value)
    return [UNDEFINED if value is None else row.write(value) for value in values]

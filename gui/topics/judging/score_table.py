"""A classifier's scores: a row for each score, and a column for each confusion matrix."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from gui.style.fitting import fitting
from gui.style.markers import draw_marker
from gui.style.painting import LEFT, RIGHT, line_height
from gui.style.theme import Size, Theme
from gui.topics.judging.score_rows import ScoreColumn, ScoreRow
from gui.widgets.table import TITLES, TableCell, TableShape, TextTable

_SHORTER = {
    "Balanced accuracy": "Balanced",
    "macro average": "macro",
    "weighted average": "weighted",
    "training": "train.",
    "validation": "valid.",
}


class ClassifierScoreTable(TextTable):
    def __init__(self, theme: Theme) -> None:
        self.rows: Sequence[ScoreRow] = ()
        self.columns: Sequence[ScoreColumn] = ()
        self._size: Size = "small"
        super().__init__(theme)
        self.setAccessibleName("Table of scores")

    def show_scores(self, rows: Sequence[ScoreRow], columns: Sequence[ScoreColumn]) -> None:
        self.rows, self.columns = rows, columns
        self.refresh()

    def measure(self) -> TableShape:
        theme, px, count = self.theme, self.theme.px, len(self.columns)
        self._size = "body" if self.width() >= px(max(440, 150 + 72 * count)) else "small"
        room, height = self.viewport().width(), line_height(theme, self._size) + px(1)
        least = theme.metrics(self._size, True).horizontalAdvance("100.0%") + px(6)
        width = int(min(max((room - px(125)) / max(count, 1), least), px(92)))
        return TableShape(len(self.rows), [room - count * width, *[width] * count], height, height)

    def headings(self) -> list[list[TableCell]]:
        theme, pad = self.theme, self.theme.px(4)
        first, corner = self.rows[self.verticalScrollBar().value()], ""
        if first.part is not None:  # its heading has scrolled away
            corner = next(each.title for each in self.rows if each.name == first.name)
        cells = [TableCell(corner, theme.colours.ink, self._size, True, LEFT, (pad, 0))]
        for column in self.columns:
            title = self._fitted(column.title, self.columnWidth(1) - pad, "small", True)
            cells.append(TableCell(title, column.colour, "small", True, RIGHT, (0, pad)))
        return [cells]

    def cells(self, index: int) -> list[TableCell]:
        row, colours, size, pad = self.rows[index], self.theme.colours, self._size, self.theme.px(4)
        ruled = row.is_heading or index == self.verticalScrollBar().value()
        rule = colours.line if ruled and (self.at is None or self.at[0] != index) else ""
        strong, indent = row.part is None, pad if row.part is None else self.theme.px(20)
        title = self._fitted(row.title, self.columnWidth(0) - indent, size, strong)
        colour = colours.muted if isinstance(row.part, str) else colours.ink
        cells = [TableCell(title, colour, size, strong, LEFT, (indent, 0), rule=rule)]
        for place, column in enumerate(self.columns):
            text, strong = "" if row.is_heading else row.text(column), self.at == (index, place)
            cells.append(TableCell(text, column.colour, size, strong, RIGHT, (0, pad), rule=rule))
        return cells

    def paint_background(self, painter: QPainter) -> None:
        super().paint_background(painter)
        for index in self.visible_rows:
            if isinstance(label := self.rows[index].part, int):
                at = QPointF(self.theme.px(10), self.box(index, TITLES).center().y())
                draw_marker(painter, at, self.theme.px(4), label, self.theme)

    def _fitted(self, text: str, width: float, size: Size, strong: bool) -> str:
        return fitting((text, _SHORTER.get(text, text)), width, self.theme, size, strong)

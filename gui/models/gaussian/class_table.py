"""A table of numbers whose lines belong to classes."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from gui.style.markers import draw_marker
from gui.style.painting import LEFT, RIGHT, text_width
from gui.style.theme import Theme
from gui.widgets.number_table import Line, NumberTable
from gui.widgets.table import TITLES, TableCell, TableShape

_MARKER, _GAP, _ROW = 15, 7, 24


class ClassTable(NumberTable):
    """Each class has equally many lines, the first with its marker and name.

    The numbers get the room that they need, and the names what is left.
    """

    def __init__(self, theme: Theme, name: str, helps: Sequence[str]) -> None:
        self._each, self._strong, self._helps = 1, -1, helps
        super().__init__(theme, name)

    def show_classes(
        self, heading: Line, classes: Sequence[Sequence[Line]], strong: int = -1
    ) -> None:
        """The lines of the class `strong` stand out, and are scrolled into sight."""
        self._each, self._strong = len(classes[0]), strong
        self.show_lines(heading, [line for lines in classes for line in lines])
        self.setMaximumHeight(self.theme.px(_ROW) * (len(self.lines) + 1))
        if strong >= 0:
            self.scroll_to(strong * self._each)

    def measure(self) -> TableShape:
        shape, px, font = super().measure(), self.theme.px, self.theme.font("small", True)
        if not shape.rows:
            return shape
        titles = [
            text_width(self.theme.font("small"), cell.text) / cell.span
            for cell in self.headings()[0]
            for _ in range(cell.span)
        ]
        names, *columns = (
            max(title, *(text_width(font, text) for text in texts)) + px(_GAP)
            for title, *texts in zip(titles, *self.lines, strict=True)
        )
        room = self.viewport().width() - 1 - px(_MARKER)
        left = room - sum(columns)
        names = min(names, left) if left >= min(names, px(36)) else 0
        spare = min((room - names - sum(columns)) / len(columns), px(50))
        widths = [px(_MARKER) + names, *(width + spare for width in columns)]
        return shape._replace(widths=widths)

    def headings(self) -> list[list[TableCell]]:
        """The last heading spans the columns that have none."""
        *others, last = super().headings()[0]
        return [[*others, last._replace(span=len(self.lines[0]) - len(others))]]

    def cells(self, row: int) -> list[TableCell]:
        colours, (name, *numbers) = self.theme.colours, self.lines[row]
        label, place = divmod(row, self._each)
        rule = colours.line if self._each > 1 and label and not place else ""
        cell = TableCell("", colours.ink, "small", label == self._strong, RIGHT, rule=rule)
        marker = self.theme.px(_MARKER)
        name = name if self.columnWidth(0) > marker else ""
        title = cell._replace(text=name, align=LEFT, margins=(marker, 0))
        return [title, *(cell._replace(text=text) for text in numbers)]

    def tip(self, row: int, column: int) -> str:
        if column == TITLES:
            return self.lines[row - row % self._each][0] if row >= 0 else ""
        return self._helps[min(column, len(self._helps) - 1)]

    def paint_background(self, painter: QPainter) -> None:
        super().paint_background(painter)
        px = self.theme.px
        for row in self.visible_rows:
            if row % self._each == 0:
                at = QPointF(px(6), self.box(row, TITLES).center().y())
                draw_marker(painter, at, px(4.4), row // self._each, self.theme)

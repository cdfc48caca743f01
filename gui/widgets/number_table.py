"""A table of numbers with named lines."""

from collections.abc import Sequence

from PySide6.QtGui import QPainter

from gui.style.painting import RIGHT, line_height, text_width
from gui.style.theme import Theme
from gui.widgets.table import TableCell, TableShape, TextTable

Line = Sequence[str]


class NumberTable(TextTable):
    """The first column names the lines; the last is the result, and stands out if `result`."""

    def __init__(self, theme: Theme, name: str = "Table of terms", result: bool = True) -> None:
        self._result = result
        self.heading: Line = ()
        self.lines: Sequence[Line] = ()
        super().__init__(theme)
        self.setAccessibleName(name)

    def show_lines(self, heading: Line, lines: Sequence[Line]) -> None:
        self.heading, self.lines = heading, lines
        self.refresh()

    def measure(self) -> TableShape:
        if not self.lines:
            return TableShape()
        px, font, count = self.theme.px, self.theme.font("small"), len(self.heading) - 1
        names = max(text_width(font, line[0]) for line in (self.heading, *self.lines)) + 2
        names = min(names, self.viewport().width() * 0.45)
        width = min((self.viewport().width() - names - 1) / count, px(130))
        line = line_height(self.theme, "small")
        height = min(max((self.height() - line - px(3)) // len(self.lines), line + 1), px(24))
        return TableShape(len(self.lines), [names, *[width] * count], height, line + px(3))

    def headings(self) -> list[list[TableCell]]:
        colours = self.theme.colours
        return [[TableCell(t, colours.muted, align=RIGHT, rule=colours.line) for t in self.heading]]

    def cells(self, row: int) -> list[TableCell]:
        ink, last = self.theme.colours.ink, len(self.heading) - 1 if self._result else None
        return [TableCell(t, ink, "small", i == last, RIGHT) for i, t in enumerate(self.lines[row])]

    def paint_background(self, painter: QPainter) -> None:
        if self.hasFocus():
            super().paint_background(painter)

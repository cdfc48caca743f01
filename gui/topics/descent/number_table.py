"""A table of numbers with a line for each term. Its heading stays while its lines scroll."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from gui.controls.basics import column
from gui.look.painting import RIGHT, draw_text, line_height
from gui.look.theme import Theme

Line = Sequence[str]


class NumberTable(QWidget):
    """The first column names the lines; the last is the result, and stands out."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.heading: Line = ()
        self.lines: Sequence[Line] = ()
        self._head, self._body = _Lines(self, True), _Lines(self, False)
        self._head.setFixedHeight(round(line_height(theme, "small")) + theme.px(3))
        self._names = 0.0
        scroller = QScrollArea(widgetResizable=True)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        scroller.setMinimumSize(1, 1)
        scroller.setWidget(self._body)
        self.setLayout(column(self._head, scroller, spacing=0))

    def show_lines(self, heading: Line, lines: Sequence[Line]) -> None:
        if [line[0] for line in lines] != [line[0] for line in self.lines]:
            metrics = self.theme.metrics("small")
            self._names = max(metrics.horizontalAdvance(line[0]) for line in (heading, *lines)) + 1
            self._body.setMinimumHeight(round(len(lines) * (line_height(self.theme, "small") + 1)))
        self.heading, self.lines = heading, lines
        self._head.update()
        self._body.update()

    def paint_line(self, painter: QPainter, line: Line, box: QRectF, head: bool) -> None:
        theme, colours = self.theme, self.theme.colours
        width = min((self._body.width() - self._names - 2) / (len(line) - 1), theme.px(130))
        for index, text in enumerate(line):
            right, room = self._names + index * width, width if index else self._names
            last = index == len(line) - 1 and not head
            colour = colours.ink if not head else colours.muted
            cell = QRectF(right - room, box.top(), room, box.height())
            draw_text(painter, cell, text, theme.font("small", last), colour, RIGHT)
        if head:
            painter.fillRect(QRectF(0, box.bottom() - 1, right, 1), colours.line)


class _Lines(QWidget):
    def __init__(self, table: NumberTable, head: bool) -> None:
        super().__init__()
        self._table, self._head = table, head

    def paintEvent(self, event: QPaintEvent) -> None:
        table = self._table
        if not table.lines:
            return
        lines = [table.heading] if self._head else table.lines
        pitch = min(self.height() / len(lines), table.theme.px(24))
        with QPainter(self) as painter:
            for index, line in enumerate(lines):
                box = QRectF(0, index * pitch, self.width(), pitch)
                if box.intersects(QRectF(event.rect())):
                    table.paint_line(painter, line, box, self._head)

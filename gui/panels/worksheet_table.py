"""The table of a `Worksheet`. Its totals stay in sight while the points scroll."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, Qt

from engine.base.arrays import Ints
from engine.base.sentence import decimals, number
from engine.base.worksheet import Column, Worksheet
from gui.style.markers import draw_marker
from gui.style.painting import LEFT, RIGHT, line_height, text_width
from gui.style.theme import Size, Theme
from gui.widgets.table import HEADINGS, TITLES, TableCell, TableShape, TextTable

_MOST_IN_A_FIGURE = 12  # points; a figure grows until nothing scrolls
_FEWEST_SCROLLING = 2
_TALLEST_ROW = 28
_FORMATS: Sequence[tuple[Size, int]] = (("body", 3), ("small", 3), ("small", 2))  # with decimals


class WorksheetTable(TextTable):
    """A line is a row of the sheet, or after those one of its totals."""

    row_clicked = Signal(int)

    def __init__(self, theme: Theme, name: str) -> None:
        self.sheet: Worksheet | None = None
        self._labels: Ints | None = None
        self._size, self._places = _FORMATS[-1]
        self.lit: int | None = None
        super().__init__(theme)
        self.setAccessibleName(name)

    def show_sheet(self, sheet: Worksheet | None, labels: Ints | None) -> None:
        """`labels` are the classes of the training points."""
        moved = sheet is not None and sheet.cut != (self.sheet and self.sheet.cut)
        self.sheet, self._labels = sheet, labels
        tallest = (self._lines + 2) * self.theme.px(_TALLEST_ROW) if sheet else 0
        self.setMaximumHeight(min(tallest, 100_000))
        self.refresh()
        if moved and self.at is None:
            self._centre_cut()
        self.horizontalHeader().viewport().update()
        self.viewport().update()

    def fits(self, sheet: Worksheet, places: int) -> bool:
        room = self.width() - self.verticalScrollBar().sizeHint().width()
        return sum(self._widths(sheet, "small", places)) <= room

    def light(self, row: int | None) -> None:
        """Mark a row of the sheet, and bring it into sight."""
        self.lit = row
        if row is not None and self.at is None and row not in map(self.line, self.visible_rows):
            self.verticalScrollBar().setValue(row - 1)
        self.viewport().update()

    @property
    def pointed_row(self) -> int | None:
        """The row of the sheet under the pointer, unless that is a heading or a total."""
        if self.at is None or self.at[0] == HEADINGS:
            return None
        return line if (line := self.line(self.at[0])) < self._listed else None

    def line(self, row: int) -> int:
        """The line that a row of the view shows."""
        assert self.sheet is not None
        bar, totals = self.verticalScrollBar(), len(self.sheet.totals)
        page = self.viewport().height() // max(self.verticalHeader().defaultSectionSize(), 1)
        pinned = page >= totals + _FEWEST_SCROLLING and row >= bar.value() + page - totals
        return row + self._lines - bar.value() - page if pinned and bar.maximum() else row

    def measure(self) -> TableShape:
        if (sheet := self.sheet) is None:
            return TableShape()
        room, theme = self.viewport().width(), self.theme
        for self._size, self._places in _FORMATS:
            widths = self._widths(sheet, self._size, self._places)
            line = line_height(theme, self._size)
            tall_enough = self._size == "small" or (self._lines + 2) * line <= self.height()
            if sum(widths) <= room and tall_enough:
                break
        spare = min((room - sum(widths)) / len(sheet.columns), theme.px(70))
        lines = max(len(each.heading) for each in sheet.columns)
        top = lines * line_height(theme, "small") + theme.px(2)
        height = min(
            max((self.height() - top) // self._lines, math.ceil(line)), theme.px(_TALLEST_ROW)
        )
        return TableShape(self._lines, [widths[0], *(w + spare for w in widths[1:])], height, top)

    def headings(self) -> list[list[TableCell]]:
        assert self.sheet is not None
        colours, columns = self.theme.colours, self.sheet.columns
        count = max(len(each.heading) for each in columns)
        texts = [("",) * (count - len(each.heading)) + each.heading for each in columns]
        return [
            [TableCell(t, colours.muted, align=RIGHT, rule=colours.line) for t in ("", *line)]
            for line in zip(*texts, strict=True)
        ]

    def cells(self, row: int) -> list[TableCell]:
        return self._cells_of(self.line(row))

    def texts(self, row: int) -> list[str]:
        return [cell.text for cell in self._cells_of(row)]

    def _cells_of(self, line: int) -> list[TableCell]:
        assert self.sheet is not None
        sheet, colours = self.sheet, self.theme.colours
        total = line - (self._lines - len(sheet.totals))
        rule = colours.ink if total == 0 else colours.focus if line == sheet.cut else ""
        if total >= 0:
            title = sheet.totals[total]
            values = [each.totals.get(title, math.nan) for each in sheet.columns]
        elif line < self._listed:
            title, values = str(sheet.points[line] + 1), [c.values[line] for c in sheet.columns]
        else:
            title, values = f"{len(sheet.points) - line:,} more", [math.nan] * len(sheet.columns)
        strong = total >= 0 and (total == len(sheet.totals) - 1 or sheet.cut is not None)
        indent = self.theme.px(15) if line < self._listed and self._labels is not None else 2
        cells = [TableCell(title, colours.muted, self._size, False, LEFT, (indent, 0), rule=rule)]
        for column, value in zip(sheet.columns, values, strict=True):
            text = _written(value, column, self._places)
            cells.append(TableCell(text, colours.ink, self._size, strong, RIGHT, rule=rule))
        return cells

    def paint_cell(self, painter: QPainter, box: QRectF, cell: TableCell) -> None:
        """The title of a total runs on into the blank cells beside it."""
        if cell.align == LEFT:
            box.setWidth(self.viewport().width())
        super().paint_cell(painter, box, cell)

    def paint_background(self, painter: QPainter) -> None:
        super().paint_background(painter)
        theme = self.theme
        for row in self.visible_rows if self.sheet else ():
            line, box = self.line(row), self.box(row, TITLES)
            if line == self.lit:
                box.setWidth(self.horizontalHeader().length())
                painter.fillRect(box, QColor(theme.tint(theme.colours.focus, 0.8)))
            if self.sheet and self._labels is not None and line < self._listed:
                at = QPointF(theme.px(7), box.center().y())
                label = self._labels[self.sheet.points[line]]
                draw_marker(painter, at, theme.px(4), int(label), theme)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._centre_cut()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._click()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._click()
        else:
            super().keyPressEvent(event)

    def _centre_cut(self) -> None:
        if self.sheet is not None and self.sheet.cut is not None:
            bar = self.verticalScrollBar()
            bar.setValue(self.sheet.cut - (bar.pageStep() - len(self.sheet.totals)) // 2)

    def _click(self) -> None:
        if (row := self.pointed_row) is not None:
            self.row_clicked.emit(row)

    @property
    def _listed(self) -> int:
        count = len(self.sheet.points) if self.sheet else 0
        return (
            count if self.theme.interactive or count <= 2 * _MOST_IN_A_FIGURE else _MOST_IN_A_FIGURE
        )

    @property
    def _lines(self) -> int:
        assert self.sheet is not None
        return self._listed + (self._listed < len(self.sheet.points)) + len(self.sheet.totals)

    def _widths(self, sheet: Worksheet, size: Size, places: int) -> list[float]:
        """The least, of the titles and then of each column."""
        theme = self.theme
        plain, strong, gap = theme.font(size), theme.font(size, True), theme.px(5)
        marker = theme.px(15) if self._labels is not None else 2
        widths = [marker + text_width(plain, str(sheet.points.max() + 1))]
        for column in sheet.columns:
            texts = [_written(each, column, places) for each in _widest(column)]
            needs = [text_width(plain, text) for text in texts]
            heading = max(text_width(theme.font("small"), text) for text in column.heading)
            needs.append(
                min(heading, self.width() / (len(sheet.columns) + 1)) if column.given else heading
            )
            totals = (_written(each, column, places) for each in column.totals.values())
            widths.append(max(*needs, *(text_width(strong, each) for each in totals)) + gap)
        blank = next(index for index, each in enumerate(sheet.columns) if each.totals)
        longest = max(text_width(plain, title) for title in sheet.totals) + 2
        widths[0] = max(widths[0], longest - sum(widths[1 : blank + 1]))
        return widths


def _widest(column: Column) -> list[float]:
    """Values that stand for the column. A worked one keeps its width as its signs change."""
    typical = -column.size / 3 if column.tiny else 10.0 if column.given else -0.5
    return [typical, *column.ends]


def _written(value: float, column: Column, places: int) -> str:
    if math.isnan(value):
        return ""
    if abs(value) >= 1e5:
        return number(value, 2)
    if column.exact_places is not None:
        places = column.exact_places
    elif column.tiny and abs(value) < 0.01:
        return number(value, 2) if abs(value) > column.size / 1000 else "0"
    return decimals(round(float(value), places), places)

"""The table view that the panels share: rows of styled text under fixed headings."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QSizePolicy,
    QStyleOptionViewItem,
    QTableView,
)

from engine.base.sentence import counted
from gui.style.painting import CENTRE, draw_text, tooltip
from gui.style.theme import Size, Theme
from gui.widgets.arrows import ARROWS

HEADINGS = -1  # the row of the columns' titles
TITLES = -1  # the column of the rows' titles, which is column 0 of Qt's model

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole


class TableCell(NamedTuple):
    text: str = ""
    colour: str = ""
    size: Size = "small"
    strong: bool = False
    align: Qt.AlignmentFlag = CENTRE
    margins: tuple[int, int] = (0, 0)  # left and right
    span: int = 1  # the number of columns under a heading
    rule: str = ""  # the colour of a line above a cell, or below a heading


class TableShape(NamedTuple):
    rows: int = 0
    widths: Sequence[float] = ()  # that of the titles first
    row_height: float = 1
    heading_height: float = 0  # of all lines of headings together


class TextTable(QTableView):
    """A subclass implements `measure`, `headings` and `cells`, and calls `refresh` on new data.

    Only the visible rows are asked for. `at` is the (row, column) that is pointed at, with the
    mouse or the arrow keys.
    """

    pointed = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.at: tuple[int, int] | None = None
        self._model, self._header = _TableModel(self), _TableHeader(self)
        self.setHorizontalHeader(self._header)
        self.setModel(self._model)
        self.setItemDelegate(_CellDelegate(self))
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.setShowGrid(False)
        self.setFrameShape(self.Shape.NoFrame)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerItem)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.viewport().setAutoFillBackground(False)

    def measure(self) -> TableShape:
        raise NotImplementedError

    def headings(self) -> list[list[TableCell]]:
        """One or more lines, each starting with the cell above the titles."""
        raise NotImplementedError

    def cells(self, row: int) -> list[TableCell]:
        """The row's title, and then a cell for each column."""
        raise NotImplementedError

    def texts(self, row: int) -> list[str]:
        """A row as a screen reader gets it, in or out of sight."""
        return [cell.text for cell in self.cells(row)]

    def in_words(self) -> str:
        """Its size, and its first row or the one that is pointed at."""
        if not (rows := self._model.shape.rows):
            return ""
        pointed = self.at is not None and self.at[0] != HEADINGS
        row = self.at[0] if self.at and pointed else 0
        texts = [cell.text for cell in self.cells(row)] if pointed else self.texts(row)
        cells = [f"{self.heading_of(i)} {text}".strip() for i, text in enumerate(texts) if text]
        lines = [f"{self.accessibleName()}, {counted(rows, 'row')}", ", ".join(cells)]
        if self.at and pointed:
            column = self.at[1] - TITLES
            lines.append(f"{texts[0]}, {self.heading_of(column)}: {texts[column] or 'blank'}")
        return "\n".join(lines)

    def heading_of(self, section: int) -> str:
        """All the lines above a column of Qt's model."""
        lines = ([c.text for c in line for _ in range(c.span)] for line in self._model.headings)
        return " ".join(text for line in lines for text in line[section : section + 1] if text)

    def tip(self, row: int, column: int) -> str:
        return ""

    def paint_cell(self, painter: QPainter, box: QRectF, cell: TableCell) -> None:
        font, (left, right) = self.theme.font(cell.size, cell.strong), cell.margins
        draw_text(
            painter, box.adjusted(left, 0, -right, 0), cell.text, font, cell.colour, cell.align
        )

    def paint_background(self, painter: QPainter) -> None:
        """Highlight the row that is pointed at."""
        if self.at is not None and self.at[0] != HEADINGS:
            box = self.box(self.at[0], TITLES)
            box.setWidth(self._header.length())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(self.theme.colours.well))
            painter.drawRoundedRect(box, self.theme.px(4), self.theme.px(4))

    @property
    def visible_rows(self) -> Iterable[int]:
        return self._model.visible_rows

    def refresh(self) -> None:
        shape = self.measure()
        if shape != self._model.shape:
            self._reshape(shape)
        self._reload()

    def box(self, row: int, column: int) -> QRectF:
        """A cell's place in the viewport, as it is scrolled now."""
        return QRectF(self.visualRect(self._model.index(row, column - TITLES)))

    def point(self, at: tuple[int, int] | None) -> None:
        if at != self.at:
            self.at = at
            self._reload()
            self.viewport().update()
            self.pointed.emit()

    def scroll_to(self, row: int) -> None:
        self.scrollTo(self._model.index(row, 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_background(painter)
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.refresh()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.point(None)
        self._reload()
        self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        shown = index.row() in self._model.visible_rows
        self.point((index.row(), index.column() + TITLES) if shown else None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            self._move(*ARROWS[Qt.Key(event.key())] if self.at else (0, 0))
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if self.at is None:  # the release of the Tab that moved the focus here
            self._move(0, 0)
        event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self.point(None)

    focusOutEvent = hideEvent = leaveEvent

    def _move(self, down: int, across: int) -> None:
        shape = self._model.shape
        if shape.rows:
            row, column = self.at or (self.verticalScrollBar().value(), 0)
            row = (row + down) % shape.rows
            self.scroll_to(row)
            self.point((row, (column + across) % (len(shape.widths) - 1)))

    def _reshape(self, shape: TableShape) -> None:
        model, earlier = self._model, self._model.shape
        if (shape.rows, len(shape.widths)) != (earlier.rows, len(earlier.widths)):
            model.beginResetModel()
            model.shape, model.visible_rows, model.headings = shape, {}, []
            model.endResetModel()
            self.point(None)
        model.shape = shape
        for column, width in enumerate(shape.widths):
            self.setColumnWidth(column, int(width))
        self.verticalHeader().setDefaultSectionSize(int(shape.row_height))
        self._header.setFixedHeight(int(shape.heading_height))
        self.doItemsLayout()

    def _reload(self) -> None:
        """Ask for the visible cells, and repaint those that changed."""
        model, first = self._model, self.verticalScrollBar().value()
        if not model.shape.rows:
            return
        page = max(self.viewport().height() // int(model.shape.row_height), 1)
        earlier, rows = model.visible_rows, range(first, min(first + page, model.shape.rows))
        model.visible_rows = now = {row: self.cells(row) for row in rows}
        if changed := [row for row in rows if now[row] != earlier.get(row)]:
            same_titles = all(row in earlier and now[row][0] == earlier[row][0] for row in changed)
            last = model.index(changed[-1], len(model.shape.widths) - 1)
            model.dataChanged.emit(model.index(changed[0], 1 if same_titles else 0), last)
        if (headings := self.headings()) != model.headings:
            model.headings = headings
            self._header.viewport().update()


class _TableModel(QAbstractTableModel):
    def __init__(self, table: TextTable) -> None:
        super().__init__(table)
        self._table, self.shape = table, TableShape()
        self.visible_rows: dict[int, list[TableCell]] = {}
        self.headings: list[list[TableCell]] = []

    def rowCount(self, parent: _Index | None = None) -> int:
        return self.shape.rows

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self.shape.widths)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.DisplayRole:
            return self._table.texts(index.row())[index.column()]
        if role == _Role.ToolTipRole:
            return tooltip(self._table.tip(index.row(), index.column() + TITLES))
        return None

    def headerData(self, section: int, way: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if way == Qt.Orientation.Horizontal and role == _Role.DisplayRole:
            return self._table.heading_of(section)
        if way == Qt.Orientation.Horizontal and role == _Role.ToolTipRole:
            return tooltip(self._table.tip(HEADINGS, section + TITLES)) or None
        return None


class _CellDelegate(QAbstractItemDelegate):
    def __init__(self, table: TextTable) -> None:
        super().__init__(table)
        self._table, self._model = table, table._model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        """A row that is only partly visible is left out."""
        if cells := self._model.visible_rows.get(index.row()):
            cell, box = cells[index.column()], QRectF(option.rect)
            if cell.rule:
                painter.fillRect(QRectF(box.left(), box.top(), box.width(), 1), cell.rule)
            self._table.paint_cell(painter, box, cell)

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize()


class _TableHeader(QHeaderView):
    """Unlike Qt's, it has several lines, and a heading can span columns."""

    def __init__(self, table: TextTable) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self._table = table
        self.setMinimumSectionSize(1)
        self.setSectionResizeMode(self.ResizeMode.Fixed)
        self.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        table, lines = self._table, self._table._model.headings
        with QPainter(self.viewport()) as painter:
            for line, cells in enumerate(lines):
                column, height = 0, self.height() / len(lines)
                for cell in cells:
                    width = sum(map(self.sectionSize, range(column, column + cell.span)))
                    box = QRectF(self.sectionPosition(column), line * height, width, height)
                    TextTable.paint_cell(table, painter, box, cell)
                    if cell.rule:
                        rule = QRectF(box.left(), self.height() - 1, width, 1)
                        painter.fillRect(
                            rule.adjusted(cell.margins[0], 0, -cell.margins[1], 0), cell.rule
                        )
                    column += cell.span

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        section = self.logicalIndexAt(event.position().toPoint())
        self._table.point((HEADINGS, section + TITLES) if section >= 0 else None)

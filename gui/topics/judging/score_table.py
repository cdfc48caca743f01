"""The table of scores, which scrolls under its headings. Only the rows in sight are worked out."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QSizePolicy

from gui.controls.arrows import ARROWS
from gui.look.fitting import fitting
from gui.look.markers import draw_marker
from gui.look.painting import RIGHT, draw_text, line_height
from gui.look.theme import Size, Theme
from gui.topics.judging.score_rows import Column, Row

HEADINGS = -1  # the row of the columns' titles
TITLES = -1  # the column of the rows' titles
_SHORTER = {
    "Balanced accuracy": "Balanced",
    "macro average": "macro",
    "weighted average": "weighted",
    "training": "train.",
    "validation": "valid.",
}


class ScoreTable(QAbstractScrollArea):
    """`at` is the (row, column) that is pointed at, with the mouse or the arrow keys."""

    pointed = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.rows: Sequence[Row] = ()
        self.columns: Sequence[Column] = ()
        self.at: tuple[int, int] | None = None
        self._size: Size = "small"
        self._row_height = self._column_width = 1.0
        self._texts: dict[int, list[str]] = {}
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Table of scores")
        self.viewport().setMouseTracking(True)
        self.viewport().setAutoFillBackground(False)

    def show_scores(self, rows: Sequence[Row], columns: Sequence[Column]) -> None:
        reshaped = (len(rows), len(columns)) != (len(self.rows), len(self.columns))
        earlier = self.rows, [each.title for each in self.columns], self._texts
        self.rows, self.columns = rows, columns
        if reshaped:
            self._point(None)
            self._lay_out()
        self._work_out()
        if earlier != (rows, [each.title for each in columns], self._texts):
            self.viewport().update()

    def box(self, row: int, column: int) -> QRectF:
        """In the viewport, as it is scrolled now."""
        height, width = self._row_height, self._column_width
        top = 0 if row == HEADINGS else (row - self.verticalScrollBar().value() + 1) * height
        titles = self.viewport().width() - width * len(self.columns)
        if column == TITLES:
            return QRectF(0, top, titles, height)
        return QRectF(titles + column * width, top, width, height)

    def scroll_to(self, row: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(min(max(bar.value(), row - bar.pageStep() + 1), row))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._theme
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, column in enumerate(self.columns):
                box = self.box(HEADINGS, index).adjusted(0, 0, -theme.px(4), 0)
                title = self._fitted(column.title, box, "small", True)
                draw_text(painter, box, title, theme.font("small", True), column.colour, RIGHT)
            for row in self._rows_in_sight:
                self._paint_row(painter, row)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()
        self._work_out()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._point(None)
        self._work_out()
        self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, columns = event.position(), range(TITLES, len(self.columns))
        places = ((row, column) for row in (HEADINGS, *self._rows_in_sight) for column in columns)
        self._point(next((place for place in places if self.box(*place).contains(at)), None))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ARROWS or not self.rows:
            event.ignore()
            return
        self._move(*ARROWS[Qt.Key(event.key())] if self.at else (0, 0))

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if self.at is None and self.rows:  # of the Tab that came here
            self._move(0, 0)

    def _move(self, down: int, across: int) -> None:
        row, column = self.at or (self.verticalScrollBar().value(), 0)
        row = (row + down) % len(self.rows)
        self.scroll_to(row)
        self._point((row, (column + across) % len(self.columns)))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut, QEvent.Type.Hide):
            self._point(None)
        return super().event(event)

    @property
    def _rows_in_sight(self) -> range:
        bar = self.verticalScrollBar()
        return range(bar.value(), min(bar.value() + bar.pageStep(), len(self.rows)))

    def _work_out(self) -> None:
        rows = {index: self.rows[index] for index in self._rows_in_sight}
        self._texts = {
            index: [] if row.is_heading else [row.text(column) for column in self.columns]
            for index, row in rows.items()
        }

    def _lay_out(self) -> None:
        theme, px, count = self._theme, self._theme.px, max(len(self.columns), 1)
        self._size = "body" if self.width() >= px(max(440, 150 + 72 * count)) else "small"
        self._row_height = line_height(theme, self._size) + px(1)
        least = theme.metrics(self._size, True).horizontalAdvance("100.0%") + px(6)
        self._column_width = min(max((self.viewport().width() - px(125)) / count, least), px(92))
        page = max(int(self.viewport().height() // self._row_height) - 1, 1)
        self.verticalScrollBar().setPageStep(page)
        self.verticalScrollBar().setRange(0, max(len(self.rows) - page, 0))

    def _point(self, at: tuple[int, int] | None) -> None:
        if at != self.at:
            self.at = at
            self.viewport().update()
            self.pointed.emit()

    def _fitted(self, text: str, box: QRectF, size: Size, strong: bool) -> str:
        return fitting((text, _SHORTER.get(text, text)), box.width(), self._theme, size, strong)

    def _paint_row(self, painter: QPainter, index: int) -> None:
        theme, colours, row, size = self._theme, self._theme.colours, self.rows[index], self._size
        box, pad = self.box(index, TITLES), theme.px(4)
        whole = QRectF(0, box.top(), self.viewport().width(), box.height())
        if self.at is not None and self.at[0] == index:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.well))
            painter.drawRoundedRect(whole, pad, pad)
        elif row.is_heading or index == self._rows_in_sight[0]:
            painter.fillRect(QRectF(0, whole.top(), whole.width(), 1), QColor(colours.line))
        if isinstance(row.part, int):
            at = QPointF(theme.px(10), box.center().y())
            draw_marker(painter, at, theme.px(4), row.part, theme)
        box.setLeft(pad if row.part is None else theme.px(20))
        title = self._fitted(row.title, box, size, row.part is None)
        colour = colours.muted if isinstance(row.part, str) else colours.ink
        draw_text(painter, box, title, theme.font(size, row.part is None), colour)
        if index == self._rows_in_sight[0] and row.part is not None:
            # Its heading has scrolled away.
            heading = next(each for each in self.rows if each.name == row.name)
            corner = self.box(HEADINGS, TITLES).adjusted(pad, 0, 0, 0)
            draw_text(painter, corner, heading.title, theme.font(size, True), colours.ink)
        for place, (text, column) in enumerate(zip(self._texts[index], self.columns, strict=False)):
            font = theme.font(size, self.at == (index, place))
            box = self.box(index, place).adjusted(0, 0, -pad, 0)
            draw_text(painter, box, text, font, column.colour, RIGHT)

"""A table of regression scores: a row for each score, and two columns for each set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.data.points import Set
from engine.scoring.score import REGRESSION_SCORES, Score
from engine.sentence import UNDEFINED, decimals, number
from gui.controls.arrows import ARROWS
from gui.look.painting import CENTRE, draw_text, line_height, tooltip
from gui.look.set_colours import set_colour
from gui.look.theme import Size, Theme

_NAMES = tuple(REGRESSION_SCORES)
_TALLEST_ROW = 170
_BARS_FROM = 70  # the height of a row


@dataclass(frozen=True, eq=False)
class Column:
    """The scores of the model on one set, or those of always answering the mean."""

    which: Set
    of_mean: bool
    scores: Mapping[str, Score]

    def text(self, name: str) -> str:
        value = self.scores[name].value
        if value is None:
            return UNDEFINED
        if name == "r2" and abs(value) < 10:
            return decimals(round(value, 3))
        return decimals(value) if 0.01 <= abs(value) < 10 else number(value, 3)


class ScoreTable(QWidget):
    """When it is narrow, the mean's columns give way, the training set's first."""

    pointed_changed = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._offered: Sequence[Column] = ()
        self.columns: list[Column] = []
        self.warning = ""  # about the test set
        self._edges: list[float] = []
        self._size: Size = "body"
        self._cell: tuple[int, int] | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAccessibleName("Scores")

    @property
    def pointed(self) -> tuple[Column, str] | None:
        """A column and the name of a score."""
        if self._cell is None or self._cell[0] >= len(self.columns):
            return None
        return self.columns[self._cell[0]], _NAMES[self._cell[1]]

    def show_columns(self, columns: Sequence[Column], warning: str) -> None:
        self._offered, self.warning = columns, warning
        self._lay_out()
        self.update()

    def box(self, column: int, row: int) -> QRectF:
        top = self._heading_height()
        height = min((self.height() - top) / len(_NAMES), self._theme.px(_TALLEST_ROW))
        left, right = self._edges[column : column + 2]
        return QRectF(left, top + row * height, right - left, height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        cells = [(c, r) for c in range(len(self.columns)) for r in range(len(_NAMES))]
        self._point(next((cell for cell in cells if self.box(*cell).contains(at)), None))
        self.setToolTip(tooltip(self._help(at)))

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._point((0, 0))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ARROWS or not self.columns:
            event.ignore()
            return
        (column, row), (down, across) = self._cell or (0, 0), ARROWS[Qt.Key(event.key())]
        self._point(((column + across) % len(self.columns), (row + down) % len(_NAMES)))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.columns:
            return
        theme = self._theme
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_headings(painter)
            for row, kind in enumerate(REGRESSION_SCORES.values()):
                box = self._number_box(0, row)
                name = QRectF(0, box.top(), box.left(), box.height())
                draw_text(painter, name, kind.label, theme.font(), theme.colours.muted)
                for column in range(len(self.columns)):
                    self._paint_cell(painter, column, row)

    def _point(self, cell: tuple[int, int] | None) -> None:
        if cell != self._cell:
            self._cell = cell
            self.pointed_changed.emit()
            self.update()

    def _help(self, at: QPointF) -> str:
        if (pointed := self.pointed) is not None:
            return pointed[0].scores[pointed[1]].reason or REGRESSION_SCORES[pointed[1]].help
        for row, kind in enumerate(REGRESSION_SCORES.values()):
            if self.columns and 0 <= at.y() - self.box(0, row).top() < self.box(0, row).height():
                return kind.help
        usual = "A model is of use only if it beats always answering the mean of the training set."
        return f"{self.warning}\n{usual}".strip()

    def _heading_height(self) -> float:
        return 2 * line_height(self._theme, "small") + self._theme.px(3)

    def _title(self, which: Set) -> str:
        return "test, spoiled" if which == Set.TEST and self.warning else which.label

    def _lay_out(self) -> None:
        theme = self._theme
        left = theme.metrics().horizontalAdvance("MAE") + theme.px(6)
        room, self.columns = self.width() - left, list(self._offered)
        roomy = self.height() > theme.px(190) and sum(self._widths("large")) <= room
        self._size = "large" if roomy else "body"
        widths = self._widths(self._size)
        for column in [each for each in self.columns if each.of_mean]:
            if sum(widths) > room:
                self.columns.remove(column)
                widths = self._widths(self._size)
        if sum(widths) > room:
            self._size, widths = "small", self._widths("small")
        spare = (room - sum(widths)) / max(len(widths), 1)
        # Equal columns, where they fit, stand still while the numbers change.
        even = room / max(len(widths), 1)
        widths = [even if max(widths) <= even else width + spare for width in widths]
        self._edges = [left + sum(widths[:count]) for count in range(len(widths) + 1)]

    def _widths(self, size: Size) -> list[float]:
        theme, widths = self._theme, []
        for column in self.columns:
            metrics = theme.metrics(_size_of(column, size), not column.of_mean)
            widest = max(metrics.horizontalAdvance(column.text(name)) for name in _NAMES)
            sharing = sum(each.which == column.which for each in self.columns)
            title = theme.metrics("small", True).horizontalAdvance(self._title(column.which))
            least = max(title / sharing, theme.metrics("small").horizontalAdvance("model"))
            widths.append(max(widest, least) + theme.px(6))
        return widths

    def _colour(self, column: Column) -> str:
        theme = self._theme
        return theme.colours.muted if column.of_mean else set_colour(column.which, theme)

    def _paint_headings(self, painter: QPainter) -> None:
        theme, line = self._theme, line_height(self._theme, "small")
        for which, group in groupby(enumerate(self.columns), lambda each: each[1].which):
            members = list(group)
            left, right = self._edges[members[0][0]], self._edges[members[-1][0] + 1]
            spoiled = which == Set.TEST and self.warning
            colour = theme.colours.wrong if spoiled else self._colour(members[0][1])
            box = QRectF(left, 0, right - left, line)
            draw_text(painter, box, self._title(which), theme.font("small", True), colour, CENTRE)
            painter.setPen(theme.pen(theme.colours.line))
            y, gap = 2 * line + theme.px(1) + 0.5, theme.px(3)
            painter.drawLine(QPointF(left + gap, y), QPointF(right - gap, y))
            for index, column in members:
                box = QRectF(self._edges[index], line, self.box(index, 0).width(), line)
                text = "mean" if column.of_mean else "model"
                draw_text(painter, box, text, theme.font("small"), theme.colours.muted, CENTRE)

    def _number_box(self, column: int, row: int) -> QRectF:
        """Where there is room, the number stands under a bar."""
        box = self.box(column, row)
        if box.height() >= self._theme.px(_BARS_FROM):
            box.setTop(box.bottom() - line_height(self._theme, "large") - self._theme.px(6))
        return box

    def _paint_cell(self, painter: QPainter, index: int, row: int) -> None:
        theme, column, name = self._theme, self.columns[index], _NAMES[row]
        box, place = self.box(index, row), self._number_box(index, row)
        if self._cell == (index, row):
            painter.setPen(
                theme.pen(theme.colours.focus if self.hasFocus() else theme.colours.well)
            )
            painter.setBrush(QColor(theme.colours.well))
            painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), theme.px(5), theme.px(5))
        font = theme.font(_size_of(column, self._size), not column.of_mean)
        draw_text(painter, place, column.text(name), font, self._colour(column), CENTRE)
        value = column.scores[name].value
        if place != box and value is not None:
            full = 1.0 if name == "r2" else max(c.scores[name].value or 0 for c in self.columns)
            room = place.top() - box.top() - theme.px(12)
            height = max(room * max(value, 0) / (full or 1), theme.px(1))
            width = min(theme.px(40), self.width() / len(self.columns) / 2.5)
            bar = QRectF(box.center().x() - width / 2, place.top() - height, width, height)
            colour = theme.colours.line if column.of_mean else self._colour(column)
            painter.fillRect(bar, QColor(colour))


def _size_of(column: Column, size: Size) -> Size:
    """The mean's numbers are a size below the model's."""
    if not column.of_mean:
        return size
    return "body" if size == "large" else "small"

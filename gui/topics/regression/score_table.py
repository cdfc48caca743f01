"""A table of regression scores: a row for each score, and two columns for each set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from engine.base.sentence import UNDEFINED, decimals, rounded
from engine.data.points import Set
from engine.scoring.score import REGRESSION_SCORES, Score
from gui.style.painting import LEFT, line_height
from gui.style.set_colours import set_colour
from gui.style.theme import Size, Theme
from gui.widgets.table import HEADINGS, TITLES, TableCell, TableShape, TextTable

_NAMES = tuple(REGRESSION_SCORES)
_TALLEST_ROW = 170
_BARS_FROM = 70  # the height of a row
_WHY_THE_MEAN = "A model is of use only if it beats always answering the mean of the training set."


@dataclass(frozen=True, eq=False)
class RegressionColumn:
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
        return decimals(value) if 0.01 <= abs(value) < 10 else rounded(value)


class RegressionScoreTable(TextTable):
    """When it is narrow, the mean's columns are left out, the training set's first."""

    def __init__(self, theme: Theme) -> None:
        self._offered: Sequence[RegressionColumn] = ()
        self.columns: list[RegressionColumn] = []
        self.warning = ""  # about the test set
        self._size: Size = "body"
        super().__init__(theme)
        self.setAccessibleName("Scores")
        self.setMinimumHeight(round((2 + len(_NAMES)) * line_height(theme, "small")))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def pointed_score(self) -> tuple[RegressionColumn, str] | None:
        """A column and the name of a score."""
        if self.at is None or self.at[0] == HEADINGS or self.at[1] == TITLES:
            return None
        return self.columns[self.at[1]], _NAMES[self.at[0]]

    def show_columns(self, columns: Sequence[RegressionColumn], warning: str) -> None:
        self._offered, self.warning = columns, warning
        self.refresh()

    def measure(self) -> TableShape:
        if not self._offered:
            return TableShape()
        theme = self.theme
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
        # Equal widths, where they fit, keep the columns from moving as the numbers change.
        even, spare = room / len(widths), (room - sum(widths)) / len(widths)
        widths = [even if max(widths) <= even else width + spare for width in widths]
        top = 2 * line_height(theme, "small") + theme.px(2)
        height = min(max((self.height() - top) // len(_NAMES), 1), theme.px(_TALLEST_ROW))
        return TableShape(len(_NAMES), [left, *widths], height, top)

    def headings(self) -> list[list[TableCell]]:
        colours, gaps, sets = self.theme.colours, (self.theme.px(3),) * 2, [TableCell()]
        for which, group in groupby(self.columns, lambda column: column.which):
            members = list(group)
            spoiled = which == Set.TEST and self.warning
            colour = colours.wrong if spoiled else self._colour(members[0])
            title = TableCell(self._title(which), colour, strong=True, margins=gaps)
            sets.append(title._replace(span=len(members), rule=colours.line))
        kinds = (TableCell("mean" if c.of_mean else "model", colours.muted) for c in self.columns)
        return [sets, [TableCell(), *kinds]]

    def cells(self, row: int) -> list[TableCell]:
        name = _NAMES[row]
        title = TableCell(
            REGRESSION_SCORES[name].label, self.theme.colours.muted, "body", align=LEFT
        )
        return [title] + [
            TableCell(c.text(name), self._colour(c), _size_of(c, self._size), not c.of_mean)
            for c in self.columns
        ]

    def tip(self, row: int, column: int) -> str:
        if row == HEADINGS:
            return f"{self.warning}\n{_WHY_THE_MEAN}".strip()
        reason = None if column == TITLES else self.columns[column].scores[_NAMES[row]].reason
        return reason or REGRESSION_SCORES[_NAMES[row]].help

    def paint_cell(self, painter: QPainter, box: QRectF, cell: TableCell) -> None:
        super().paint_cell(painter, self._number_box(box), cell)

    def paint_background(self, painter: QPainter) -> None:
        theme, colours = self.theme, self.theme.colours
        if self.at is not None and self.pointed_score is not None:
            painter.setPen(theme.pen(colours.focus if self.hasFocus() else colours.well))
            painter.setBrush(QColor(colours.well))
            box = self.box(*self.at).adjusted(1, 1, -1, -1)
            painter.drawRoundedRect(box, theme.px(5), theme.px(5))
        if self.rowHeight(0) >= theme.px(_BARS_FROM):
            for row in range(len(_NAMES)):
                self._paint_bars(painter, row)

    def _paint_bars(self, painter: QPainter, row: int) -> None:
        theme, values = self.theme, [each.scores[_NAMES[row]].value for each in self.columns]
        full = 1.0 if _NAMES[row] == "r2" else max(value or 0 for value in values)
        width = min(theme.px(40), self.width() / len(values) / 2.5)
        for index, (column, value) in enumerate(zip(self.columns, values, strict=True)):
            if value is not None:
                box = self.box(row, index)
                foot = self._number_box(box).top()
                room = foot - box.top() - theme.px(12)
                height = max(room * max(value, 0) / (full or 1), theme.px(1))
                bar = QRectF(box.center().x() - width / 2, foot - height, width, height)
                painter.fillRect(
                    bar, theme.colours.line if column.of_mean else self._colour(column)
                )

    def _number_box(self, box: QRectF) -> QRectF:
        """In a tall cell, the number stands under a bar."""
        if box.height() < self.theme.px(_BARS_FROM):
            return box
        bar = box.height() - line_height(self.theme, "large") - self.theme.px(6)
        return box.adjusted(0, bar, 0, 0)

    def _title(self, which: Set) -> str:
        return "test, spoiled" if which == Set.TEST and self.warning else which.label

    def _widths(self, size: Size) -> list[float]:
        theme, widths = self.theme, []
        for column in self.columns:
            metrics = theme.metrics(_size_of(column, size), not column.of_mean)
            widest = max(metrics.horizontalAdvance(column.text(name)) for name in _NAMES)
            sharing = sum(each.which == column.which for each in self.columns)
            title = theme.metrics("small", True).horizontalAdvance(self._title(column.which))
            least = max(title / sharing, theme.metrics("small").horizontalAdvance("model"))
            widths.append(max(widest, least) + theme.px(6))
        return widths

    def _colour(self, column: RegressionColumn) -> str:
        theme = self.theme
        return theme.colours.muted if column.of_mean else set_colour(column.which, theme)


def _size_of(column: RegressionColumn, size: Size) -> Size:
    """The mean's numbers are a size below the model's."""
    if not column.of_mean:
        return size
    return "body" if size == "large" else "small"

"""Where the parts of a drawn matrix go. With little room it shows less, never smaller text."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QRegion

from engine.scoring import Cell
from gui.style.painting import line_height
from gui.style.theme import Size, Theme

CORNER = "true ↓ predicted →"
MARKER = 18  # the room for a class's marker
_SIDE = 78  # the width of the scores, where they stand beside the cells
_SIZES: tuple[Size, ...] = ("large", "lead", "small")


@dataclass(frozen=True)
class MatrixLayout:
    """`totals` is "auto", "always" or "never". `digits` is the length of the longest cell text.

    `tight` puts the scores on one line under the cells, which then have the whole width.
    """

    theme: Theme
    width: float
    height: float
    classes: tuple[str, ...]
    columns: int
    totals: str
    digits: int
    scores: int
    notes: int
    tight: bool = False

    @cached_property
    def line(self) -> float:
        return line_height(self.theme, "small")

    @cached_property
    def _body(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height - self.notes * self.line)

    @cached_property
    def _scores_beside(self) -> bool:
        low = self.height < self.theme.px(260) or self.width > 1.7 * self.height
        return low and not self.tight

    @cached_property
    def _room(self) -> QRectF:
        """For the cells with their headings."""
        px = self.theme.px
        if not self.scores:
            return self._body
        if self._scores_beside:
            return self._body.adjusted(0, 0, -px(_SIDE + 6), 0)
        return self._body.adjusted(0, 0, 0, -self.line if self.tight else -px(58))

    @cached_property
    def has_totals(self) -> bool:
        if self.totals != "auto":
            return self.totals == "always"
        px, room = self.theme.px, self._room
        tall = room.height() >= max(px(230), px(24) * (len(self.classes) + 2))
        return tall and room.width() >= px(70) + (self.columns + 1) * self._text_width("small")

    @cached_property
    def _totals_size(self) -> tuple[float, float]:
        if not self.has_totals:
            return 0, 0
        return max(self._text_width("small"), self.theme.px(34)), self.line + self.theme.px(2)

    @cached_property
    def _names_width(self) -> float:
        """The corner's words if they fit, else the names, else the markers alone."""
        theme, small = self.theme, self.theme.metrics("small")
        spare = self._room.width() - self._totals_size[0]
        spare -= self.columns * max(self._text_width("small"), theme.px(17))
        widest = max(theme.metrics(self.name_size).horizontalAdvance(n) for n in self.classes)
        names = min(widest + theme.px(MARKER + 4), max(self._room.width() * 0.36, theme.px(96)))
        for wanted in (max(names, small.horizontalAdvance(CORNER) + theme.px(4)), names):
            if wanted <= spare:
                return wanted
        return spare if spare >= theme.px(70) else theme.px(MARKER)

    @cached_property
    def _row_room(self) -> float:
        return (self._room.height() - self.line - self._totals_size[1]) / len(self.classes)

    @cached_property
    def name_size(self) -> Size:
        roomy = self._row_room >= self.theme.px(24) and self._room.width() >= self.theme.px(320)
        return "body" if roomy or len(self.classes) == 2 else "small"

    @property
    def has_names(self) -> bool:
        tall = self.cell_size[1] >= self.theme.font(self.name_size).pixelSize()
        return tall and self._names_width > self.theme.px(MARKER)

    @cached_property
    def cell_size(self) -> tuple[float, float]:
        px = self.theme.px
        across = (self._room.width() - self._names_width - self._totals_size[0]) / self.columns
        down = max(min(self._row_room, px(112), max(across, px(26))), 1)
        return max(min(across, max(down * 1.3, px(58))), 1), down

    @cached_property
    def grid(self) -> QRectF:
        across, down = self.cell_size
        width, height = across * self.columns, down * len(self.classes)
        spare = self._room.width() - self._names_width - self._totals_size[0] - width
        above = self._room.height() - self.line - self._totals_size[1] - height
        return QRectF(self._names_width + spare / 2, self.line + above / 2, width, height)

    @cached_property
    def text_size(self) -> Size | None:
        """The largest in which every cell's text fits; None if there is none."""
        across, down = self.cell_size
        for size, rows in zip(_SIZES, (2.4, 1.6, 0.92), strict=True):
            tall = down >= rows * self.theme.font(size).pixelSize()
            least = self._digits_width(size, self.digits) + self.theme.px(1)
            if tall and across >= (least if size == "small" else self._text_width(size) - 0.01):
                return size
        return None

    def cell(self, row: int, column: int) -> QRectF:
        across, down = self.cell_size
        return QRectF(
            self.grid.left() + column * across, self.grid.top() + row * down, across, down
        )

    @cached_property
    def cell_boxes(self) -> dict[Cell, QRectF]:
        """The cells, row by row, less the gaps between them."""
        gap = min(self.theme.scale, min(self.cell_size) / 24)
        cells = product(range(len(self.classes)), range(self.columns))
        return {cell: self.cell(*cell).adjusted(gap, gap, -gap, -gap) for cell in cells}

    @cached_property
    def headings(self) -> list[QRegion]:
        """For each class, the pixels that its two headings may touch."""
        reach = self.theme.px(3)
        return [
            QRegion(self.row_heading(label).toAlignedRect().adjusted(0, -reach, 0, reach))
            + self.column_heading(label).toAlignedRect().adjusted(-reach, -reach, reach, 0)
            for label in range(len(self.classes))
        ]

    def cell_at(self, at: QPointF) -> Cell | None:
        across, down = self.cell_size
        row, column = (at.y() - self.grid.top()) // down, (at.x() - self.grid.left()) // across
        inside = 0 <= row < len(self.classes) and 0 <= column < self.columns
        return (int(row), int(column)) if inside else None

    def row_heading(self, row: int) -> QRectF:
        """Row −1 is the corner, and row K that of the totals."""
        return self._strip(row, 0, self.grid.left())

    def column_heading(self, column: int) -> QRectF:
        return self._strip(-1, *self._span(column))

    def total(self, row: int, column: int) -> QRectF:
        """One of the indexes is past the cells."""
        return self._strip(row, *self._span(column))

    def score(self, index: int) -> QRectF:
        px, body = self.theme.px, self._body
        if self._scores_beside:
            each = min(body.height() / self.scores, px(48))
            top = (body.height() - each * self.scores) / 2 + index * each
            return QRectF(body.right() - px(_SIDE), top, px(_SIDE), each)
        if self.tight:
            each = body.width() / self.scores
            return QRectF(index * each, body.bottom() - self.line, each, self.line)
        each = min(body.width() / self.scores, px(120))
        left = (body.width() - each * self.scores) / 2 + index * each
        return QRectF(left, self.grid.bottom() + self._totals_size[1] + px(8), each, px(46))

    @property
    def scores_in_a_row(self) -> bool:
        return not self._scores_beside

    def note(self, index: int) -> QRectF:
        last = max(
            self.grid.bottom() + self._totals_size[1],
            self.score(self.scores - 1).bottom() if self.scores else 0,
        )
        top = min(self._body.bottom(), last + self.theme.px(14))
        return QRectF(0, top + index * self.line, self.width, self.line)

    def _span(self, column: int) -> tuple[float, float]:
        box = self.cell(0, column)
        return box.left(), box.width() if column < self.columns else self._totals_size[0]

    def _strip(self, row: int, left: float, width: float) -> QRectF:
        if row < 0:
            return QRectF(left, self.grid.top() - self.line, width, self.line)
        height = self.cell_size[1] if row < len(self.classes) else self._totals_size[1]
        return QRectF(left, self.cell(row, 0).top(), width, height)

    def _text_width(self, size: Size) -> float:
        """With room for two digits at least, so that nothing shifts as a count passes 9."""
        return self._digits_width(size, max(self.digits, 2)) + self.theme.px(5)

    def _digits_width(self, size: Size, digits: int) -> float:
        return self.theme.metrics(size, True).horizontalAdvance("0" * digits)

"""A confusion matrix as it is drawn: its cells, headings, totals, main scores and notes."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QRegion

from engine.base.sentence import UNDEFINED, amount, counted, percent
from engine.scoring import Cell, Confusion, Score
from gui.style.fitting import fitting
from gui.style.markers import draw_marker
from gui.style.painting import CENTRE, LEFT, RIGHT, draw_text
from gui.style.theme import Size, Theme, mix
from gui.topics.judging.cells import CellSelection
from gui.topics.judging.hatching import draw_hatched
from gui.topics.judging.matrix_layout import CORNER, MARKER, MatrixLayout

_Kind = Literal["right", "wrong", "undecided"]
_FEW = 5  # classes
OUTCOMES = {
    "TP": "true positive",
    "FP": "false positive",
    "FN": "false negative",
    "TN": "true negative",
}


@dataclass(frozen=True)
class MatrixNote:
    """One line under the cells. Of its wordings, the first that fits is shown."""

    wordings: tuple[str, ...]
    warns: bool = False


@dataclass(frozen=True, eq=False)
class MatrixPicture:
    """`rates` shows each row over its total. `headline` shows the main scores."""

    confusion: Confusion
    rates: bool = False
    totals: str = "auto"
    positive: int | None = None
    notes: tuple[MatrixNote, ...] = ()
    headline: bool = True

    @cached_property
    def key(self) -> tuple[object, ...]:
        """Equal for pictures that look the same."""
        matrix = self.confusion.counts.tobytes(), self.confusion.classes
        return *matrix, self.rates, self.totals, self.positive, self.notes, self.headline

    @cached_property
    def texts(self) -> list[list[str]]:
        confusion = self.confusion
        if not self.rates:
            return [[amount(count) for count in row] for row in confusion.counts.tolist()]
        return [
            [percent(rate, 0) if total else UNDEFINED for rate in row]
            for row, total in zip(confusion.rates.tolist(), confusion.row_totals, strict=True)
        ]

    @cached_property
    def scores(self) -> dict[str, Score]:
        confusion = self.confusion
        scores = {"Accuracy": confusion.accuracy, "Balanced": confusion.balanced_accuracy}
        if confusion.abstains:
            scores["Coverage"] = confusion.coverage
        return scores if self.headline else {}

    @cached_property
    def outcomes(self) -> dict[Cell, str]:
        if self.positive is None:
            return {}
        blocks = self.confusion.outcome_cells(self.positive)
        return {cell: name for name, cells in blocks.items() for cell in cells}

    @cached_property
    def all_notes(self) -> tuple[MatrixNote, ...]:
        # With two classes the cells themselves are the four counts.
        if self.positive is None or (self.notes and len(self.confusion.classes) == 2):
            return self.notes
        counts = zip(OUTCOMES, self.confusion.outcomes(self.positive), strict=True)
        text = " · ".join(f"{name} {amount(count)}" for name, count in counts)
        return MatrixNote(
            (f"{self.confusion.classes[self.positive]} positive: {text}", text)
        ), *self.notes

    @cached_property
    def digits(self) -> int:
        longest = max(len(text) for row in self.texts for text in row)
        return longest + self.rates  # a per cent sign is wider than a digit

    @property
    def headings(self) -> tuple[list[str], list[str]]:
        """Of the rows and the columns, in full."""
        names = self.confusion.classes
        columns = [*(f"predicted as {each}" for each in names), "with no decision"]
        return [f"True {each}" for each in names], columns[: self.confusion.counts.shape[1]]

    def describe(self, cell: Cell) -> str:
        confusion, (row, column) = self.confusion, cell
        names = confusion.classes
        verdict = f"predicted as “{names[column]}”" if column < len(names) else "with no decision"
        if not confusion.row_totals[row]:
            return f"No point belongs to “{names[row]}”, so its row has no shares."
        text = f"{counted(confusion.counts[cell], 'point')} of “{names[row]}” {verdict}"
        text += f": {percent(confusion.rates[cell])} of the row."
        if cell in self.outcomes:
            text += f"\n{self.outcomes[cell]}: {OUTCOMES[self.outcomes[cell]]}."
        return text

    def changes_from(self, earlier: "MatrixPicture", layout: MatrixLayout) -> QRegion:
        """Where it differs from a picture with the same layout and positive class."""
        now, before = self.confusion, earlier.confusion
        region, margin = QRegion(), layout.theme.px(2)
        for row, column in np.argwhere((now.counts != before.counts) | (now.rates != before.rates)):
            for picture in (self, earlier):
                region += picture._extent(layout, (int(row), int(column)))
        boxes = [layout.score(index) for index in range(layout.scores)]
        boxes += [layout.note(index) for index in range(layout.notes)]
        if layout.has_totals:
            rows, columns = now.counts.shape
            corner = layout.total(rows, columns)
            boxes.append(corner | layout.total(rows, 0))
            if (now.row_totals != before.row_totals).any():
                boxes.append(corner | layout.total(0, columns))
        for box in boxes:
            region += box.toAlignedRect().adjusted(0, 0, 0, margin)
        return region

    def paint(
        self, painter: QPainter, layout: MatrixLayout, lit: CellSelection | None, exposed: QRegion
    ) -> None:
        """Cells and headings outside `exposed` are skipped."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        used = lit.all if lit and lit.denominator else None
        for cell in layout.cell_boxes:
            if exposed.intersects(self._extent(layout, cell)):
                self._paint_cell(painter, layout, cell, used is not None and cell not in used)
        if lit is not None:
            self._paint_frames(painter, layout, lit)
        self._paint_headings(painter, layout, exposed)
        if layout.has_totals:
            self._paint_totals(painter, layout)
        for index, (name, score) in enumerate(self.scores.items()):
            _paint_score(painter, layout, layout.score(index), name, score)

    def _extent(self, layout: MatrixLayout, cell: Cell) -> QRect:
        """The pixels that a cell touches. In a low row, a comma extends below the cell."""
        box = layout.cell_boxes[cell].toAlignedRect()
        hangs = "," in self.texts[cell[0]][cell[1]]
        return box.adjusted(0, 0, 0, layout.theme.px(3)) if hangs else box

    def _paint_cell(
        self, painter: QPainter, layout: MatrixLayout, cell: Cell, dimmed: bool
    ) -> None:
        theme, size, (row, column) = layout.theme, layout.text_size, cell
        kind: _Kind = "right" if row == column else "wrong"
        if column == len(layout.classes):
            kind = "undecided"
        rate = 0.0 if dimmed else float(self.confusion.rates[cell])
        fill, ink = _shade(theme, kind, rate)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        _draw_cell_background(painter, layout, cell)
        # Among many small cells, zeros would make the other counts hard to find.
        crowded = len(layout.classes) > _FEW and min(layout.cell_size) < theme.px(24)
        if size is None or (crowded and not self.confusion.counts[cell]):
            return
        whole, text = layout.cell(row, column), self.texts[row][column]
        tag, font = self.outcomes.get(cell), theme.font(size, rate > 0)
        if tag and whole.height() >= layout.line + font.pixelSize():
            top = whole.center().y() - (layout.line + font.pixelSize()) / 2
            above = QRectF(whole.left(), top, whole.width(), layout.line)
            draw_text(painter, above, tag, theme.font("small"), ink, CENTRE)
            whole = QRectF(whole.left(), above.bottom() - 1, whole.width(), font.pixelSize())
        elif tag and whole.width() >= font.pixelSize() * (2.4 + 0.7 * self.digits):
            text = f"{tag} {text}"
        draw_text(painter, whole, text, font, ink, CENTRE)

    def _paint_frames(self, painter: QPainter, layout: MatrixLayout, lit: CellSelection) -> None:
        """Solid around the numerator's cells, dashed around the rest of the denominator's."""
        theme = layout.theme
        painter.setBrush(Qt.BrushStyle.NoBrush)
        roomy = min(layout.cell_size) >= theme.px(22)  # dashes would hide smaller cells
        dashed = theme.pen(theme.colours.focus, 1.6, Qt.PenStyle.DashLine)
        for cells, pen in (
            (lit.denominator - lit.numerator if roomy else frozenset(), dashed),
            (lit.numerator, theme.pen(theme.colours.focus, 2.6 if roomy else 1.4)),
        ):
            painter.setPen(pen)
            for row, column in cells:
                if row < len(layout.classes) and column < layout.columns:
                    _draw_cell_background(painter, layout, (row, column))

    def _paint_headings(self, painter: QPainter, layout: MatrixLayout, exposed: QRegion) -> None:
        theme, names = layout.theme, layout.classes
        colours, small, room = theme.colours, theme.metrics("small"), theme.px(MARKER)
        radius = min(theme.px(5), min(layout.cell_size) * 0.4)
        corner = layout.row_heading(-1).adjusted(0, 0, -theme.px(3), 0)
        words = fitting((CORNER, "true ↓ pred. →", "true ↓", ""), corner.width(), theme)
        draw_text(painter, corner, words, theme.font("small"), colours.muted, RIGHT)
        named = max(map(small.horizontalAdvance, names)) + room + theme.px(4) <= layout.cell_size[0]
        for label, name in enumerate(names):
            if not exposed.intersects(layout.headings[label]):
                continue
            box = layout.row_heading(label)
            at = QPointF(box.right() - room / 2, box.center().y())
            draw_marker(painter, at, radius, label, theme)
            if layout.has_names:
                font = theme.font(layout.name_size, label == self.positive)
                draw_text(painter, box.adjusted(0, 0, -room, 0), name, font, colours.ink, RIGHT)
            box = layout.column_heading(label)
            shift = small.horizontalAdvance(name) / 2 if named else 0
            draw_marker(painter, box.center() - QPointF(shift, 0), radius, label, theme)
            if named:
                box.setLeft(box.center().x() - shift + room / 2)
                draw_text(painter, box, name, theme.font("small"), colours.ink)
        if self.confusion.abstains:
            box = layout.column_heading(len(names))
            if words := fitting(("no decision", "none", ""), box.width(), theme):
                draw_text(painter, box, words, theme.font("small"), colours.muted, CENTRE)
            else:
                draw_hatched(painter, box.center(), 2.2 * radius, theme)

    def _paint_totals(self, painter: QPainter, layout: MatrixLayout) -> None:
        theme, confusion = layout.theme, self.confusion
        rows, columns = confusion.counts.shape
        totals = {(rows, column): total for column, total in enumerate(confusion.column_totals)}
        if layout.cell_size[1] >= 0.92 * theme.font("small").pixelSize():
            totals |= {(row, columns): total for row, total in enumerate(confusion.row_totals)}
        totals[rows, columns] = confusion.total
        boxes = [(layout.total(*at), amount(total), CENTRE) for at, total in totals.items()]
        boxes.append((layout.column_heading(columns), "total", CENTRE))
        boxes.append((layout.row_heading(rows).adjusted(0, 0, -theme.px(4), 0), "total", RIGHT))
        for box, text, align in boxes:
            text = fitting((text, ""), box.width(), theme)
            draw_text(painter, box, text, theme.font("small"), theme.colours.muted, align)


@lru_cache(maxsize=1024)
def _shade(theme: Theme, kind: _Kind, rate: float) -> tuple[QColor, QColor]:
    """A cell's fill, and a text colour that is legible on it."""
    colours = theme.colours
    if not rate:
        return theme.tint(colours.well, 0.55), QColor(colours.muted)
    if kind == "right":
        fill = theme.tint(mix(colours.ink, colours.focus, 0.16), 0.14 + 0.72 * rate**0.6)
    elif kind == "undecided":
        fill = theme.tint(colours.faint, 0.25 + 0.4 * rate)
    else:
        fill = theme.tint(colours.wrong, 0.16 + 0.5 * rate)
    return fill, theme.ink_on(fill)


def _draw_cell_background(painter: QPainter, layout: MatrixLayout, cell: Cell) -> None:
    radius = min(layout.theme.px(5), min(layout.cell_size) / 7)
    painter.drawRoundedRect(layout.cell_boxes[cell], radius, radius)


def _paint_score(
    painter: QPainter, layout: MatrixLayout, box: QRectF, name: str, score: Score
) -> None:
    theme, align = layout.theme, CENTRE if layout.scores_in_a_row else LEFT
    if layout.tight:
        text = f"{name} {percent(score.value)}"
        draw_text(painter, box, text, theme.font("small", True), theme.colours.ink, CENTRE)
        return
    size: Size = "large" if box.height() >= theme.px(42) else "body"
    height = theme.font(size).pixelSize()
    line = min(layout.line, box.height() - height)
    top = box.center().y() - (line + height) / 2
    above = QRectF(box.left(), top, box.width(), line)
    draw_text(painter, above, name, theme.font("small"), theme.colours.muted, align)
    below = QRectF(box.left(), above.bottom(), box.width(), height)
    draw_text(
        painter, below, percent(score.value), theme.font(size, True), theme.colours.ink, align
    )

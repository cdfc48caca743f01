"""The scores of the pinned and the present model, set by set. The better of each pair is bold."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from engine.data.points import Set
from engine.sentence import UNDEFINED
from engine.studies.comparison import Row
from gui.look.painting import CENTRE, draw_text, line_height, tooltip
from gui.look.set_colours import set_colour
from gui.look.theme import Size, Theme

_MODELS = ("pinned", "now")
_HEADINGS = 2  # rows
_WIDEST_CELL = 110


class ScoreTable(QWidget):
    """Short of room, it leaves out the last scores, and then the training set."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.rows: Mapping[Set, Sequence[Row]] = {}
        self._tips: list[tuple[QRectF, str]] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_rows(self, rows: Mapping[Set, Sequence[Row]]) -> None:
        self.rows = rows
        self.setAccessibleName(
            "; ".join(
                f"{which.label} {row.label}: pinned {_texts(row)[0]}, now {_texts(row)[1]}"
                for which in rows
                for row in rows[which]
            )
        )
        self.update()

    def wanted_height(self) -> int:
        count = len(self.rows.get(Set.TRAINING, ()))
        return round((count + _HEADINGS) * 1.35 * line_height(self._theme, "body"))

    def tip_at(self, pixel: QPointF) -> str:
        return next((text for box, text in self._tips if box.contains(pixel)), "")

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tooltip(self.tip_at(QPointF(event.pos()))), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._tips = []
        if not self.rows:
            return
        theme, names = self._theme, self.rows[Set.TRAINING]
        size: Size = "body" if self._sets_that_fit("body") == list(self.rows) else "small"
        if self.height() < (len(names) + _HEADINGS) * line_height(theme, "body"):
            size = "small"
        sets, line = self._sets_that_fit(size), line_height(theme, size)
        count = min(len(names), max(int(self.height() // line) - _HEADINGS, 1))
        step = min(max(self.height() / (count + _HEADINGS), line), 1.35 * line)
        left = self._label_width(size)
        cell = min((self.width() - left) / (2 * len(sets)), theme.px(_WIDEST_CELL))
        with QPainter(self) as painter:
            for index, row in enumerate(names[:count]):
                top = (index + _HEADINGS) * step
                painter.setPen(theme.pen(theme.colours.well))
                painter.drawLine(0, round(top), round(left + 2 * cell * len(sets)), round(top))
                box = QRectF(0, top, left, step)
                draw_text(painter, box, row.label, theme.font(size), theme.colours.muted)
                self._tips.append((box, row.help))
            for index, which in enumerate(sets):
                corner = QRectF(left + 2 * index * cell, 0, cell, step)
                self._paint_set(painter, which, corner, count, size)

    def _paint_set(
        self, painter: QPainter, which: Set, corner: QRectF, count: int, size: Size
    ) -> None:
        theme, colours = self._theme, self._theme.colours
        colour = set_colour(which, theme)
        both = corner.adjusted(0, 0, corner.width(), 0)
        draw_text(painter, both, which.label, theme.font(size, True), colour, CENTRE)
        for side, name in enumerate(_MODELS):
            box = corner.translated(side * corner.width(), corner.height())
            draw_text(painter, box, name, theme.font(size), colours.muted, CENTRE)
            for row in self.rows[which][:count]:
                box = box.translated(0, corner.height())
                better = row.winner == side
                ink = colours.ink if better or row.winner is None else colours.muted
                draw_text(painter, box, _texts(row)[side], theme.font(size, better), ink, CENTRE)
                working = (row.pinned, row.present)[side].working
                self._tips.append((box, working + "\nThe better of the two." * better))

    def _label_width(self, size: Size) -> float:
        metrics = self._theme.metrics(size)
        widths = (metrics.horizontalAdvance(row.label) for row in self.rows[Set.TRAINING])
        return max(widths) + self._theme.px(6)

    def _sets_that_fit(self, size: Size) -> list[Set]:
        metrics = self._theme.metrics(size, True)
        texts = {text for rows in self.rows.values() for row in rows for text in _texts(row)}
        cell = max(map(metrics.horizontalAdvance, (*_MODELS, *texts))) + self._theme.px(5)
        room = int((self.width() - self._label_width(size)) // (2 * cell))
        return list(self.rows)[-max(room, 1) :]


def _texts(row: Row) -> list[str]:
    values = (row.pinned.value, row.present.value)
    return [UNDEFINED if value is None else row.write(value) for value in values]

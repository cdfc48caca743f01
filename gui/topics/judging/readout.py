"""A short list of named numbers beside a chart."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.scoring import Score
from gui.look.markers import draw_marker
from gui.look.painting import RIGHT, draw_text, line_height, tooltip
from gui.look.theme import Theme


@dataclass(frozen=True)
class Figure:
    """With a `label` it has that class's marker. Without a `score` it is a heading."""

    name: str
    text: str = ""
    score: Score | None = None
    label: int | None = None


class Readout(QWidget):
    """Where the lines do not fit, those of classes go in two columns, without their names."""

    pointed = Signal(object)  # a class, or None

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.figures: Sequence[Figure] = ()
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_figures(self, figures: Sequence[Figure]) -> None:
        self.figures = figures
        self.setAccessibleName(", ".join(f"{each.name} {each.text}" for each in figures))
        self.update()

    def boxes(self) -> list[QRectF]:
        """One for each figure that has room."""
        line, count = line_height(self._theme, "small"), len(self.figures)
        paired = count * line > self.height()
        step = line if paired else min(self.height() / max(count, 1), line * 1.25)
        boxes, halves = [], 0
        for figure in self.figures:
            half = paired and figure.label is not None and figure.score is not None
            halves += 0 if half else halves % 2
            left, width = halves % 2 * self.width() / 2, self.width() / (1 + half)
            boxes.append(QRectF(left, halves // 2 * step, width, step))
            halves += 2 - half
        return [box for box in boxes if box.bottom() <= self.height() + 1]

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, colours = self._theme, self._theme.colours
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for figure, box in zip(self.figures, self.boxes(), strict=False):
                named = box.width() == self.width()
                if figure.label is not None:
                    at = QPointF(box.left() + theme.px(7), box.center().y())
                    draw_marker(painter, at, theme.px(4.5), figure.label, theme)
                    box.adjust(theme.px(16), 0, 0 if named else -theme.px(6), 0)
                box.adjust(0, 0, -theme.px(2), 0)
                font = theme.font("small", True)
                used = draw_text(painter, box, figure.text, font, colours.ink, RIGHT)
                if named:
                    box.adjust(0, 0, -used - theme.px(3), 0)
                    draw_text(painter, box, figure.name, theme.font("small"), colours.muted)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pairs = zip(self.figures, self.boxes(), strict=False)
        figure = next((each for each, box in pairs if box.contains(event.position())), Figure(""))
        working = "" if figure.score is None else f": {figure.score.reason or figure.score.formula}"
        self.setToolTip(tooltip(figure.name + working))
        self.pointed.emit(figure.label)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

"""A short list of named numbers beside a chart."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.scoring import Score
from gui.style.markers import draw_marker
from gui.style.painting import RIGHT, draw_text, line_height, tooltip
from gui.style.theme import Theme
from gui.widgets.accessible import Role, expose


@dataclass(frozen=True)
class ScoreListItem:
    """With a `label` it has that class's marker. Without a `score` it is a heading."""

    name: str
    text: str = ""
    score: Score | None = None
    label: int | None = None


class ScoreList(QWidget):
    """Where the lines do not fit, those of classes go in two columns, without their names."""

    pointed = Signal(object)  # a class, or None

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.items: Sequence[ScoreListItem] = ()
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        expose(self, Role.StaticText)

    def in_words(self) -> str:
        return self.accessibleName()

    def show_items(self, items: Sequence[ScoreListItem]) -> None:
        self.items = items
        self.setAccessibleName(", ".join(f"{each.name} {each.text}".strip() for each in items))
        self.update()

    def boxes(self) -> list[QRectF]:
        """One for each item that fits."""
        line, count = line_height(self._theme, "small"), len(self.items)
        paired = count * line > self.height()
        step = line if paired else min(self.height() / max(count, 1), line * 1.25)
        boxes, halves = [], 0
        for item in self.items:
            half = paired and item.label is not None and item.score is not None
            halves += 0 if half else halves % 2
            left, width = halves % 2 * self.width() / 2, self.width() / (1 + half)
            boxes.append(QRectF(left, halves // 2 * step, width, step))
            halves += 2 - half
        return [box for box in boxes if box.bottom() <= self.height() + 1]

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, colours = self._theme, self._theme.colours
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for item, box in zip(self.items, self.boxes(), strict=False):
                named = box.width() == self.width()
                if item.label is not None:
                    at = QPointF(box.left() + theme.px(7), box.center().y())
                    draw_marker(painter, at, theme.px(4.5), item.label, theme)
                    box.adjust(theme.px(16), 0, 0 if named else -theme.px(6), 0)
                box.adjust(0, 0, -theme.px(2), 0)
                font = theme.font("small", True)
                used = draw_text(painter, box, item.text, font, colours.ink, RIGHT)
                if named:
                    box.adjust(0, 0, -used - theme.px(3), 0)
                    draw_text(painter, box, item.name, theme.font("small"), colours.muted)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pairs = zip(self.items, self.boxes(), strict=False)
        item = next(
            (each for each, box in pairs if box.contains(event.position())), ScoreListItem("")
        )
        working = "" if item.score is None else f": {item.score.reason or item.score.formula}"
        self.setToolTip(tooltip(item.name + working))
        self.pointed.emit(item.label)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

"""Chooses one of a model's K rows of weights, by its class's marker and name."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.base.settings import Number, Setting
from engine.data.points import MAX_CLASSES
from gui.style.markers import draw_marker
from gui.style.painting import draw_text, tooltip
from gui.style.theme import Theme
from gui.widgets.accessible import Role, expose
from gui.widgets.arrows import SIDEWAYS

CLASS = Setting(
    "weights.class",
    0,
    "Class",
    Number(0, MAX_CLASSES - 1, tuple(range(MAX_CLASSES)), whole=True),
    "Each class has its own row of weights. Click one, or use ← →, to choose it.",
)


class ClassTabs(QWidget):
    """`columns` may give a box for each class, to stand over what is below."""

    chosen = Signal(int)

    def __init__(self, theme: Theme, columns: Callable[[], list[QRectF]] = list) -> None:
        super().__init__()
        self._theme, self._columns = theme, columns
        self._names: tuple[str, ...] = ()
        self._present = 0
        self.setFixedHeight(theme.px(21))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(tooltip(CLASS.help))
        expose(self, Role.PageTab)

    def show_classes(self, names: tuple[str, ...], present: int) -> None:
        self._names, self._present = names, present
        self.setAccessibleName(names[present] if names else "")
        self.setVisible(bool(names))
        self.update()

    def boxes(self) -> list[QRectF]:
        count, height, side = len(self._names), self.height(), self._theme.px(21)
        if len(columns := self._columns()) == count:
            return [QRectF(each.left(), 0, each.width(), height) for each in columns]
        metrics = self._theme.metrics("small", True)
        widths = [side + metrics.horizontalAdvance(name) + side / 2 for name in self._names]
        if sum(widths) > self.width():
            own = min(widths[self._present], self.width() - side * (count - 1))
            widths = [own if label == self._present else side for label in range(count)]
        return [QRectF(sum(widths[:label]), 0, widths[label], height) for label in range(count)]

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, colours = self._theme, self._theme.colours
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for label, box in enumerate(self.boxes()):
                present = label == self._present
                if present:
                    painter.setPen(theme.pen(colours.focus if self.hasFocus() else colours.well))
                    painter.setBrush(QColor(colours.well))
                    painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), theme.px(5), theme.px(5))
                at = QPointF(box.left() + theme.px(10.5), box.center().y())
                draw_marker(painter, at, theme.px(4.4), label, theme)
                text = box.adjusted(theme.px(21), 0, -theme.px(2), 0)
                if text.width() > theme.px(12):
                    font = theme.font("small", present)
                    draw_text(painter, text, self._names[label], font, colours.ink)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for label, box in enumerate(self.boxes()):
            if box.contains(event.position()):
                self.chosen.emit(label)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if by := SIDEWAYS.get(Qt.Key(event.key())):
            self.chosen.emit((self._present + by) % len(self._names))
        else:
            super().keyPressEvent(event)

"""A slider that jumps to where it is clicked."""

import math
import weakref
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import shiboken6
from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleValueChangeEvent,
    QAccessibleValueInterface,
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSlider, QWidget

from gui.style.theme import Theme
from gui.widgets import accessible
from gui.widgets.accessible import AccessibleView, Role, expose


class SliderReading(NamedTuple):
    """What a slider stands for. None is a value that is no number, such as “no limit”."""

    value: float | None
    text: str
    stops: Sequence[float | None]  # the value at each position from 0


class Slider(QSlider):
    """`read` is called when a screen reader asks, to which Qt would give only the position."""

    def __init__(self, theme: Theme, read: Callable[[], SliderReading]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.theme, self.read = theme, read
        expose(self, Role.Slider, _AccessibleSlider)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt reports a move before the value has followed it, so it is reported again."""
        super().keyPressEvent(event)
        if event.isAccepted() and accessible.listening():
            reading = self.read()
            accessible.post(QAccessibleValueChangeEvent(self, reading.text))
            if reading.value is None:
                accessible.announce(self, reading.text)

    def sizeHint(self) -> QSize:
        return QSize(self.theme.px(90), self.theme.px(19))

    def minimumSizeHint(self) -> QSize:
        return QSize(self.theme.px(40), self.theme.px(19))

    def place(self, share: float) -> QPointF:
        """The pixel that lies a share of the way along the track."""
        inset = self.theme.px(9)
        return QPointF(inset + share * (self.width() - 2 * inset), self.height() / 2)

    def share_at(self, x: float) -> float:
        start, end = self.place(0).x(), self.place(1).x()
        return min(max((x - start) / max(end - start, 1), 0.0), 1.0)

    def handle_share(self) -> float:
        return self.value() / max(self.maximum(), 1)

    def value_at(self, share: float) -> int:
        return round(share * self.maximum())

    def paint_track(self, painter: QPainter) -> None:
        colours = self.theme.colours
        self.paint_stretch(painter, 0, 1, colours.line)
        filled = colours.ink if self.isEnabled() else colours.faint
        self.paint_stretch(painter, 0, self.handle_share(), filled)

    def paint_stretch(self, painter: QPainter, start: float, end: float, colour: str) -> None:
        pen = self.theme.pen(colour, 3.5)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.setPen(pen)
        painter.drawLine(self.place(start), self.place(end))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, colours = self.theme, self.theme.colours
        edge = colours.ink if self.isEnabled() else colours.faint
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_track(painter)
            painter.setPen(theme.pen(colours.focus, 3) if self.hasFocus() else theme.pen(edge, 1.6))
            painter.setBrush(QColor(colours.card))
            painter.drawEllipse(self.place(self.handle_share()), theme.px(7), theme.px(7))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.setValue(self.value_at(self.share_at(event.position().x())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the column that the slider is in


class _AccessibleSlider(AccessibleView):
    def __init__(self, slider: QWidget, role: Role) -> None:
        self._number = _SliderNumber(weakref.proxy(slider))
        super().__init__(slider, role)

    def text(self, kind: QAccessible.Text) -> str:
        """On Linux a value must be a number, so any other leads the description."""
        slider, usual = self.shown, super().text(kind)
        if not (isinstance(slider, Slider) and slider.isVisible()):
            return usual
        if kind == QAccessible.Text.Value:
            return slider.read().text
        if kind == QAccessible.Text.Description and (reading := slider.read()).value is None:
            return f"{reading.text}. {usual}".strip()
        return usual

    def interface_cast(self, kind: QAccessible.InterfaceType) -> Any:
        slider = self.shown if kind == QAccessible.InterfaceType.ValueInterface else None
        if isinstance(slider, Slider) and slider.isVisible() and slider.read().value is not None:
            return shiboken6.VoidPtr(shiboken6.getCppPointer(self._number)[0])
        return super().interface_cast(kind)


class _SliderNumber(QAccessibleValueInterface):
    def __init__(self, slider: Slider) -> None:
        super().__init__()
        self._slider = slider

    def currentValue(self) -> float:
        return float(self._slider.read().value or 0)

    def minimumValue(self) -> float:
        return min([self.currentValue(), *self._ends()])

    def maximumValue(self) -> float:
        return max([self.currentValue(), *self._ends()])

    def minimumStepSize(self) -> float:
        """To the nearest other stop."""
        slider, value = self._slider, self.currentValue()
        near = slider.read().stops[max(slider.value() - 1, 0) : slider.value() + 2]
        return min((abs(s - value) for s in near if s is not None and s != value), default=0.0)

    def setCurrentValue(self, value: Any) -> None:
        """Go to the nearest stop, or one stop on if that is the present one."""
        slider, wanted, present = self._slider, float(value), self.currentValue()
        stops = slider.read().stops
        first = int(stops[0] is None)
        after = bisect_left(stops, wanted, first, key=lambda s: math.inf if s is None else s)
        near = [i for i in (after - 1, after) if 0 <= i < len(stops) and stops[i] is not None]
        place = min(near, key=lambda i: abs((stops[i] or 0) - wanted))
        if place == slider.value():
            place += (wanted > present) - (wanted < present)
        slider.setValue(max(place, 0))

    def _ends(self) -> list[float]:
        stops = self._slider.read().stops
        return [float(each) for each in (*stops[:2], *stops[-2:]) if each is not None]

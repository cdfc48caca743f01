"""A slider that jumps to where it is clicked."""

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSlider

from gui.style.theme import Theme


class Slider(QSlider):
    def __init__(self, theme: Theme) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.theme = theme
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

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

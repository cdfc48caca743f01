"""A chart: a pyqtgraph view with the theme's axes, which reports the pointer in its own units."""

from collections.abc import Callable, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy

from engine.base.arrays import Floats
from engine.training.snapshot import Bounds
from gui.charts.axis_labels import paint_axis_labels
from gui.charts.viewport import Viewport
from gui.style.painting import line_height
from gui.style.pixmap_cache import PixmapCache
from gui.style.theme import Theme
from gui.style.ticks import Ticks, ticks
from gui.widgets.accessible import Role, expose

_SEGMENTED_ABOVE = 80  # points in a curve


def path_through(x: Floats, y: Floats) -> QPainterPath:
    """One open path, made without a Python loop."""
    path: QPainterPath = pg.arrayToQPath(x, y)
    return path


class Chart(pg.GraphicsView):
    """Add curves with `line`, or any pyqtgraph item with `plot.addItem`.

    `under` and `over` paint in pixels, below and above the items; `mapping` gives the pixels.
    """

    pressed = Signal(float, float)
    dragged = Signal(float, float)
    released = Signal()
    hovered = Signal(float, float)
    left = Signal()

    def __init__(self, theme: Theme, x_title: str = "", y_title: str = "") -> None:
        super().__init__(background=theme.colours.card)
        self.theme = theme
        self.under: Callable[[QPainter], None] | None = None
        self.over: Callable[[QPainter], None] | None = None
        self.plot = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.plot.disableAutoRange()
        self.scene().addItem(self.plot)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # the axes are in the background
        self._titles = x_title, y_title
        self._names: Sequence[str] = ()
        self._axes: tuple[Bounds, Ticks | None, Ticks | None, bool] = (
            (0, 1, 0, 1),
            None,
            None,
            False,
        )
        self._dragging = False
        self._axes_cache, self._layouts = PixmapCache(0, max_pixels=1), 0
        self._lay_out()
        expose(self, Role.Chart)
        self.setAccessibleName("Chart")

    def in_words(self) -> str:
        """Its name without the hint about keys, and its axes. A legend has the numbers."""
        name = self.accessibleName().partition(":")[0]
        axes = " against ".join(filter(None, self._titles[::-1]))
        return name if axes in name else f"{name}: {axes}"

    def set_titles(self, x_title: str, y_title: str = "", names: Sequence[str] = ()) -> None:
        """`names` are the features, where a title holds one of them."""
        if ((x_title, y_title), names) != (self._titles, self._names):
            self._titles, self._names = (x_title, y_title), names
            self._lay_out()

    def show_range(
        self,
        bounds: Bounds,
        x_ticks: Ticks | None = None,
        y_ticks: Ticks | None = None,
        whole_x: bool = False,
    ) -> None:
        """Ticks are round numbers unless given. Those that would touch are thinned out."""
        if (bounds, x_ticks, y_ticks, whole_x) != self._axes:
            self._axes = bounds, x_ticks, y_ticks, whole_x
            self._lay_out()

    def line(
        self, colour: str | QColor, width: float = 2.0, style: Qt.PenStyle = Qt.PenStyle.SolidLine
    ) -> "ChartLine":
        line = ChartLine(self, colour, width, style)
        self.plot.addItem(line, ignoreBounds=True)
        return line

    def pixel(self, x: float, y: float) -> QPointF:
        return self.mapping.pixel(x, y)

    def redraw(self) -> None:
        """Call this when `under` or `over` would paint something else."""
        self.viewport().update()

    def draw_dot(
        self, painter: QPainter, x: float, y: float, colour: str, radius: float = 4
    ) -> None:
        painter.setPen(self.theme.pen(self.theme.colours.card))
        painter.setBrush(QColor(colour))
        painter.drawEllipse(self.pixel(x, y), radius * self.theme.scale, radius * self.theme.scale)

    def draw_vertical_line(
        self, painter: QPainter, x: float, colour: str, style: Qt.PenStyle
    ) -> None:
        rect, across = self.mapping.rect, round(self.pixel(x, 0).x()) + 0.5
        painter.setPen(self.theme.pen(colour, 1, style))
        painter.drawLine(QPointF(across, rect.top()), QPointF(across, rect.bottom()))

    def drawBackground(self, painter: QPainter, exposed: QRectF | QRect) -> None:
        painter.save()
        self._axes_cache.draw(painter, QRectF(self.rect()), self._layouts, self._paint_axes)
        if self.under is not None:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.under(painter)
        painter.restore()

    def drawForeground(self, painter: QPainter, exposed: QRectF | QRect) -> None:
        if self.over is not None:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.over(painter)
            painter.restore()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if "_axes" in vars(self):  # pyqtgraph resizes once while it is being made
            self._lay_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        near = self.mapping.rect.adjusted(-8, -8, 8, 8).contains(event.position())
        if event.button() == Qt.MouseButton.LeftButton and near:
            self._dragging = True
            self.pressed.emit(*self._position(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            self.dragged.emit(*self._position(event))
        elif self.mapping.rect.contains(event.position()):
            self.hovered.emit(*self._position(event))
        else:
            self.left.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._release()

    def hideEvent(self, event: QEvent) -> None:
        self._release()

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _release(self) -> None:
        if self._dragging:
            self._dragging = False
            self.released.emit()

    def _position(self, event: QMouseEvent) -> list[float]:
        left, right, bottom, top = self.mapping.bounds
        position = np.clip(self.mapping.position(event.position()), (left, bottom), (right, top))
        return [float(value) for value in position]

    def _lay_out(self) -> None:
        theme, (bounds, x_ticks, y_ticks, whole_x) = self.theme, self._axes
        line, metrics = line_height(theme, "small"), theme.metrics("small")
        x_title, y_title = self._titles
        top = round(line / 2)
        height = max(10, self.height() - top - round(line * (2 if x_title else 1)) - theme.px(4))
        if y_ticks is None:
            y_ticks = ticks(*bounds[2:], min(max(height / theme.px(19), 2.5), 7))
        widest = max((metrics.horizontalAdvance(text) for _, text in y_ticks), default=0)
        left = round(min(widest, self.width() / 3) + theme.px(8) + (line + 2 if y_title else 0))
        width = max(10, self.width() - left - theme.px(8))
        self.mapping = Viewport(bounds, (left, top, width, height))
        if x_ticks is None:
            x_ticks = ticks(*bounds[:2], max(width / theme.px(55), 2.5), whole_x)

        self._ticks = (
            [tick for tick in x_ticks if bounds[0] <= tick[0] <= bounds[1]],
            [tick for tick in y_ticks if bounds[2] <= tick[0] <= bounds[3]],
        )
        self._layouts += 1
        self.plot.setGeometry(self.mapping.rect)
        self.plot.setRange(xRange=bounds[:2], yRange=bounds[2:], padding=0)
        self.redraw()

    def _paint_axes(self, painter: QPainter, whole: QRectF) -> None:
        theme, rect = self.theme, self.mapping.rect
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(whole, QColor(theme.colours.card))
        painter.setPen(theme.pen(theme.colours.well))
        for value, _ in self._ticks[1]:
            y = round(self.pixel(0, value).y())
            painter.drawLine(QPointF(rect.left(), y), QPointF(rect.right(), y))
        paint_axis_labels(
            painter, whole, self.mapping, self._ticks, self._titles, theme, self._names
        )


class ChartLine(pg.PlotCurveItem):
    """A curve with gaps at NaN."""

    def __init__(
        self, chart: Chart, colour: str | QColor, width: float, style: Qt.PenStyle
    ) -> None:
        pen = chart.theme.pen(colour, width, style)
        pen.setCosmetic(True)
        solid = style == Qt.PenStyle.SolidLine
        if solid and pen.color().alpha() == 255:
            pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        self._chart = chart
        super().__init__(pen=pen, antialias=True, connect="finite")
        self._solid = solid

    def show_values(self, x: Floats, y: Floats) -> None:
        """Call it after the chart's `show_range`: values far outside are drawn just outside."""
        bottom, top = self._chart.mapping.bounds[2:]
        reach = 20 * (top - bottom)
        if len(x) or self.xData is None or len(self.xData):  # setting an empty curve is slow too
            # Twice as fast as a path, but the joints show, and each would start the dashes anew.
            self.setSegmentedLineMode("on" if self._solid and len(x) > _SEGMENTED_ABOVE else "off")
            self.setData(x, np.clip(y, bottom - reach, top + reach))
            self.setVisible(len(x) > 1)

    def boundingRect(self) -> QRectF:
        """The whole chart, which is repainted as a whole anyway. Measuring the curve is slow."""
        left, right, bottom, top = self._chart.mapping.bounds
        return QRectF(left, bottom, right - left, top - bottom)

"""The graph of a loss or of its slope, with the points on it and handles at ±b."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent

from engine.base.arrays import Floats
from engine.base.sentence import number
from engine.base.settings import Number, declared
from engine.models.linear import DescentSettings
from engine.training.snapshot import Bounds
from gui.state.app_state import AppState
from gui.style.painting import draw_tag, tag_size
from gui.topics.regression.error_chart import ErrorChart, round_up

_HANDLE_DISTANCE = 14  # how near the pointer must come to a handle
_STRETCH = {Qt.Key.Key_Up: 1.2, Qt.Key.Key_Down: 1 / 1.2}


class LossFunctionChart(ErrorChart):
    """With the focus, the up and down arrows widen and narrow b."""

    def __init__(self, app: AppState, title: str) -> None:
        super().__init__(app)
        self.set_titles(title)
        self.setAccessibleName(title)
        self.curve = self.line(app.theme.colours.ink)
        self.b: float | None = None
        self.dragging = False
        self._grab_offset = 0.0  # from the handle to where it was pressed
        self.under, self.over = self._paint_band, self._paint_handle
        self.pressed.connect(self._press_handle)
        self.dragged.connect(self._drag_handle)
        self.released.connect(self._release_handle)
        self.hovered.connect(self._update_cursor)

    def show_graph(self, errors: Floats, values: Floats, b: float | None) -> None:
        self.b = b
        top = round_up(float(np.nanmax(np.abs(values))) or 1.0)
        bottom = -top if np.nanmin(values) < 0 or not np.nanmax(values) else 0
        margin = (top - bottom) / 14
        # The handle has a strip of its own above the curve.
        ceiling = top + margin * (1 if b is None else 3.5)
        self._show_axes((float(errors[0]), float(errors[-1]), bottom - margin, ceiling))
        self.curve.show_values(errors, values)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if "curve" in vars(self):  # pyqtgraph resizes once while it is being made
            self._show_axes(self.mapping.bounds)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.b is not None and event.key() in _STRETCH:
            self._set_width(self.b * _STRETCH[Qt.Key(event.key())])
        else:
            super().keyPressEvent(event)

    def _show_axes(self, bounds: Bounds) -> None:
        """On a narrow axis, round ticks could leave only the zero."""
        ends = [(x, number(x)) for x in (bounds[0], 0.0, bounds[1])]
        self.show_range(bounds, ends if self.width() < self.theme.px(280) else None)

    def _near_handle(self, x: float) -> bool:
        if self.b is None:
            return False
        return abs(self.pixel(abs(x), 0).x() - self.pixel(self.b, 0).x()) <= self.theme.px(
            _HANDLE_DISTANCE
        )

    def _update_cursor(self, x: float, _: float) -> None:
        shapes = Qt.CursorShape
        self.viewport().setCursor(
            shapes.SizeHorCursor if self._near_handle(x) else shapes.ArrowCursor
        )

    def _press_handle(self, x: float, _: float) -> None:
        if self.b is not None and self._near_handle(x):
            self.dragging, self._grab_offset = True, x - float(np.copysign(self.b, x))
            self._app.document.begin_gesture()

    def _drag_handle(self, x: float, _: float) -> None:
        if self.dragging:
            reach = self.mapping.bounds[1]
            self._set_width(min(max(abs(x - self._grab_offset), reach / 100), reach))

    def _release_handle(self) -> None:
        if self.dragging:
            self.dragging = False
            self._app.document.end_gesture()

    def _set_width(self, b: float) -> None:
        domain = declared(DescentSettings)["loss_width"].domain
        assert isinstance(domain, Number)
        self._app.document.set(loss_width=min(max(float(f"{b:.2g}"), domain.low), domain.high))

    def _paint_band(self, painter: QPainter) -> None:
        theme = self.theme
        if self.b is not None:
            for band in self.mapping.region(np.array([-self.b]), np.array([self.b])):
                painter.fillRect(band, theme.tint(theme.colours.focus, 0.08))
            for edge in (-self.b, self.b):
                self.draw_vertical_line(painter, edge, theme.colours.focus, Qt.PenStyle.DashLine)
        self.draw_vertical_line(painter, 0, theme.colours.line, Qt.PenStyle.SolidLine)

    def _paint_handle(self, painter: QPainter) -> None:
        self.paint_markers(painter)
        if self.b is not None:
            size = tag_size("b", self.theme)
            left = min(self.pixel(self.b, 0).x() - size.width() / 2, self.width() - size.width())
            draw_tag(painter, QRectF(QPointF(left, 0), size), "b", self.theme, loud=True)

"""A chart with a marker for each point, linked to the canvas in both directions."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter

from engine.base.arrays import Floats, Ints
from engine.base.sentence import counted, number
from engine.training.run import RunState
from gui.canvas.paint_context import PaintContext, PointLayout
from gui.canvas.stamps import draw_points, uncovered
from gui.charts.chart import Chart
from gui.state.app_state import AppState
from gui.state.selection import PointerTarget
from gui.style.theme import faded
from gui.widgets.arrows import SIDEWAYS

_HOVER_DISTANCE = 10  # how near the pointer must come to a marker
_THIN_ABOVE = 1000  # beyond this, markers that others cover are not drawn


def round_up(size: float) -> float:
    """The next of 1, 1.5, 2, 3, 4, 6, 8, 10, …, so that an axis changes rarely while playing."""
    size = min(max(size, 1e-290), 1e290)
    power = 10.0 ** math.floor(math.log10(size))
    return next(power * each for each in (1, 1.5, 2, 3, 4, 6, 8, 10, 15) if power * each >= size)


class ErrorChart(Chart):
    """With the focus, the left and right arrows step through the markers."""

    def __init__(self, app: AppState) -> None:
        super().__init__(app.theme)
        self._app = app
        self._run_state = app.document.run_state
        self.which: Ints = np.empty(0, dtype=np.intp)
        self.places: Floats = np.empty((0, 2))
        self._pointing: PointerTarget | None = None
        self.over = self.paint_markers
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.hovered.connect(self._hover)
        self.left.connect(self.stop_pointing)
        app.selection.pointed_changed.connect(self.redraw)

    def show_points(self, run_state: RunState, which: Ints, places: Floats) -> None:
        """A marker at each of the (n, 2) places. A point may be among `which` several times."""
        self._run_state, self.which, self.places = run_state, which, places
        self.redraw()

    def in_words(self) -> str:
        if not len(heights := self.places[:, 1]):
            return super().in_words()
        spread = f"from {number(heights.min(), 3)} to {number(heights.max(), 3)}"
        return f"{super().in_words()}, with {counted(len(heights), 'marker')} {spread}"

    def pointed_markers(self) -> Ints:
        """The markers of the point that is pointed at, in whichever view."""
        point = self._app.selection.pointed.point
        if point is None or self._stale:
            return self.which[:0]
        return np.flatnonzero(self.which == point)

    def stop_pointing(self) -> None:
        if self._app.selection.pointed is self._pointing:
            self._app.selection.point_at(None)

    def paint_markers(self, painter: QPainter) -> None:
        theme, pixels, rect = self.theme, self._pixels(), self.mapping.rect
        room = math.sqrt(rect.width() * rect.height() / max(len(pixels), 1)) / 5
        radius = round(2 * min(max(room, 2.5 * theme.scale), 4.5 * theme.scale)) / 2
        # Only the radius is read from `placed` when the pixels are given.
        placed = PointLayout(pixels, np.ones(len(pixels), dtype=np.bool_), self.which, radius)
        context = PaintContext(
            self._run_state, self.mapping, theme, placed, True, False, self.devicePixelRatioF()
        )

        def draw(markers: Ints) -> None:
            if len(markers) > _THIN_ABOVE:
                markers = uncovered(pixels, markers, self.mapping, radius)
            draw_points(painter, context, self.which[markers], pixels=pixels[markers])

        lit = None if self._stale else self._app.selection.lit(self._run_state)
        painter.setOpacity(1 if lit is None else 0.2)
        draw(np.arange(len(pixels)))
        painter.setOpacity(1)
        if lit is not None:
            draw(np.flatnonzero(np.isin(self.which, lit)))
        painter.setPen(theme.pen(theme.colours.focus, 2))
        painter.setBrush(faded(theme.colours.focus, 0.15))
        for pixel in pixels[self.pointed_markers()]:
            painter.drawEllipse(QPointF(*pixel), radius + theme.px(4), radius + theme.px(4))
        if self.hasFocus():
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(rect)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in SIDEWAYS or not len(self.which):
            event.ignore()
            return
        by = SIDEWAYS[Qt.Key(event.key())]
        in_order = self.which[np.argsort(self.places[:, 0], kind="stable")]
        points = in_order[np.sort(np.unique(in_order, return_index=True)[1])]
        present = np.flatnonzero(points == self._app.selection.pointed.point)
        self._point_at(int(points[(present[0] + by) % len(points) if len(present) else min(by, 0)]))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.stop_pointing()

    @property
    def _stale(self) -> bool:
        """After an edit, and until the next refresh, indexes mean other points."""
        return self._run_state.scene.data is not self._app.document.scene.data

    def _pixels(self) -> Floats:
        """What lies beyond the axes is shown at their edge."""
        left, right, bottom, top = self.mapping.bounds
        return self.mapping.pixels(np.clip(self.places, (left, bottom), (right, top)))

    def _hover(self, x: float, y: float) -> None:
        distances = np.hypot(*(self._pixels() - self.pixel(x, y).toTuple()).T)
        if len(distances) and distances.min() <= self.theme.px(_HOVER_DISTANCE):
            self._point_at(int(self.which[distances.argmin()]))
        else:
            self.stop_pointing()

    def _point_at(self, point: int) -> None:
        if not self._stale and point != self._app.selection.pointed.point:
            self._pointing = PointerTarget(point, self._run_state.scene.data.points.x[point])
            self._app.selection.point_at(self._pointing)

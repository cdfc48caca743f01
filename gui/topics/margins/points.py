"""The scene's points in a picture of their own, linked to every other view."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from engine.base.arrays import Floats, Ints
from engine.training.run import RunState
from gui.canvas.marks import draw_pointed_ring
from gui.canvas.paint_context import PaintContext, PointLayout
from gui.canvas.stamps import draw_points
from gui.charts.viewport import Viewport
from gui.state.app_state import AppState
from gui.state.picture import shown
from gui.state.selection import PointerTarget

_MOST = 1500
_UNLIT = 0.25  # the opacity of the points that are not lit, while some are


def sample(which: Ints) -> Ints:
    return which[:: 1 + len(which) // _MOST]


class LinkedPoints:
    """`which` of the points at (n, 2) pixels."""

    def __init__(
        self,
        app: AppState,
        run_state: RunState,
        which: Ints,
        pixels: Floats,
        radius: float,
        ratio: float,
    ) -> None:
        self._app, scene = app, run_state.scene
        everywhere = np.zeros((len(scene.data.points), 2))
        everywhere[which] = pixels
        placed = PointLayout(everywhere, shown(scene), which, round(2 * radius) / 2)
        unused = Viewport((0, 1, 0, 1), (0, 0, 1, 1))
        self._context = PaintContext(run_state, unused, app.theme, placed, True, False, ratio)

    @property
    def _current(self) -> bool:
        return self._context.scene is self._app.document.scene

    def paint(self, painter: QPainter, which: Ints) -> None:
        context, selection = self._context, self._app.selection
        lit = selection.lit(context.run_state) if self._current else None
        bright = np.ones(len(which), np.bool_) if lit is None else np.isin(which, lit)
        painter.setOpacity(_UNLIT)
        draw_points(painter, context, which[~bright])
        painter.setOpacity(1)
        draw_points(painter, context, which[bright])
        if self._current and (point := selection.pointed.point) is not None and point in which:
            draw_pointed_ring(painter, context, point)

    def point_at(self, pixel: QPointF) -> None:
        if self._current:
            point = self._context.point_at(pixel)
            if point != self._app.selection.pointed.point:
                self._app.selection.point_at(PointerTarget(point))

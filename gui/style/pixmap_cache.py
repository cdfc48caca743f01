"""A cache of small pictures, each painted once and then copied to any position."""

import math
from collections.abc import Callable, Hashable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from gui.style.painting import is_vector


class PixmapCache:
    """`margin` is how far a picture may reach beyond its box. Copies land on whole pixels.

    When more than `max_pixels` are kept, all the pictures are dropped before another is made.
    """

    def __init__(self, margin: int, max_pixels: int = 4_000_000) -> None:
        self._margin, self._max_pixels, self._pixels = margin, max_pixels, 0
        self._pixmaps: dict[Hashable, QPixmap] = {}

    def draw(
        self,
        painter: QPainter,
        box: QRectF,
        key: Hashable,
        paint: Callable[[QPainter, QRectF], None],
    ) -> None:
        """`key` identifies everything that `paint` shows in a box of this size."""
        if is_vector(painter):
            paint(painter, box)
            return
        ratio, margin = painter.deviceTransform().m11(), self._margin
        width, height = box.width(), box.height()
        key = key, width, height, ratio
        if key not in self._pixmaps:
            if self._pixels > self._max_pixels:
                self._pixmaps, self._pixels = {}, 0
            across, down = (math.ceil((side + 2 * margin) * ratio) for side in (width, height))
            pixmap = self._pixmaps[key] = QPixmap(across, down)
            self._pixels += across * down
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as own:
                own.setRenderHint(QPainter.RenderHint.Antialiasing)
                paint(own, QRectF(margin, margin, width, height))
        painter.drawPixmap(QPointF(box.left() - margin, box.top() - margin), self._pixmaps[key])

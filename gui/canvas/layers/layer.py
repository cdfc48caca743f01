"""A layer of the canvas."""

from collections.abc import Callable
from typing import ClassVar

from PySide6.QtCore import QObject, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QPainter, QPixmap

from engine.arrays import Floats
from engine.scene import Scene
from gui.canvas.legend import Entry
from gui.canvas.sight import Sight
from gui.lab import Lab
from gui.look.painting import is_vector
from gui.memo import Memo

FIELD, TRAIL, BOUNDARY, POINTS, LABELS, POINTER = range(0, 600, 100)
_BANDS = 14


class Layer(QObject):
    """Paints one thing, clipped to the picture, on the screen and in exported figures alike.

    The canvas repaints after every change to the document or the links; a layer that changes for
    another reason emits `changed`.
    """

    changed = Signal()

    z: ClassVar[int] = BOUNDARY + 50  # higher layers are painted later
    opaque: ClassVar[bool] = False  # it covers the whole picture
    shows_model: ClassVar[bool] = True  # and so is hidden with the boundary

    def __init__(self, lab: Lab, parent: QObject) -> None:
        super().__init__(parent)
        self.lab = lab
        self._pixmap: Memo[tuple[QPixmap, list[QRect]]] = Memo()

    @staticmethod
    def suits(scene: Scene) -> bool:
        return True

    def paint(self, painter: QPainter, sight: Sight) -> None:
        raise NotImplementedError

    def legend(self) -> list[Entry]:
        """Entries should not come and go from step to step, as that would shift the picture."""
        return []

    def settle(self) -> None:
        """Finish any animation or background work now, as for a figure."""

    def retire(self) -> None:
        """The layer is no longer shown: stop any background work."""

    def paint_cached(
        self,
        painter: QPainter,
        sight: Sight,
        key: tuple[object, ...],
        paint: Callable[[QPainter], Floats | None],
    ) -> None:
        """Call `paint` only when the key, the view or the theme has changed.

        If it draws nothing but thin lines, it may return their (n, 4) segments. Then only the parts
        of the picture that they cross are copied in each frame.
        """
        if is_vector(painter):
            paint(painter)
            return
        # At a scale factor of 1.5 the picture's corner may fall between two pixels of the screen.
        rect = sight.viewport.rect
        corner = painter.deviceTransform().map(rect.topLeft())
        slip = QPointF(corner.x() % 1, corner.y() % 1) / sight.ratio
        rect.setTopLeft(rect.topLeft() - slip)

        def make() -> tuple[QPixmap, list[QRect]]:
            pixmap = QPixmap((rect.size() * sight.ratio).toSize())
            pixmap.setDevicePixelRatio(sight.ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as own:
                own.setRenderHint(QPainter.RenderHint.Antialiasing)
                own.translate(-rect.topLeft())
                segments = paint(own)
            if segments is None:
                return pixmap, [pixmap.rect()]
            ends = (segments.reshape(-1, 2, 2) - (rect.left(), rect.top())) * sight.ratio
            return pixmap, _bands(ends, pixmap.rect(), sight.theme.px(3) * sight.ratio)

        whole_key = (*key, sight.viewport, sight.theme, sight.ratio, slip)
        pixmap, parts = self._pixmap.get(whole_key, make)
        for part in parts:
            painter.drawPixmap(rect.topLeft() + QPointF(part.topLeft()) / sight.ratio, pixmap, part)


def _bands(ends: Floats, whole: QRect, margin: float) -> list[QRect]:
    """For each of some rows across `whole`, the stretch that (n, 2, 2) segments touch."""
    (left, top), (right, bottom) = (ends.min(axis=1) - margin).T, (ends.max(axis=1) + margin).T
    height, bands = -(-whole.height() // _BANDS), []
    for y in range(0, whole.height(), height):
        inside = (top < y + height) & (bottom > y)
        if inside.any():
            start, end = int(left[inside].min()), int(right[inside].max())
            bands.append(QRect(start, y, end - start + 1, height) & whole)
    return [band for band in bands if not band.isEmpty()]

"""A transparent pixmap that caches what is costly to draw and seldom changes."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from engine.base.arrays import Floats
from gui.canvas.paint_context import PaintContext
from gui.style.painting import is_vector

# If it draws nothing but thin lines, it may return their (n, 4) segments. Then only the parts of
# the pixmap that they cross are copied in each frame.
Paint = Callable[[QPainter], Floats | None]

_BANDS = 14


class LayerCache:
    def __init__(self) -> None:
        self._pixmap = QPixmap()
        self._parts: list[QRect] = []
        self._view: tuple[object, ...] = ()
        self._key: tuple[object, ...] = ()

    def show(
        self,
        painter: QPainter,
        context: PaintContext,
        key: tuple[object, ...],
        paint: Paint,
        changed: Callable[[], QRectF | None] = lambda: None,
    ) -> None:
        """Call `paint` only when the key, the view or the theme has changed.

        Under a new key, `changed` may name the only box that differs. `paint` is clipped to that.
        """
        if is_vector(painter):
            paint(painter)
            return
        # At a scale factor of 1.5 the picture's corner may fall between two pixels of the screen.
        rect = context.viewport.rect
        corner = painter.deviceTransform().map(rect.topLeft())
        slip = QPointF(corner.x() % 1, corner.y() % 1) / context.ratio
        rect.setTopLeft(rect.topLeft() - slip)
        view = (context.viewport, context.theme, context.ratio, slip, context.refinements)
        if (view, key) != (self._view, self._key):
            box = changed() if view == self._view else None
            self._view = ()  # in case painting fails halfway
            self._draw(context, rect, paint, box)
            self._view, self._key = view, key
        for part in self._parts:
            at = rect.topLeft() + QPointF(part.topLeft()) / context.ratio
            painter.drawPixmap(at, self._pixmap, part)

    def _draw(self, context: PaintContext, rect: QRectF, paint: Paint, box: QRectF | None) -> None:
        if box is None:
            if self._pixmap.size() != (size := (rect.size() * context.ratio).toSize()):
                self._pixmap = QPixmap(size)
            self._pixmap.setDevicePixelRatio(context.ratio)
            self._pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(self._pixmap) as painter:
            painter.translate(-rect.topLeft())
            if box is not None:
                painter.setClipRect(box)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
                painter.fillRect(rect, Qt.GlobalColor.black)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            segments = paint(painter)
        self._parts = [self._pixmap.rect()]
        if segments is not None:
            ends = (segments.reshape(-1, 2, 2) - (rect.left(), rect.top())) * context.ratio
            self._parts = _bands(ends, self._pixmap.rect(), context.theme.px(3) * context.ratio)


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

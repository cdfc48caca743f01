"""Reading the words at a place in any widget, by letting it paint into an engine that listens."""

from typing import Any

from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPaintDevice, QPaintEngine, QRegion, QTextItem
from PySide6.QtWidgets import QWidget

_METRIC = QPaintDevice.PaintDeviceMetric


class _Listener(QPaintEngine):
    def __init__(self, at: QPointF) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self._at = at
        self.heard: tuple[str, int] | None = None

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def _ignore(self, *arguments: object) -> None:
        pass

    updateState = drawPixmap = drawImage = drawPath = drawPolygon = drawTiledPixmap = _ignore  # type: ignore[assignment]
    drawLines = drawRects = drawEllipse = drawPoints = _ignore

    def drawTextItem(self, origin: Any, item: QTextItem) -> None:
        text, metrics = item.text(), QFontMetricsF(item.font())
        at = self.painter().combinedTransform().inverted()[0].map(self._at) - QPointF(origin)
        if QRectF(0, -metrics.ascent(), item.width(), metrics.height()).contains(at):
            passed = (metrics.horizontalAdvance(text[: n + 1]) < at.x() for n in range(len(text)))
            self.heard = text, sum(passed)


class _Paper(QPaintDevice):
    def __init__(self, widget: QWidget, listener: _Listener) -> None:
        super().__init__()
        self._listener, self._dpi = listener, widget.logicalDpiX()
        self._metrics = {
            _METRIC.PdmWidth: widget.width(),
            _METRIC.PdmHeight: widget.height(),
            _METRIC.PdmDepth: 32,
            _METRIC.PdmDevicePixelRatio: 1,
            _METRIC.PdmDevicePixelRatioScaled: 65536,
        }

    def paintEngine(self) -> QPaintEngine:
        return self._listener

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        return self._metrics.get(metric, self._dpi)


def words_at(widget: QWidget, at: QPoint) -> tuple[str, int] | None:
    """The run of text under a place, and the index of the character there."""
    listener = _Listener(QPointF(at))
    paper = _Paper(widget, listener)
    QWidget.render(widget, paper, QPoint(), QRegion(), QWidget.RenderFlag(0))
    return listener.heard

"""A paint device that passes a widget's painting to a custom paint engine."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QPaintDevice, QPaintEngine, QPainter, QRegion, QTextItem
from PySide6.QtWidgets import QWidget

_Metric = QPaintDevice.PaintDeviceMetric

TextCallback = Callable[
    [QPainter, QPointF, QTextItem], object
]  # the point starts the text's baseline


class UserPaintEngine(QPaintEngine):
    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True


class RecordingPaintDevice(QPaintDevice):
    """A device of a widget's size, on which an engine does the painting."""

    def __init__(self, widget: QWidget, engine: UserPaintEngine) -> None:
        super().__init__()
        self._engine = engine
        self._dpi = widget.logicalDpiX()  # with any other, text and axes are misplaced
        self._metrics = {
            _Metric.PdmWidth: widget.width(),
            _Metric.PdmHeight: widget.height(),
            _Metric.PdmDepth: 32,
            _Metric.PdmDevicePixelRatio: 1,
            _Metric.PdmDevicePixelRatioScaled: round(self.devicePixelRatioFScale()),
        }

    def paintEngine(self) -> QPaintEngine:
        return self._engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        return self._metrics.get(metric, self._dpi)


class _TextEngine(UserPaintEngine):
    def __init__(self, on_text: TextCallback) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self._on_text = on_text

    def _ignore(self, *arguments: object) -> None:
        pass

    updateState = drawPixmap = drawImage = drawPath = drawPolygon = drawTiledPixmap = _ignore  # type: ignore[assignment]
    drawLines = drawRects = drawEllipse = drawPoints = _ignore

    def drawTextItem(self, origin: Any, item: QTextItem) -> None:
        self._on_text(self.painter(), QPointF(origin), item)


def for_each_painted_text(widget: QWidget, on_text: TextCallback) -> None:
    """Call `on_text` with each run of text that a widget paints, leaving its children out."""
    recorder = RecordingPaintDevice(widget, _TextEngine(on_text))
    QWidget.render(widget, recorder, QPoint(), QRegion(), QWidget.RenderFlag(0))

"""Letting a widget paint into an engine of ours, to learn what it paints."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QPaintDevice, QPaintEngine, QPainter, QRegion, QTextItem
from PySide6.QtWidgets import QWidget

_Metric = QPaintDevice.PaintDeviceMetric

Hear = Callable[[QPainter, QPointF, QTextItem], object]  # the point starts the text's baseline


class Engine(QPaintEngine):
    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True


class Paper(QPaintDevice):
    """A device of a widget's size, on which an engine does the painting."""

    def __init__(self, widget: QWidget, engine: Engine) -> None:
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


class _Listener(Engine):
    def __init__(self, hear: Hear) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self._hear = hear

    def _ignore(self, *arguments: object) -> None:
        pass

    updateState = drawPixmap = drawImage = drawPath = drawPolygon = drawTiledPixmap = _ignore  # type: ignore[assignment]
    drawLines = drawRects = drawEllipse = drawPoints = _ignore

    def drawTextItem(self, origin: Any, item: QTextItem) -> None:
        self._hear(self.painter(), QPointF(origin), item)


def listen_to(widget: QWidget, hear: Hear) -> None:
    """Call `hear` with each run of text that a widget paints, leaving its children out."""
    paper = Paper(widget, _Listener(hear))
    QWidget.render(widget, paper, QPoint(), QRegion(), QWidget.RenderFlag(0))

"""Records what a widget paints as paths, text and images, in the figure's own pixels.

Qt's SVG and PDF devices are not given the widget itself: they do not clip its children, so a
scrolled list would spill over its neighbours, and `QWidget.render` rasterises for a printer.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QLineF, QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontInfo,
    QFontMetricsF,
    QImage,
    QLinearGradient,
    QPaintEngine,
    QPaintEngineState,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPen,
    QPixmap,
    QPolygonF,
    QTextItem,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from gui.style.paint_device import RecordingPaintDevice, UserPaintEngine
from gui.style.theme import faded
from gui.widgets.overrides import raising_override_errors

_Feature, _Dirty = QPaintEngine.PaintEngineFeature, QPaintEngine.DirtyFlag
_Hint = QPainter.RenderHint
# QPainter turns these into bitmaps by itself.
_RASTERISED_BY_QT = (
    _Feature.PatternBrush | _Feature.RadialGradientFill | _Feature.ConicalGradientFill
)
_CLIP_CHANGES = _Dirty.DirtyClipPath | _Dirty.DirtyClipRegion | _Dirty.DirtyClipEnabled
RIGHT_TO_LEFT = "\N{RIGHT-TO-LEFT MARK}"
_LONGEST_OUTLINE = 1e5  # pixels; a longer line would have too many dashes
_LONGEST_BITMAP = 2048  # pixels; a field is smooth, so more would only make the file larger


@dataclass(frozen=True)
class RecordedPath:
    """`crisp` shapes tile the picture, and should show no seams."""

    path: QPainterPath
    fill: QColor | QLinearGradient | None
    pen: QPen | None
    crisp: bool
    clip: QPainterPath | None


@dataclass(frozen=True)
class RecordedText:
    """`place` takes the origin to the start of the baseline."""

    text: str
    font: QFont
    colour: QColor
    width: float
    place: QTransform
    clip: QPainterPath | None


@dataclass(frozen=True)
class RecordedImage:
    image: QImage
    box: QRectF
    clip: QPainterPath | None = None


# An item has a clip only if it crosses it. One that lies wholly outside is left out.
PaintItem = RecordedPath | RecordedText | RecordedImage


def record_painting(widget: QWidget, size: QSize) -> list[PaintItem]:
    """The items in the order of painting, with the widget scaled to `size`."""
    engine, scale = _RecordingEngine(QRectF(QPoint(), size)), size.height() / widget.height()
    device = RecordingPaintDevice(widget, engine)
    with raising_override_errors(), QPainter(device) as painter:
        painter.scale(scale, scale)
        widget.render(painter, QPoint())
    return engine.items


def moved(item: PaintItem, by: QPointF) -> PaintItem:
    clip = None if item.clip is None else item.clip.translated(by)
    if isinstance(item, RecordedPath):
        fill = item.fill
        if isinstance(fill, QLinearGradient):
            fill = QLinearGradient(fill)
            fill.setStart(fill.start() + by)
            fill.setFinalStop(fill.finalStop() + by)
        return replace(item, path=item.path.translated(by), fill=fill, clip=clip)
    if isinstance(item, RecordedText):
        return replace(item, place=item.place * QTransform.fromTranslate(by.x(), by.y()), clip=clip)
    return replace(item, box=item.box.translated(by), clip=clip)


def _device_independent(given: QFont) -> QFont:
    font = QFont(given)
    font.setFamilies(given.families())
    font.setPixelSize(given.pixelSize() if given.pixelSize() > 0 else QFontInfo(given).pixelSize())
    font.setWeight(given.weight())
    return font


def _cut(shape: RecordedPath, clip: QPainterPath) -> list[RecordedPath]:
    """Some viewers ignore clips, so a path that reaches well beyond its clip is cut to it."""
    box, slack = shape.path.controlPointRect(), shape.pen.widthF() if shape.pen else 0
    room = clip.boundingRect().adjusted(-slack, -slack, slack, slack)
    nearly_inside = room.contains(box.topLeft()) and room.contains(box.bottomRight())
    if nearly_inside or (shape.pen and max(box.width(), box.height()) > _LONGEST_OUTLINE):
        return [shape]
    areas = [] if shape.fill is None else [(shape.path, shape.fill)]
    if shape.pen is not None:
        areas.append((QPainterPathStroker(shape.pen).createStroke(shape.path), shape.pen.color()))
    cut = [
        RecordedPath(path.intersected(clip), fill, None, shape.crisp, None) for path, fill in areas
    ]
    return [each for each in cut if not each.path.isEmpty()]


class _RecordingEngine(UserPaintEngine):
    def __init__(self, page: QRectF) -> None:
        super().__init__(_Feature.AllFeatures & ~_RASTERISED_BY_QT)
        self.items: list[PaintItem] = []
        self._page = page
        self._known_clip: tuple[QRectF, QPainterPath] | None = None

    def updateState(self, state: QPaintEngineState) -> None:
        if state.state() & _CLIP_CHANGES:
            self._known_clip = None

    def drawPath(self, path: QPainterPath) -> None:
        self._add_shape(path, filled=True)

    def drawPolygon(self, points: Iterable[Any], mode: QPaintEngine.PolygonDrawMode) -> None:
        path = QPainterPath()
        path.addPolygon(QPolygonF([QPointF(point) for point in points]))
        closed = mode != QPaintEngine.PolygonDrawMode.PolylineMode
        if closed:
            path.closeSubpath()
        if mode == QPaintEngine.PolygonDrawMode.WindingMode:
            path.setFillRule(Qt.FillRule.WindingFill)
        self._add_shape(path, filled=closed)

    def drawLines(self, lines: Iterable[Any]) -> None:
        path, solid = QPainterPath(), self.painter().pen().style() == Qt.PenStyle.SolidLine
        for line in map(QLineF, lines):
            if not (solid and path.elementCount() and path.currentPosition() == line.p1()):
                path.moveTo(line.p1())
            path.lineTo(line.p2())
        self._add_shape(path, filled=False)

    def drawTextItem(self, at: Any, text_item: QTextItem) -> None:
        painter = self.painter()
        font = _device_independent(text_item.font())
        text = text_item.text()
        place = QTransform.fromTranslate(at.x(), at.y()) * painter.deviceTransform()
        ink = place.mapRect(QFontMetricsF(font).tightBoundingRect(text))
        if text.strip() and self._clip().intersects(ink):
            if text_item.renderFlags() & QTextItem.RenderFlag.RightToLeft:
                # Qt gives a line in pieces. Alone, a bracket or a ≤ would not be mirrored.
                text = RIGHT_TO_LEFT + text + RIGHT_TO_LEFT
            colour = self._with_opacity(painter.pen().color())
            self.items.append(
                RecordedText(text, font, colour, text_item.width(), place, self._clip_for(ink))
            )

    def drawPixmap(self, box: Any, pixmap: Any, source: Any) -> None:
        self.drawImage(box, pixmap.toImage() if isinstance(pixmap, QPixmap) else pixmap, source)

    def drawImage(self, box: Any, image: Any, source: Any, flags: Any = None) -> None:
        """Cropped and resampled here, as viewers differ in how they enlarge an image."""
        painter, clip = self.painter(), self._clip()
        transform = painter.deviceTransform()
        seen = QRectF((transform.mapRect(QRectF(box)) & clip.boundingRect()).toAlignedRect())
        if seen.isEmpty():
            return
        scale = min(1, _LONGEST_BITMAP / max(seen.width(), seen.height()))
        width, height = math.ceil(seen.width() * scale), math.ceil(seen.height() * scale)
        cropped = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
        cropped.fill(Qt.GlobalColor.transparent)
        with QPainter(cropped) as own:
            own.setRenderHints(painter.renderHints() & _Hint.SmoothPixmapTransform)
            own.setOpacity(painter.opacity())
            own.scale(width / seen.width(), height / seen.height())
            own.translate(-seen.topLeft())
            own.setClipPath(clip)
            own.setTransform(transform, combine=True)
            own.drawImage(QRectF(box), image, QRectF(source))
        self.items.append(RecordedImage(cropped, seen))

    def _add_shape(self, path: QPainterPath, filled: bool) -> None:
        painter = self.painter()
        transform, smooth = painter.deviceTransform(), painter.testRenderHint(_Hint.Antialiasing)
        fill = self._fill(painter.brush(), transform) if filled else None
        pen = self._pen(painter.pen(), transform)
        path = transform.map(path)
        if pen is not None and not smooth and round(pen.widthF()) % 2:
            path.translate(0.5, 0.5)  # where the screen puts a line that is not antialiased
        reach = pen.widthF() / 2 if pen else 0
        box = path.controlPointRect().adjusted(-reach, -reach, reach, reach)
        if (fill is None and pen is None) or path.isEmpty() or not self._clip().intersects(box):
            return
        clip, crisp = self._clip_for(box), pen is None and not smooth
        shape = RecordedPath(path, fill, pen, crisp, clip)
        self.items += [shape] if clip is None else _cut(shape, clip)

    def _fill(self, brush: QBrush, transform: QTransform) -> QColor | QLinearGradient | None:
        if brush.style() == Qt.BrushStyle.LinearGradientPattern:
            given: Any = brush.gradient()
            transform = brush.transform() * transform
            placed = QLinearGradient(transform.map(given.start()), transform.map(given.finalStop()))
            for at, colour in given.stops():
                placed.setColorAt(at, self._with_opacity(colour))
            return placed
        colour = self._with_opacity(brush.color())
        return colour if brush.style() != Qt.BrushStyle.NoBrush and colour.alpha() else None

    def _pen(self, given: QPen, transform: QTransform) -> QPen | None:
        colour = self._with_opacity(given.color())
        brushless = given.brush().style() == Qt.BrushStyle.NoBrush  # as in an SVG without strokes
        if given.style() == Qt.PenStyle.NoPen or brushless or not colour.alpha():
            return None
        scale = 1 if given.isCosmetic() else math.sqrt(abs(transform.determinant()))
        pen = QPen(given)
        pen.setColor(colour)
        pen.setWidthF(given.widthF() * scale or 1)
        pen.setCosmetic(False)
        return pen

    def _with_opacity(self, colour: QColor) -> QColor:
        return faded(colour, colour.alphaF() * self.painter().opacity())

    def _clip_for(self, box: QRectF) -> QPainterPath | None:
        clip = self._clip()
        return None if clip.contains(box.adjusted(0.01, 0.01, -0.01, -0.01)) else clip

    def _clip(self) -> QPainterPath:
        """The part of the widget that is in sight, within the painter's own clip."""
        region, painter = self.systemClip(), self.painter()
        edges = self._page if region.isEmpty() else QRectF(region.boundingRect())
        if self._known_clip is None or self._known_clip[0] != edges:
            clip = QPainterPath()
            clip.addRect(edges)
            if painter.hasClipping():
                clip = clip.intersected(painter.deviceTransform().map(painter.clipPath()))
            self._known_clip = edges, clip
        return self._known_clip[1]

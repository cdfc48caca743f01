"""The pen, the highlighter and their eraser. They never touch the points."""

from typing import ClassVar, Literal, get_args

import numpy as np
from PySide6.QtCore import QLineF, QObject, QPointF, Qt
from PySide6.QtGui import QPainter

from engine.base.arrays import Floats
from engine.base.settings import Choice, Setting
from engine.training.ink import LONGEST_STROKE, MOST_STROKES, InkColour, Stroke
from gui.canvas.layers.ink import WIDTHS, paint_stroke, pixels_of
from gui.canvas.tools.tool import Pointer, Tool
from gui.state.app_state import AppState
from gui.state.preferences import preference

COLOURS = {name: name.capitalize() for name in get_args(InkColour)}
PEN_COLOUR = Setting("pen-colour", "red", "Colour of the pen", Choice(COLOURS), "")
HIGHLIGHTER_COLOUR = Setting(
    "highlighter-colour", "yellow", "Colour of the highlighter", Choice(COLOURS), ""
)
_SPACING = 2  # the least distance between the points of a stroke
_REACH = 10  # of the eraser


class _InkTool(Tool):
    in_bar = edits_points = False

    def remove(self, pointer: Pointer) -> None:
        self._erase(pointer, np.array([pointer.pixel.toTuple()]))

    def _erase(self, pointer: Pointer, pixels: Floats) -> None:
        """Remove each stroke that passes near one of (k, 2) pixels."""
        context, ink = pointer.context, self.app.document.view.ink
        kept = tuple(
            stroke
            for stroke in ink
            if _distance(pixels, pixels_of(stroke, context))
            > context.theme.px(_REACH + WIDTHS[stroke.tool] / 2)
        )
        if len(kept) < len(ink):
            self.app.document.edit_ink(kept, "erasing ink")


class PenTool(_InkTool):
    name, label, key = "pen", "Pen", "D"
    help = "Draw over the picture. A right-click removes a stroke."
    kind: ClassVar[Literal["pen", "highlighter"]] = "pen"
    colour: ClassVar[Setting] = PEN_COLOUR

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._points: list[tuple[float, float]] = []  # of the stroke that is under way
        self._last = QPointF()
        self._colour: InkColour = "red"
        app.document.gesture_ended.connect(self._end_stroke)

    def press(self, pointer: Pointer) -> None:
        self._colour = preference(self.colour)
        self._extend(pointer)

    def drag(self, pointer: Pointer) -> None:
        if QLineF(self._last, pointer.pixel).length() >= pointer.context.theme.px(_SPACING):
            if len(self._points) == LONGEST_STROKE:
                joint = self._points[-1]
                self._end_stroke()
                self._points = [joint]
            self._extend(pointer)

    def release(self, pointer: Pointer) -> None:
        self._end_stroke()

    def paint(self, painter: QPainter, pointer: Pointer) -> None:
        if self._points:
            paint_stroke(painter, self._stroke(), pointer.context)

    def _extend(self, pointer: Pointer) -> None:
        self._last = pointer.pixel
        x, y = pointer.context.viewport.position(pointer.pixel).clip(-1e300, 1e300).tolist()
        self._points.append((x, y))

    def _stroke(self) -> Stroke:
        return Stroke(tuple(self._points), self.kind, self._colour)

    def _end_stroke(self) -> None:
        if not self._points:
            return
        stroke, self._points, ink = self._stroke(), [], self.app.document.view.ink
        if len(ink) < MOST_STROKES:
            self.app.document.edit_ink((*ink, stroke), "drawing")
        else:
            self.app.notify(f"A picture holds at most {MOST_STROKES} strokes. Erase some first.")


class HighlighterTool(PenTool):
    name, label, key = "highlighter", "Highlighter", "L"
    help = "Mark a part of the picture with a broad, pale line."
    kind, colour = "highlighter", HIGHLIGHTER_COLOUR


class InkEraserTool(_InkTool):
    name, label, key = "ink-eraser", "Ink eraser", "Shift+E"
    help = "Drag over strokes of the pen or the highlighter to remove them."
    _last = QPointF()

    def press(self, pointer: Pointer) -> None:
        self._last = pointer.pixel
        self.remove(pointer)

    def drag(self, pointer: Pointer) -> None:
        count = 2 + int(QLineF(self._last, pointer.pixel).length() / _REACH)
        swept = np.linspace(self._last.toTuple(), pointer.pixel.toTuple(), count)
        self._last = pointer.pixel
        self._erase(pointer, swept)

    def paint(self, painter: QPainter, pointer: Pointer) -> None:
        theme = pointer.context.theme
        painter.setPen(theme.pen(theme.colours.muted, 1.2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(pointer.pixel, theme.px(_REACH), theme.px(_REACH))


INK_TOOLS = tuple(tool.name for tool in (PenTool, HighlighterTool, InkEraserTool))


def _distance(pixels: Floats, line: Floats) -> float:
    """The least from any of (k, 2) pixels to the segments between (n, 2) points."""
    ways = np.diff(line, axis=0, append=line[-1:])
    offsets = pixels[:, np.newaxis] - line
    along = (offsets * ways).sum(axis=2) / np.maximum((ways**2).sum(axis=1), 1e-9)
    gaps = offsets - along.clip(0, 1)[..., np.newaxis] * ways
    return float(np.sqrt((gaps**2).sum(axis=2).min()))

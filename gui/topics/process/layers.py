"""What the canvas shows of the process: its Gaussians, their handles and the Bayes boundary."""

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from engine.studies.floor import true_process
from engine.training.snapshot import OVERLAY_OPTION
from gui.canvas.layers.layer import LABELS, Layer
from gui.canvas.legend import LegendEntry
from gui.canvas.paint_context import PaintContext
from gui.state.app_state import AppState
from gui.style.icons import square
from gui.style.markers import draw_marker
from gui.style.painting import draw_segments, segments_along
from gui.style.theme import Theme
from gui.topics.process.editing import TOOL, chosen_index
from gui.topics.process.handles import handles_of, outline_of
from gui.topics.process.tool import ProcessTool
from gui.topics.studies.bayes import BayesLayer


class LiveBayesLayer(BayesLayer):
    """The Bayes boundary while the tool is in hand, unless the overlay draws it already."""

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        app.selection.hand_changed.connect(self.changed)

    @property
    def _wanted(self) -> bool:
        overlay = self.app.document.view.options.get(OVERLAY_OPTION)
        return self.app.selection.tool == TOOL and overlay != "bayes"

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        if self._wanted:
            super().paint(painter, context)

    def legend(self) -> list[LegendEntry]:
        return super().legend() if self._wanted else []


class GaussiansLayer(Layer):
    """The outlines and their handles, while the tool is in hand."""

    z, shows_model = LABELS, False
    suits = staticmethod(ProcessTool.suits)

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        mixture, theme = true_process(context.scene), context.theme
        if mixture is None or self.app.selection.tool != TOOL:
            return
        chosen = chosen_index(self.app, mixture) if theme.interactive else None
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for index, each in enumerate(mixture.gaussians):
            pixels = context.viewport.pixels(outline_of(mixture, index))
            pen = theme.pen(theme.colours.classes[each.label], 3 if index == chosen else 1.8)
            pen.setCapStyle(Qt.PenCapStyle.SquareCap)  # separate segments are quicker than a path
            painter.setPen(pen)
            draw_segments(painter, segments_along(pixels))
        for handle in reversed(handles_of(mixture)):
            at = context.viewport.pixel(*handle.position)
            if theme.interactive or handle.part == "mean":
                _draw_handle(painter, at, handle.part, mixture.gaussians[handle.index].label, theme)

    def legend(self) -> list[LegendEntry]:
        theme = self.app.theme
        if self.app.selection.tool != TOOL:
            return []
        parts = ("mean", "spread", "tilt")[: 1 + len(self.app.document.scene.data.axes)]

        def entry(part: str) -> LegendEntry:
            def swatch(painter: QPainter, box: QRectF) -> None:
                _draw_handle(painter, box.center(), part, None, theme)

            return LegendEntry(part, swatch, 0.8)

        return [entry(part) for part in parts[: None if theme.interactive else 1]]


def _draw_handle(
    painter: QPainter, at: QPointF, part: str, label: int | None, theme: Theme
) -> None:
    """A ring round the class's marker, a square or a dark disc. A legend's has no class."""
    colours = theme.colours
    painter.setPen(theme.pen(colours.ink, 2))
    painter.setBrush(QColor(colours.card))
    if part == "spread":
        painter.drawRect(square(at, theme.px(10)))
    elif part == "tilt":
        painter.setPen(theme.pen(colours.card, 1.5))
        painter.setBrush(QColor(colours.ink))
        painter.drawEllipse(at, theme.px(7), theme.px(7))
    else:
        radius = theme.px(6 if label is None else 11)
        painter.drawEllipse(at, radius, radius)
        if label is not None:
            draw_marker(painter, at, theme.px(5), label, theme)

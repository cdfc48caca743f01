"""The colour bar of a regression on two features, in the legend."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QLinearGradient, QPainter

from engine.base.sentence import number
from engine.training.scene import Scene
from gui.canvas.layers.field import RAMP_TINT
from gui.canvas.layers.layer import FIELD, Layer
from gui.canvas.legend import SWATCH, LegendEntry
from gui.canvas.paint_context import MODEL_HIDDEN, PaintContext
from gui.state.picture import value_range
from gui.style.painting import RIGHT, draw_text

_LENGTH = 110


class ColourBarLayer(Layer):
    """The bar's upper half has the points' colours, and its lower half the field's paler ones.

    A tick marks the prediction under the pointer.
    """

    z = FIELD
    shows_model = False

    @staticmethod
    def suits(scene: Scene) -> bool:
        return not scene.data.classes and len(scene.data.axes) > 1

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        """Nothing of it lies within the picture."""

    def legend(self) -> list[LegendEntry]:
        scene, theme = self.app.document.scene, self.app.theme
        low, high = value_range(scene)
        digits = next((n for n in range(3, 15) if number(low, n) != number(high, n)), 15)
        first = f"{_shortened(scene.data.shown_target)}:  {number(low, digits)}"
        last = number(high, digits)
        before, after = (
            theme.metrics("small").horizontalAdvance(text) + theme.px(5) for text in (first, last)
        )

        def swatch(painter: QPainter, box: QRectF) -> None:
            draw_text(painter, box, first, theme.font("small"), theme.colours.muted)
            draw_text(painter, box, last, theme.font("small"), theme.colours.muted, RIGHT)
            self._paint_bar(
                painter, box.adjusted(before, theme.px(3), -after, -theme.px(3)), low, high
            )

        wide = (before + after + theme.px(_LENGTH)) / (SWATCH * theme.scale)
        return [LegendEntry("", swatch, wide, live=True)]

    def _paint_bar(self, painter: QPainter, bar: QRectF, low: float, high: float) -> None:
        theme, document = self.app.theme, self.app.document
        stops = len(theme.colours.ramp) - 1
        for strength, top in ((1.0, 0.0), (RAMP_TINT, bar.height() / 2)):
            gradient = QLinearGradient(bar.topLeft(), bar.topRight())
            for stop in range(stops + 1):
                gradient.setColorAt(stop / stops, theme.tint(theme.ramp(stop / stops), strength))
            painter.fillRect(bar.adjusted(0, top, 0, 0), gradient)
        place = self.app.selection.pointed.place
        if place is not None and not document.option(MODEL_HIDDEN):
            value = float(
                document.run_state.frame.model.predict(place.reshape(1, -1)).outputs[
                    document.scene.data.output, 0
                ]
            )
            x = bar.left() + bar.width() * (min(max(value, low), high) - low) / (high - low)
            painter.setPen(theme.pen(theme.colours.ink, 2))
            reach = theme.px(2)
            painter.drawLine(QPointF(x, bar.top() - reach), QPointF(x, bar.bottom() + reach))


def _shortened(name: str) -> str:
    return name if len(name) <= 20 else name[:19] + "…"

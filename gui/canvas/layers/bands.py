"""The lines between the bands of a text axis."""

from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from engine.training.scene import Scene
from gui.canvas.layers.layer import TRAIL, Layer
from gui.canvas.paint_context import PaintContext
from gui.style.theme import faded


class BandsLayer(Layer):
    z = TRAIL - 10
    shows_model = False

    @staticmethod
    def suits(scene: Scene) -> bool:
        return scene.data.encoding.has_text

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        viewport, rect, theme = context.viewport, context.viewport.rect, context.theme
        painter.setPen(theme.pen(faded(theme.colours.ink, 0.18)))
        for direction, kind in enumerate(context.picture.slice.types):
            for level in range(1, len(kind.levels)):
                at = viewport.pixel(level - 0.5, level - 0.5)
                upright = QLineF(at.x(), rect.top(), at.x(), rect.bottom())
                level_line = QLineF(rect.left(), at.y(), rect.right(), at.y())
                painter.drawLine(level_line if direction else upright)

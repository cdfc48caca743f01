"""A layer of the canvas."""

from dataclasses import dataclass
from typing import ClassVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPainter

from engine.training.scene import Scene
from gui.canvas.layer_cache import LayerCache, Paint
from gui.canvas.legend import LegendEntry
from gui.canvas.paint_context import PaintContext
from gui.state.app_state import AppState

FIELD, TRAIL, BOUNDARY, POINTS, LABELS, POINTER = range(0, 600, 100)


class Layer(QObject):
    """Paints one thing, clipped to the picture, on the screen and in exported figures alike.

    The canvas repaints after every change to the document or the selection; a layer that changes
    for another reason emits `changed`.
    """

    changed = Signal()

    z: ClassVar[int] = BOUNDARY + 50  # higher layers are painted later
    opaque: ClassVar[bool] = False  # it covers the whole picture
    shows_model: ClassVar[bool] = True  # and so is hidden with the boundary
    on_wall: ClassVar[bool] = True  # False for what would crowd one of the wall's small canvases

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(parent)
        self.app = app
        self.sheet = LayerCache()

    @staticmethod
    def suits(scene: Scene) -> bool:
        return True

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        raise NotImplementedError

    def legend(self) -> list[LegendEntry]:
        """Entries should not come and go from step to step, as that would shift the picture."""
        return []

    def settle(self) -> None:
        """Finish any animation or background work now, as for a figure."""

    def retire(self) -> None:
        """The layer is no longer shown: stop any background work."""

    def paint_cached(
        self, painter: QPainter, context: PaintContext, key: tuple[object, ...], paint: Paint
    ) -> None:
        """Call `paint` only when the key, the view or the theme has changed."""
        self.sheet.show(painter, context, key, paint)


@dataclass(frozen=True)
class Overlay:
    """An optional layer. The canvas shows at most one, with its legend."""

    name: str
    title: str
    help: str
    layer: type[Layer]

"""With scaling off, the boundary that scaling would give, dotted beside the present one."""

from dataclasses import replace

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPainter

from engine.base.work import complete
from engine.models.neighbours import NeighboursModel
from engine.models.neighbours.wording import dominant_feature
from engine.training.scene import Scene
from gui.canvas.contours import boundary
from gui.canvas.layers.layer import TRAIL, Layer
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.paint_context import MODEL_HIDDEN, PaintContext
from gui.models.neighbours.common import model_of
from gui.state.app_state import AppState
from gui.topics.studies.model_lines import draw_dashed
from gui.widgets.memo import Memo

_MOST_POINTS = 20_000  # sorting more into a second k-d tree would hold up the painting
_WIDTH, _STYLE = 1.8, Qt.PenStyle.DotLine


class IfScaledLayer(Layer):
    """It is drawn at rest, and only where one feature outweighs the other."""

    z = TRAIL + 20
    on_wall = False

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._scaled: Memo[NeighboursModel] = Memo()

    @staticmethod
    def suits(scene: Scene) -> bool:
        if scene.value("scale") or not scene.data.classes or len(scene.data.y) > _MOST_POINTS:
            return False
        return bool(dominant_feature(NeighboursModel(scene.spec.training, scene.spec.settings)))

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        model, colour = model_of(context.run_state), context.theme.colours.test
        if model is None or not context.fine:
            return
        scaled = NeighboursModel(model.points, replace(model.settings, scale=True))
        scaled = self._scaled.get((model,), lambda: complete(scaled.indexed()))

        def paint(painter: QPainter) -> None:
            draw_dashed(painter, context, boundary(context, scaled), colour, _WIDTH, _STYLE)

        self.paint_cached(painter, context, (scaled, context.scene.rule), paint)

    def legend(self) -> list[LegendEntry]:
        theme = self.app.theme
        entry = line_entry("if scaled", theme, theme.colours.test, _WIDTH, _STYLE)
        return [] if self.app.document.option(MODEL_HIDDEN) else [entry]

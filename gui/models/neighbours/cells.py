"""With k = 1, the Voronoi cell of each training point."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QPainter

from engine.data.points import Set
from engine.models.neighbours.voronoi import VoronoiCells
from engine.scoring import DecisionRule
from engine.training.scene import Scene
from gui.canvas.contours import bisected
from gui.canvas.layers.layer import TRAIL, Layer
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.paint_context import MODEL_HIDDEN, PaintContext
from gui.models.neighbours.common import model_of
from gui.state.app_state import AppState
from gui.style.painting import draw_segments
from gui.widgets.memo import Memo

_MOST_CELLS = 1000  # more would be a grey mesh
_FEWEST_NODES = 8000  # on a coarser grid, the corners of the cells are visibly wrong


class VoronoiLayer(Layer):
    """The cells are drawn at rest only."""

    z = TRAIL
    on_wall = False

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._cells: Memo[VoronoiCells] = Memo()

    @staticmethod
    def suits(scene: Scene) -> bool:
        few = len(scene.data.subset(Set.TRAINING)) <= _MOST_CELLS
        return scene.value("n_neighbors") == 1 and len(scene.data.axes) > 1 and few

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        model, theme = model_of(context.run_state), context.theme
        if model is None or not context.fine:
            return
        cells = self._cells.get((model,), lambda: VoronoiCells.of(model))

        def paint(painter: QPainter) -> None:
            fine = context.grid(cells).layout.size >= _FEWEST_NODES
            if fine and (edges := bisected(context, cells, DecisionRule())) is not None:
                painter.setPen(theme.pen(theme.colours.faint, 1))
                draw_segments(painter, edges)

        self.paint_cached(painter, context, (cells,), paint)

    def legend(self) -> list[LegendEntry]:
        entry = line_entry("Voronoi cell", self.app.theme, self.app.theme.colours.faint, 1)
        return [] if self.app.document.option(MODEL_HIDDEN) else [entry]

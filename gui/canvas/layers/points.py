"""The points, with the misclassified ones ringed and on top."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QColor, QPainter

from engine.data.points import Set
from gui.canvas.layers.layer import POINTS, Layer
from gui.canvas.legend import LegendEntry
from gui.canvas.marker_batch import MarkerBatch
from gui.canvas.paint_context import MODEL_HIDDEN, PaintContext
from gui.canvas.stamps import FAINTEST, draw_points, thinned
from gui.state.app_state import AppState
from gui.state.live_run import is_heavy
from gui.style.markers import draw_marker, draw_ring
from gui.style.painting import is_vector
from gui.widgets.memo import Memo

_FEW = 400  # stamping so many is quicker than copying a picture of them
_MOST_RINGS = 600  # beyond this, while things move, nor are rings that others overlap
_CROWD = 2000  # more rings than this would hide the right points, and swap the classes' colours


class PointsLayer(Layer):
    z = POINTS
    shows_model = False

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._batch: Memo[MarkerBatch] = Memo()
        self._on_sheet: MarkerBatch | None = None

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        batch = self._batch.get((context.placed,), lambda: MarkerBatch.of(context))
        if len(batch.indexes) <= _FEW and context.scene.data.points.soft is None:
            draw_points(painter, context, batch.indexes, pixels=batch.pixels, fade=True)
        else:
            self._paint_on_sheet(painter, context, batch)
        # Judging so many points by a model that is about to be replaced would hold the window up.
        slow = is_heavy(context.scene) or context.run_state.evaluation.slow
        if context.model_hidden or (context.run_state.provisional and slow):
            return
        if not context.scene.family.decides(context.run_state.frame):
            return
        visible = context.placed.visible
        wrong = visible[context.run_state.evaluation.wrong[visible]]
        if len(wrong) > _MOST_RINGS:
            spacing = 12 if len(wrong) > _CROWD else 1 if context.fine else 5
            wrong = thinned(context, wrong, context.placed.radius * spacing)
        draw_points(painter, context, wrong, ringed=True, fade=True)

    def _paint_on_sheet(self, painter: QPainter, context: PaintContext, batch: MarkerBatch) -> None:
        """After an edit, only the markers around what has changed are drawn again."""
        plain = (
            context.scene.data.points.soft is None
        )  # or two different soft labels could compare equal

        def changed() -> QRectF | None:
            return batch.difference(self._on_sheet) if self._on_sheet and plain else None

        def paint(painter: QPainter) -> None:
            which, pixels = batch.indexes, batch.pixels
            if not is_vector(painter):
                self._on_sheet = batch if plain else None
                if painter.hasClipping():
                    some = batch.touching(painter.clipBoundingRect())
                    which, pixels = which[some], pixels[some]
            draw_points(painter, context, which, pixels=pixels, fade=True)

        self.sheet.show(painter, context, (batch,), paint, changed)

    def legend(self) -> list[LegendEntry]:
        scene, theme = self.app.document.scene, self.app.theme
        radius = theme.px(4.6)
        grey = QColor(theme.colours.muted if scene.data.classes else theme.colours.classes[0])

        def marker(which: Set, colour: QColor = grey) -> Callable[[QPainter, QRectF], None]:
            return lambda p, box: draw_marker(p, box.center(), radius, 0, theme, which, colour)

        entries = [LegendEntry("training", marker(Set.TRAINING), 0.7)]
        if scene.shares.validation or len(scene.data.subset(Set.VALIDATION)):
            entries.append(LegendEntry("validation", marker(Set.VALIDATION), 0.7))
        if len(scene.data.subset(Set.TEST)) and scene.seal != "sealed":
            entries.append(LegendEntry("test", marker(Set.TEST), 0.7))
        if self.app.document.picture.sliced:
            far = QColor(theme.tint(grey.name(), 1.5 * FAINTEST))
            entries.append(LegendEntry("far from the slice", marker(Set.TRAINING, far), 0.7))
        if scene.data.classes and not self.app.document.option(MODEL_HIDDEN):
            small = radius * 0.68
            entries.append(
                LegendEntry("misclassified", lambda p, b: draw_ring(p, b.center(), small, theme))
            )
        return entries

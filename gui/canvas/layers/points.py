"""The points, with the misclassified ones ringed and on top."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QColor, QPainter

from engine.data.points import Set
from gui.canvas.layers.layer import POINTS, Layer
from gui.canvas.legend import Entry
from gui.canvas.marker_batch import MarkerBatch
from gui.canvas.sight import MODEL_HIDDEN, Sight
from gui.canvas.stamps import draw_points, thinned
from gui.lab import Lab
from gui.live_run import is_heavy
from gui.look.markers import draw_marker, draw_ring
from gui.look.painting import is_vector
from gui.memo import Memo

_FEW = 400  # stamping so many is quicker than copying a picture of them
_MOST_RINGS = 600  # beyond this, while things move, nor are rings that others overlap


class PointsLayer(Layer):
    z = POINTS
    shows_model = False

    def __init__(self, lab: Lab, parent: QObject) -> None:
        super().__init__(lab, parent)
        self._batch: Memo[MarkerBatch] = Memo()
        self._on_sheet: MarkerBatch | None = None

    def paint(self, painter: QPainter, sight: Sight) -> None:
        batch = self._batch.get((sight.placed,), lambda: MarkerBatch.of(sight))
        if len(batch.indexes) <= _FEW and sight.scene.data.points.soft is None:
            draw_points(painter, sight, batch.indexes, pixels=batch.pixels)
        else:
            self._paint_on_sheet(painter, sight, batch)
        # Judging so many points by a model that is about to be replaced would hold the window up.
        if sight.model_hidden or (sight.moment.provisional and is_heavy(sight.scene)):
            return
        visible = sight.placed.visible
        wrong = visible[sight.moment.evaluation.wrong[visible]]
        if len(wrong) > _MOST_RINGS:
            wrong = thinned(sight, wrong, sight.placed.radius * (1 if sight.fine else 5))
        draw_points(painter, sight, wrong, ringed=True)

    def _paint_on_sheet(self, painter: QPainter, sight: Sight, batch: MarkerBatch) -> None:
        """After an edit, only the markers around what has changed are drawn again."""
        plain = sight.scene.data.points.soft is None  # or two pies could pass as alike

        def changed() -> QRectF | None:
            return batch.difference(self._on_sheet) if self._on_sheet and plain else None

        def paint(painter: QPainter) -> None:
            which, pixels = batch.indexes, batch.pixels
            if not is_vector(painter):
                self._on_sheet = batch if plain else None
                if painter.hasClipping():
                    some = batch.touching(painter.clipBoundingRect())
                    which, pixels = which[some], pixels[some]
            draw_points(painter, sight, which, pixels=pixels)

        self.sheet.show(painter, sight, (batch,), paint, changed)

    def legend(self) -> list[Entry]:
        scene, theme = self.lab.document.scene, self.lab.theme
        radius = theme.px(4.6)
        grey = QColor(theme.colours.muted if scene.data.classes else theme.colours.classes[0])

        def marker(which: Set) -> Callable[[QPainter, QRectF], None]:
            return lambda p, box: draw_marker(p, box.center(), radius, 0, theme, which, grey)

        entries = [Entry("training", marker(Set.TRAINING), 0.7)]
        if scene.shares.validation or len(scene.data.subset(Set.VALIDATION)):
            entries.append(Entry("validation", marker(Set.VALIDATION), 0.7))
        if len(scene.data.subset(Set.TEST)) and scene.seal != "sealed":
            entries.append(Entry("test", marker(Set.TEST), 0.7))
        if scene.data.classes and not self.lab.document.option(MODEL_HIDDEN):
            small = radius * 0.68
            entries.append(
                Entry("misclassified", lambda p, b: draw_ring(p, b.center(), small, theme))
            )
        return entries

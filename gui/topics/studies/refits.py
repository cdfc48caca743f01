"""The overlay that shows variance: the same design fitted to resamples of the training points."""

from dataclasses import replace
from time import perf_counter

import numpy as np
from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from engine.base.arrays import Floats
from engine.base.work import Work, complete
from engine.data.points import Set
from engine.models.learning import Model
from engine.studies.fitting import fit_key
from engine.studies.resampling import REFITS, refit
from engine.training.run import can_learn
from engine.training.scene import Scene
from gui.canvas.layers.layer import TRAIL, Layer
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.paint_context import PaintContext
from gui.charts.viewport import Viewport
from gui.state.app_state import AppState
from gui.state.jobs import SLICE, Job
from gui.style.painting import draw_segments, is_vector
from gui.style.theme import faded
from gui.topics.studies.model_lines import contour_levels, lines_of, needs_contours

_WIDTH, _OPACITY = 1.2, 0.42


class _RefitLine:
    """One refit's segments, kept in the picture's own units so that they follow a pan at once."""

    def __init__(
        self, model: Model, context: PaintContext, levels: list[float], key: object
    ) -> None:
        self.model, self.key = model, key
        # A coarse grid is ample for a thin, smooth line, but would cut off sharp corners.
        # The corners of a model that jumps are found by bisection instead.
        fine = not (context.scene.family.smooth or model.jumps)
        pixels = lines_of(replace(context, fine=fine), model, context.scene.rule, levels)
        left, right, bottom, top = context.viewport.bounds
        shares = (pixels.reshape(-1, 2) - context.viewport.box[:2]) / context.viewport.box[2:]
        self._positions = np.array([left, top]) + shares * (right - left, bottom - top)

    def segments(self, viewport: Viewport) -> Floats:
        return viewport.pixels(self._positions).reshape(-1, 4)


class RefitsLayer(Layer):
    """Painting starts the fits, and they pause when the canvas is out of sight."""

    z = TRAIL + 50

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self.job = Job(self)
        self.job.progressed.connect(self._stop_if_unseen)
        self.models: list[Model] = []
        self._lines: dict[int, _RefitLine] = {}
        self._scene: Scene | None = None
        self._fitting: Work[None] | None = None
        self._trace_all = False  # the next paint traces every line, however long that takes
        self._again = QTimer(self, singleShot=True)
        self._again.timeout.connect(self.changed)

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        self._follow(context.scene)
        if self._fitting is not None and not self.job.busy:
            self.job.start(self._fitting, at_once=0)
        self._trace(context, self._trace_all or is_vector(painter))
        self._trace_all = False

        def paint(painter: QPainter) -> None:
            for index in sorted(self._lines, key=lambda index: self.colour_of(index)[1]):
                line = self._lines[index]
                painter.setPen(context.theme.pen(faded(*self.colour_of(index)), _WIDTH))
                draw_segments(painter, line.segments(context.viewport))

        self.paint_cached(painter, context, tuple(self._lines.values()), paint)

    def traced(self) -> list[Model]:
        """The models whose lines are drawn."""
        return self.models

    def colour_of(self, index: int) -> tuple[str, float]:
        """With its opacity, for one of `traced`. The faintest lines are drawn first."""
        return self.app.theme.colours.validation, _OPACITY

    def legend(self) -> list[LegendEntry]:
        scene, theme = self.app.document.scene, self.app.theme
        text = f"{REFITS} refits"
        if not can_learn(scene):
            text = "refits need " + ("two classes" if scene.data.classes else "points")
        elif level := _middle_level(scene):
            text += f", at {level[0][1]}"
        return [line_entry(text, theme, faded(theme.colours.validation, 0.7), 1.5)]

    def settle(self) -> None:
        self._follow(self.app.document.scene)
        self.job.cancel()
        if self._fitting is not None:
            complete(self._fitting)
        self._trace_all = True

    def retire(self) -> None:
        self.job.cancel()
        self._again.stop()
        # Twenty forests, with their grids, take tens of megabytes.
        self.models, self._lines, self._scene, self._fitting = [], {}, None, None

    def _follow(self, scene: Scene) -> None:
        earlier, self._scene = self._scene, scene
        if earlier is scene:
            return
        alike = earlier is not None and fit_key(earlier) == fit_key(scene)
        if earlier is not None and alike:
            points = scene.data.subset(Set.TRAINING)
            if points.same_as(earlier.data.subset(Set.TRAINING)):
                return
        self.job.cancel()
        self.models = []
        self._fitting = self._fit(scene) if can_learn(scene) else None
        # During a drag the old lines stay until they are replaced, or they would flicker.
        dragging = self.app.document.in_gesture and earlier and scene.predicts_like(earlier)
        if not (dragging and self._fitting):
            self._lines = {}

    def _fit(self, scene: Scene) -> Work[None]:
        for index in range(REFITS):
            self.models.append((yield from refit(scene, index)))
            self.changed.emit()
            yield
        self._fitting = None

    def _trace(self, context: PaintContext, patient: bool) -> None:
        levels = [value for value, _ in _middle_level(context.scene)]
        key = (
            context.viewport,
            context.scene.rule.threshold,
            levels,
            context.refinements,
            context.scene.data.output,
        )
        deadline = perf_counter() + SLICE
        for index, model in enumerate(self.traced()):
            line = self._lines.get(index)
            if line is None or line.model is not model or line.key != key:
                if not patient and perf_counter() > deadline:
                    self._again.start()
                    return
                self._lines[index] = _RefitLine(model, context, levels, key)

    def _stop_if_unseen(self) -> None:
        canvas = self.parent()
        if isinstance(canvas, QWidget) and not canvas.isVisible():
            self.job.cancel()


def _middle_level(scene: Scene) -> list[tuple[float, str]]:
    """The one contour that is drawn, if any: several for each refit would be unreadable."""
    levels = contour_levels(scene) if needs_contours(scene) else []
    return levels[len(levels) // 2 :][:1]

"""Logistic regression fitted beside two-class LDA, and its line on the canvas."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QPainter

from engine.data.points import Points, Set
from engine.models.gaussian.logistic import DescentFit, descent_fit
from engine.training.run import can_learn
from engine.training.scene import Scene
from gui.canvas.layers.layer import Layer
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.paint_context import PaintContext
from gui.models.gaussian.common import is_two_class_lda
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.topics.studies.model_lines import draw_dashed, lines_of

DESCENT_LINE = "descent-line"
_WIDTH, _STYLE = 2.4, Qt.PenStyle.DashLine


class DescentFitter(QObject):
    """Keeps `fit` in step with the training points. The earlier fit stays while a drag goes on."""

    fitted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.fit: DescentFit | None = None
        self.job = Job(self)
        self._points: Points | None = None

    def follow(self, scene: Scene, dragging: bool) -> None:
        points, earlier = scene.data.subset(Set.TRAINING), self._points
        if earlier is not None and points.same_as(earlier):
            return
        self._points = points
        self.job.cancel()
        if not (dragging and can_learn(scene)):
            self.fit = None
        if can_learn(scene):
            self.blockSignals(True)  # the caller is about to read a fit that is ready at once
            self.job.start(descent_fit(scene.data), self._keep)
            self.blockSignals(False)

    def stop(self) -> None:
        self.job.cancel()
        self.fit = self._points = None

    def _keep(self, fit: DescentFit) -> None:
        self.fit = fit
        self.fitted.emit()


class DescentLineLayer(Layer):
    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._fitter = DescentFitter(self)
        self._fitter.fitted.connect(self.changed)

    @staticmethod
    def suits(scene: Scene) -> bool:
        return is_two_class_lda(scene)

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        self._fitter.follow(context.scene, self.app.document.in_gesture)
        if fit := self._fitter.fit:
            segments = lines_of(context, fit.model, context.scene.rule)
            draw_dashed(
                painter, context, segments, context.theme.colours.validation, _WIDTH, _STYLE
            )

    def legend(self) -> list[LegendEntry]:
        theme = self.app.theme
        return [line_entry("by descent", theme, theme.colours.validation, _WIDTH, _STYLE)]

    def settle(self) -> None:
        self._fitter.follow(self.app.document.scene, dragging=False)
        self._fitter.job.wait()

    def retire(self) -> None:
        self._fitter.stop()

"""The timeline: a slider over the steps of the run."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QSizePolicy

from gui.state.app_state import AppState
from gui.state.step_axis import StepAxis
from gui.style.painting import tooltip
from gui.widgets.slider import Slider, SliderReading


class Timeline(Slider):
    """The stretch before the latest edit is faded: those steps belonged to other points."""

    def __init__(self, app: AppState) -> None:
        super().__init__(app.theme, self._reading)
        self._app = app
        self._axis = StepAxis.of(app.document)
        self.setAccessibleName("Timeline")
        self.setToolTip(
            tooltip("Drag to any step since the last edit. Reset goes back to the start.")
        )
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.valueChanged.connect(app.player.go_to)
        self.sliderPressed.connect(app.player.pause)
        app.document.changed.connect(self._refresh)
        app.document.view_changed.connect(self._refresh)
        self._refresh()

    def handle_share(self) -> float:
        frame = self._app.document.run_state.frame
        return 1.0 if frame.solved else min(self._axis.share(frame.step), 1.0)

    def value_at(self, share: float) -> int:
        return self._axis.step(share)

    def paint_track(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), QColor(self.theme.colours.card))
        super().paint_track(painter)
        if origin := self._app.document.run_state.run.origin.step:
            self.paint_stretch(painter, 0, self._axis.share(origin), self.theme.colours.faint)

    def showEvent(self, event: QShowEvent) -> None:
        # Or each frame would also paint the cards behind it. The style sheet resets it before this.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # the window's own keys step

    def _reading(self) -> SliderReading:
        run_state, steps = self._app.document.run_state, range(self.maximum() + 1)
        if run_state.frame.solved:
            return SliderReading(None, "finished", steps)
        step = run_state.frame.step
        return SliderReading(step, f"{run_state.run.schedule.unit} {step:,}", steps)

    def _refresh(self) -> None:
        document = self._app.document
        self._axis = StepAxis.of(document)
        self.blockSignals(True)
        self.setRange(-1, min(self._axis.end, 2**31 - 1))
        frame = document.run_state.frame
        self.setValue(-1 if frame.solved else min(frame.step, self.maximum()))
        self.blockSignals(False)
        self.update()

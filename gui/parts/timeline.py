"""The timeline: a slider over the steps of the run."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QSizePolicy

from gui.controls.slider import Slider
from gui.lab import Lab
from gui.look.painting import tooltip
from gui.step_axis import StepAxis


class Timeline(Slider):
    """The stretch before the latest edit is faded: those steps belonged to other points."""

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab.theme)
        self._lab = lab
        self._axis = StepAxis.of(lab.document)
        self.setAccessibleName("Timeline")
        self.setToolTip(
            tooltip("Drag to any step since the last edit. Reset goes back to the start.")
        )
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.valueChanged.connect(lab.player.go_to)
        self.sliderPressed.connect(lab.player.pause)
        lab.document.changed.connect(self._refresh)
        lab.document.view_changed.connect(self._refresh)
        self._refresh()

    def handle_share(self) -> float:
        frame = self._lab.document.moment.frame
        return 1.0 if frame.jumped else min(self._axis.share(frame.step), 1.0)

    def value_at(self, share: float) -> int:
        return self._axis.step(share)

    def paint_track(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), QColor(self.theme.colours.card))
        super().paint_track(painter)
        if origin := self._lab.document.moment.run.origin.step:
            self.paint_stretch(painter, 0, self._axis.share(origin), self.theme.colours.faint)

    def showEvent(self, event: QShowEvent) -> None:
        # Or each frame would also paint the cards behind it. The style sheet resets it before this.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # the window's own keys step

    def _refresh(self) -> None:
        document = self._lab.document
        self._axis = StepAxis.of(document)
        self.blockSignals(True)
        self.setRange(-1, min(self._axis.end, 2**31 - 1))
        frame = document.moment.frame
        self.setValue(-1 if frame.jumped else min(frame.step, self.maximum()))
        self.blockSignals(False)
        self.update()

"""Plays the steps of a build, so that the room can follow them."""

from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation

from engine.training.run import RunState
from gui.state.app_state import AppState
from gui.state.jobs import Job

_STEP_MS, _SPLIT_MS, _LONGEST_MS = 250, 600, 4000
_FEW_STEPS = 12  # more begin slowly and speed up, as Play does


class BuildPlayback(QObject):
    """Any use of the player, and any edit, stops it where it is."""

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(parent)
        self._document = app.document
        self._end: RunState | None = None
        self._seeking = Job(self)
        self._steps = QVariantAnimation(self)
        self._steps.valueChanged.connect(self._show_step)
        self._steps.finished.connect(self.finish)
        app.player.state_changed.connect(self.stop)
        app.document.scene_changed.connect(self.stop)

    @property
    def playing(self) -> bool:
        return self._end is not None

    def play_from(self, step: int) -> None:
        """Go back to a step, and play from there up to the one that the document shows now."""
        end = self._document.run_state
        if (count := end.frame.step - step) <= 0:
            return
        each = _SPLIT_MS if end.run.schedule.finite else _STEP_MS
        easing = QEasingCurve.Type.InCubic if count > _FEW_STEPS else QEasingCurve.Type.Linear
        self._steps.setKeyValues([(0.0, step), (1.0, end.frame.step)])
        self._steps.setDuration(min(count * each, _LONGEST_MS))
        self._steps.setEasingCurve(easing)
        self._end = end
        self._show_step(step)
        self._steps.start()

    def finish(self) -> None:
        if (end := self._end) is not None:
            self.stop()
            self._document.present.show(end)

    def stop(self) -> None:
        self._end = None
        self._steps.stop()
        self._seeking.cancel()

    def _show_step(self, step: int) -> None:
        if self._end is not None and not self._seeking.busy:
            self._seeking.start(self._end.run.reach(step), self._document.present.show)

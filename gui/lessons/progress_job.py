"""A job that shows a notice with its progress and a Cancel button once it has run for a while."""

from collections.abc import Callable

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

from gui.state.app_state import AppState, Remedy
from gui.state.jobs import Job

_INTERVAL_MS = 400


class ProgressJob(Job):
    """`describe` says what the job is doing now."""

    reported = Signal()
    cancelled = Signal()  # by the user

    def __init__(self, parent: QObject, app: AppState, describe: Callable[[], str]) -> None:
        super().__init__(parent)
        self._app, self._describe, self._shown = app, describe, False
        self._clock = QElapsedTimer()
        self._reporting = QTimer(self, interval=_INTERVAL_MS)
        self._reporting.timeout.connect(self._report)
        self.busy_changed.connect(self._start_or_stop)

    def _start_or_stop(self) -> None:
        self._clock.start()
        self._reporting.start() if self.busy else self._reporting.stop()
        if self._shown:
            self._shown = False
            self._app.notify("")

    def _report(self) -> None:
        self._shown = True
        text = f"{self._describe()}… {self._clock.elapsed() // 1000 + 1} s"
        self._app.notify(text, Remedy("Cancel", self._cancel_by_user))
        self.reported.emit()

    def _cancel_by_user(self) -> None:
        self.cancel()
        self.cancelled.emit()

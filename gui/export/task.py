"""A running export. It works in slices, shows its progress and can be cancelled."""

from collections.abc import Callable
from time import sleep

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from engine.base.errors import InputError
from engine.base.work import Work
from gui.export.progress import ExportProgress
from gui.state.app_state import AppState
from gui.state.jobs import Job

FrameProgress = Callable[[int, int], object]  # takes the frames done and due

_PROGRESS_DELAY_MS = 200  # an export that ends sooner shows no progress
_POLLING_INTERVAL = 0.001  # seconds


def wait_until(ended: Callable[[], bool]) -> Work[None]:
    """Yield until `ended()` is true, sleeping in between."""
    while not ended():
        sleep(_POLLING_INTERVAL)
        yield


class ExportTask(QObject):
    """Its work returns the message that is shown when it ends."""

    ended = Signal()

    def __init__(self, window: QWidget, app: AppState, text: str, animation: bool) -> None:
        super().__init__(window)
        self._app, self.animation = app, animation
        self._work: Work[None] | None = None
        self._job = Job(self)
        self.progress = ExportProgress(window, app.theme, text, self.cancel)
        self._delay = QTimer(self, interval=_PROGRESS_DELAY_MS, singleShot=True)
        self._delay.timeout.connect(self.progress.place)

    def start(self, work: Work[str]) -> None:
        self.progress.place() if self.animation else self._delay.start()
        self._work = self._reported(work)
        self._job.start(self._work, at_once=0)

    def cancel(self) -> None:
        if self._work is not None:
            self._job.cancel()
            self._work.close()
            self._end()

    def _reported(self, work: Work[str]) -> Work[None]:
        try:
            self._app.notify((yield from work))
        except InputError as error:
            self._app.notify(str(error))
        except MemoryError:
            self._app.notify("There is not enough memory to export this.")
        except Exception:
            self._end()
            raise
        self._end()

    def _end(self) -> None:
        self._work = None
        self._delay.stop()
        self.progress.hide()
        self.progress.deleteLater()
        self.deleteLater()
        self.ended.emit()

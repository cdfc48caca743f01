"""Reading and writing whole files on a second thread, one after another."""

import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from engine.errors import InputError
from engine.learning import Work

T = TypeVar("T")
Failed = Callable[[str], object]

_POLLING_MS = 30
_NAP = 0.002  # seconds
# The window gives up Python's lock hundreds of times a frame, and by default would wait 5 ms each
# time to get it back from a busy thread.
_TURN = 0.0001  # seconds


def in_thread(call: Callable[[], T]) -> Work[T]:
    """An errand as part of a job. If the job is cancelled, the call runs on unheeded."""
    thread = _new_thread()
    future = thread.submit(call)
    thread.shutdown(wait=False)
    while wait([future], _NAP).not_done:
        yield
    return future.result()


def _new_thread() -> ThreadPoolExecutor:
    """It starts with its first call."""
    return ThreadPoolExecutor(1, "files", sys.setswitchinterval, (_TURN,))


class IoQueue(QObject):
    """A call may touch only immutable values. Its outcome is handed over on the GUI thread."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = _new_thread()
        self._pending: deque[tuple[Future[Any], Callable[[Any], object], Failed]] = deque()
        self._timer = QTimer(self, interval=_POLLING_MS)
        self._timer.timeout.connect(self._hand_over)

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    def start(self, call: Callable[[], T], done: Callable[[T], object], failed: Failed) -> None:
        self._pending.append((self._thread.submit(call), done, failed))
        self._timer.start()

    def wait(self, seconds: float | None = None) -> None:
        """Hand over what ends within this time, or everything."""
        wait([future for future, _, _ in self._pending], seconds)
        self._hand_over()

    def abandon(self) -> None:
        """What has started runs on, unheeded."""
        while self._pending:
            self._pending.pop()[0].cancel()

    def _hand_over(self) -> None:
        while self._pending and self._pending[0][0].done():
            future, done, failed = self._pending.popleft()
            try:
                result = future.result()
            except InputError as error:
                failed(str(error))
            except MemoryError:
                failed("There is not enough memory for so large a scene.")
            else:
                done(result)
        if not self._pending:
            self._timer.stop()

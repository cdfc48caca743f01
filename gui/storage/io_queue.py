"""Reading and writing whole files on a worker thread."""

import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from engine.base.errors import InputError
from engine.base.work import CANCELLED, Work

T = TypeVar("T")
Failed = Callable[[str], object]

_POLLING_MS = 30
_WAIT_PER_YIELD = 0.005  # seconds; each waking takes the GIL from the worker
# The GUI thread releases the GIL hundreds of times a frame. At the default interval it would wait
# 5 ms each time to get it back from a busy worker.
_SWITCH_INTERVAL = 0.0001  # seconds


def in_thread(call: Callable[[], T]) -> Work[T]:
    """Run `call` on a worker thread, yielding until it ends. Cancelling discards the result."""
    worker = _WorkerThread()
    future = worker.submit(call)
    try:
        while wait([future], _WAIT_PER_YIELD).not_done:
            yield
    finally:
        worker.cancel()
    return future.result()


def explain(error: BaseException) -> str:
    """A sentence for the user. An unexpected error is also passed to the fault log."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory."
    sys.excepthook(type(error), error, error.__traceback__)
    return "Something went wrong inside the app."


class _WorkerThread(ThreadPoolExecutor):
    def __init__(self) -> None:
        self._cancelled = Event()
        super().__init__(1, "files", _prepare_thread, (self._cancelled,))

    def cancel(self) -> None:
        """Drop the waiting calls. The running one stops at its next `stop_if_cancelled`."""
        self._cancelled.set()
        self.shutdown(wait=False, cancel_futures=True)


def _prepare_thread(cancelled: Event) -> None:
    sys.setswitchinterval(_SWITCH_INTERVAL)
    CANCELLED.set(cancelled)


class IoQueue(QObject):
    """Runs calls in order on one worker thread, and their callbacks on the GUI thread.

    A call may use only immutable values.
    """

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = _WorkerThread()
        self._pending: deque[tuple[Future[Any], Callable[[Any], object], Failed]] = deque()
        self._timer = QTimer(self, interval=_POLLING_MS)
        self._timer.timeout.connect(self._run_callbacks)

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    def start(
        self,
        call: Callable[[], T],
        done: Callable[[T], object] = lambda _: None,
        failed: Failed = lambda _: None,
    ) -> None:
        self._pending.append((self._worker.submit(call), done, failed))
        self._timer.start()

    def wait(self, seconds: float | None = None) -> None:
        """Block until all calls end or the time is up, then run the callbacks that are due."""
        wait([future for future, _, _ in self._pending], seconds)
        self._run_callbacks()

    def cancel(self) -> None:
        """Cancel every call. None of their callbacks runs."""
        self._pending.clear()
        self._worker.cancel()
        self._worker = _WorkerThread()

    def _run_callbacks(self) -> None:
        while self._pending and self._pending[0][0].done():
            future, done, failed = self._pending.popleft()
            if (error := future.exception()) is None:
                done(future.result())
            else:
                failed(explain(error))
        if not self._pending:
            self._timer.stop()

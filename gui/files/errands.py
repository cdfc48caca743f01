"""Reading and writing whole files on a second thread, one after another."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from engine.errors import InputError

T = TypeVar("T")
Failed = Callable[[str], object]

_POLLING_MS = 30


class Errands(QObject):
    """A call may touch only immutable values. Its outcome is handed over on the GUI thread."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, "files")  # starts with the first errand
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

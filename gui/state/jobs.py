"""Long work in slices between frames, so that the window never stalls and needs no thread."""

from collections.abc import Callable
from time import perf_counter
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from engine.base.errors import InputError
from engine.base.work import Work

T = TypeVar("T")

SLICE = 0.005  # seconds


class Job(QObject):
    """Runs one piece of `Work` at a time; starting another cancels the one before."""

    progressed = Signal()  # a slice ended with work left
    busy_changed = Signal()
    failed = Signal(str)  # with an InputError's message

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Work[Any] | None = None
        self._done: Callable[[Any], object] | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def start(
        self, work: Work[T], done: Callable[[T], object] | None = None, at_once: float = SLICE
    ) -> None:
        """Work for up to `at_once` seconds before returning, and then in the background."""
        self._work, self._done = work, done
        self._advance(at_once)

    def cancel(self) -> None:
        self._work = self._done = None
        self._set_busy(False)

    def wait(self) -> None:
        """Finish now, however long it takes."""
        while self._work is not None:
            self._advance()

    def _advance(self, seconds: float = SLICE) -> None:
        work, done = self._work, self._done
        if work is None:
            return
        deadline = perf_counter() + seconds
        try:
            while perf_counter() < deadline and self._work is work:
                next(work)
        except StopIteration as end:
            result = end.value
        except InputError as error:
            self.cancel()
            self.failed.emit(str(error))
            return
        except BaseException:
            self.cancel()
            raise
        else:
            if self._work is work:
                self._set_busy(True)
                self.progressed.emit()
            return
        self.cancel()
        if done is not None:
            done(result)

    def _set_busy(self, busy: bool) -> None:
        if busy != self.busy:
            self._timer.start() if busy else self._timer.stop()
            self.busy_changed.emit()

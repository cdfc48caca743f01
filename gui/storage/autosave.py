"""Keeps a copy of a window's scene or deck, and restores it after a quit or a crash."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import thread_time
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from engine.base.errors import InputError, NewerFileError
from engine.files.atomic import rename
from gui.state.app_state import AppState
from gui.state.preferences import damaged_name
from gui.storage.backups import UnsavedBackups, discard
from gui.storage.io_queue import IoQueue, explain
from gui.storage.loader import Loader
from gui.storage.recovery_files import RecoveryFile, RecoveryInfo, claim
from gui.storage.stamps import stamp_of

T = TypeVar("T")

IN_BACKUPS = "is in File, under Unsaved work."
_PROGRESS_DELAY = 0.3  # seconds
_RETRY_MS = 500
_PAUSE_FACTOR = 10  # the pause between writes, as a multiple of the last write's processor time


@dataclass(frozen=True)
class Recovered(Generic[T]):
    work: T
    title: str
    info: RecoveryInfo


def _timed(write: Callable[[Path], None], path: Path) -> float:
    """The thread's processor time. By the clock, a busy window would delay its own next copy."""
    start = thread_time()
    write(path)
    return thread_time() - start


class Autosave(QObject, Generic[T]):
    """A subclass says how its work is read, opened and written, and calls `schedule` on a change.

    Before quitting, the window asks every Autosave among its descendants for its `loss`.
    """

    noun: str  # what messages call the work
    fault_changed = Signal()
    save_as_requested = Signal()

    def __init__(self, app: AppState, parent: QWidget) -> None:
        super().__init__(parent)
        self._app = app
        self.backups, self._io, self.loader = UnsavedBackups(), IoQueue(self), Loader(app, parent)
        self.restored = False
        self.report = ""  # what the user must be told about restoring
        self.fault = ""  # why no copy is being kept
        self._file: RecoveryFile | None = None
        self._claimed: list[RecoveryFile] = []  # not empty only while restoring
        self._deferred: list[Callable[[], object]] = []
        self._stale = False
        self._pause_ms = 0
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._write)

    @property
    def worth_keeping(self) -> bool:
        """Whether the work holds something that is in no file of the user's."""
        raise NotImplementedError

    def _read(self, path: Path) -> Recovered[T]:
        """Runs on the worker thread."""
        raise NotImplementedError

    def _open(self, recovered: Recovered[T]) -> None:
        raise NotImplementedError

    def _writer(self) -> Callable[[Path], None]:
        """A function that writes the present work on the worker thread."""
        raise NotImplementedError

    def restore(self, paths: list[Path]) -> None:
        """Open the newest copy that no window holds, and move the others to the backups."""
        try:
            self._claimed = claim(paths)
        except InputError as error:
            self.fault = str(error)
            self._report(f"Your {self.noun} will not return after you quit, so save it. {error}")
            return
        left = [file for file in self._claimed if stamp_of(file.path)]
        if not left:
            self._end_restoring()
            return

        def give_up(cause: str = "") -> None:
            for file in left:
                self._back_up(file, f"Last {self.noun}", f"Your last {self.noun}")
            self._end_restoring()

        def read() -> dict[RecoveryFile, Recovered[T] | Exception]:
            return {file: self._try_to_read(file.path) for file in left}

        text = f"Bringing back your last {self.noun}…"
        self.loader.load(text, read, self._open_newest, give_up, _PROGRESS_DELAY, give_up)

    def after_restoring(self, call: Callable[[], object]) -> None:
        self._deferred.append(call) if self._claimed else call()

    def schedule(self, delay_ms: int) -> None:
        """Write a copy within this time, or later if writes are slow."""
        self._stale = True
        delay_ms = max(delay_ms, self._pause_ms)
        if self._file and not 0 <= self.timer.remainingTime() <= delay_ms:
            self.timer.start(delay_ms)

    def settle(self) -> None:
        """Write now whatever is still to be written."""
        self._io.wait()
        if self._stale:
            self._write()
            self._io.wait()

    def loss(self) -> str:
        """Why quitting now would lose work; empty if it would not."""
        self.settle()
        if self.fault and self.worth_keeping:
            return f"Your unsaved {self.noun} will be lost if you quit now. {self.fault}"
        return ""

    def release(self) -> None:
        """Stop, and unlock the files. Copies that were still being read stay for the next start."""
        self.timer.stop()
        self.loader.cancel()
        self._io.wait()
        for file in filter(None, (self._file, *self._claimed)):
            file.lock.unlock()
        self._file, self._claimed, self.fault = None, [], ""

    def _try_to_read(self, path: Path) -> Recovered[T] | Exception:
        try:
            return self._read(path)
        except Exception as error:  # `_set_aside` reports it, and the other files are still read
            return error

    def _open_newest(self, results: dict[RecoveryFile, Recovered[T] | Exception]) -> None:
        for file, result in results.items():
            if isinstance(result, Exception):
                self._set_aside(file, result)
            elif not self.restored:
                try:
                    self._open(result)
                except InputError as error:
                    self._set_aside(file, error)
                else:
                    self._file, self.restored = file, True
            elif result.info.precious:
                self._back_up(file, result.title, f"Another window's {self.noun}")
            else:
                discard(file.path)
        self._end_restoring()

    def _set_aside(self, file: RecoveryFile, error: Exception) -> None:
        self._report(f"Your last {self.noun} could not be brought back. {explain(error)}")
        if isinstance(error, InputError) and not isinstance(error, NewerFileError):
            with suppress(OSError):
                self._report(f"It is kept as “{rename(file.path, damaged_name(file.path))}”.")
        else:
            self._back_up(file, f"Last {self.noun}", "It")

    def _back_up(self, file: RecoveryFile, title: str, subject: str) -> None:
        with suppress(OSError):  # the file then stays for the next start
            self.backups.move_in(file.path, title)
            self._report(f"{subject} {IN_BACKUPS}")

    def _report(self, sentence: str) -> None:
        if sentence not in self.report:
            self.report = f"{self.report} {sentence}".lstrip()

    def _end_restoring(self) -> None:
        claimed, self._claimed = self._claimed, []
        self._file = self._file or next((each for each in claimed if not stamp_of(each.path)), None)
        if self._file is None:
            self.fault = f"“{claimed[0].path}” can be neither opened nor renamed."
            self._report(self.fault)
        for file in claimed:
            if file is not self._file:
                file.lock.unlock()
        while self._deferred:
            self._deferred.pop(0)()

    def _write(self) -> None:
        if self._file is None:
            return
        if self._io.busy:
            self.schedule(_RETRY_MS)
            return
        self.timer.stop()
        self._stale = False
        self._io.start(partial(_timed, self._writer(), self._file.path), self._written, self._fail)

    def _written(self, seconds: float) -> None:
        self._pause_ms = min(round(1000 * _PAUSE_FACTOR * seconds), 60_000)
        if self.fault:
            self.fault = ""
            self.fault_changed.emit()

    def _fail(self, cause: str) -> None:
        if not self.fault:
            self._app.notify(
                f"Your {self.noun} is not being kept for the next start, so save it. {cause}"
            )
        self.fault, self._stale = cause, True
        self.fault_changed.emit()

"""macOS names a double-clicked file in an event, where other systems give an argument."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    """A subclass, since an event filter on the application would see every widget's events."""

    _open: Callable[[Path], object] | None = None
    _waiting: Path | None = None

    def __init__(self) -> None:
        # macOS also sends the arguments as events, and Qt drops only those that it was given.
        # It would act on a flag, so it is given none.
        super().__init__([each for each in sys.argv if not each.startswith("-")])

    def open_files_with(self, open_file: Callable[[Path], object] | None) -> None:
        """A file that came before there was a window is opened now."""
        self._open = open_file
        self._open_waiting_files()

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QFileOpenEvent) and event.file()):
            return super().event(event)
        self._waiting = Path(event.file())
        self._open_waiting_files()
        return True

    def _open_waiting_files(self) -> None:
        if self._open is not None and self._waiting is not None:
            path, self._waiting = self._waiting, None
            self._open(path)

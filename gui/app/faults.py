"""An unexpected error must not end a lecture: it is logged, mentioned once, and work goes on."""

import contextlib
import sys
import traceback
from datetime import datetime
from types import TracebackType

from PySide6.QtCore import QObject, QTimer

from engine.base.errors import OUT_OF_MEMORY
from gui.state.app_state import AppState
from gui.state.preferences import user_folder

_LONGEST_LOG = 1_000_000  # bytes; a longer one is begun again
_REPEAT_MS = 2000


class FaultLog(QObject):
    """`record` serves as `sys.excepthook`, which Qt calls for errors in slots and paint events."""

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self._app = app
        self.path = user_folder() / "errors.log"
        self._seen: set[object] = set()
        self._logged = False

    def record(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        # A fault in painting would otherwise be reported sixty times a second.
        place = kind, *((each.filename, each.lineno) for each in traceback.extract_tb(trace)[-1:])
        if place in self._seen:
            return
        self._seen.add(place)
        if isinstance(error, MemoryError):  # not a bug, so it is not logged, and is mentioned again
            QTimer.singleShot(0, self, lambda: self._app.notify(OUT_OF_MEMORY))
            QTimer.singleShot(_REPEAT_MS, self, lambda: self._seen.discard(place))
            return
        text = "".join(traceback.format_exception(kind, error, trace))
        if sys.stderr is not None:  # a windowed program on Windows has none
            sys.stderr.write(text)
        self._logged = False
        with contextlib.suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            long = self.path.exists() and self.path.stat().st_size > _LONGEST_LOG
            with self.path.open("w" if long else "a", encoding="utf-8") as log:
                log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{text}\n")
            self._logged = True
        QTimer.singleShot(0, self, self._mention)  # not from inside a paint event

    def _mention(self) -> None:
        where = f" The details are in {self.path}." if self._logged else ""
        self._app.notify(f"Something went wrong inside the app. Your work is kept.{where}")

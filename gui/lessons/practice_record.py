"""The practice record in the preferences, beside the lessons' progress."""

from collections.abc import Callable

from engine.base.errors import InputError, NewerFileError
from engine.practice.progress import PracticeRecord
from gui.state.app_state import AppState
from gui.state.preferences import prefer, stored_text

_KEY, _DAMAGED = "practice/record", "practice/damaged-record"


class RecordStore:
    """A damaged record is set aside. One from a newer version is left as it is."""

    def __init__(self, app: AppState) -> None:
        self._app = app
        self._unstored: PracticeRecord | None = None  # in place of a newer version's

    def load(self) -> PracticeRecord:
        if self._unstored is not None:
            return self._unstored
        text = stored_text(_KEY)
        try:
            return PracticeRecord.decode(text)
        except NewerFileError:
            self._unstored = PracticeRecord()
            self._app.notify(
                "A newer Boundary Lab wrote your practice record. Today's is not kept."
            )
        except InputError:
            prefer(_DAMAGED, text)
            prefer(_KEY, "")
            self._app.notify("Your practice record could not be read, so it starts again.")
        return PracticeRecord()

    def update(self, change: Callable[[PracticeRecord], PracticeRecord]) -> None:
        """It is read again first, as another window may have changed it."""
        record = change(self.load())
        if self._unstored is None:
            prefer(_KEY, record.encode())
        else:
            self._unstored = record

"""Reading a file in the background, behind a progress dialog with a Cancel button."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QDialog, QWidget

from gui.state.app_state import AppState
from gui.storage.io_queue import Failed, IoQueue
from gui.widgets.dialogs import ask

T = TypeVar("T")


class Loader(IoQueue):
    def __init__(self, app: AppState, parent: QWidget) -> None:
        super().__init__(parent)
        self._app, self._parent = app, parent
        self._dialog: QDialog | None = None
        self._was_playing = False

    def load(
        self,
        text: str,
        read: Callable[[], T],
        done: Callable[[T], object],
        failed: Failed,
        delay: float,
        cancelled: Callable[[], object] | None = None,
    ) -> None:
        """Replace any read in progress. Block for up to `delay` seconds, then show the dialog."""

        def succeed(result: T) -> None:
            self._close_dialog()
            done(result)

        def fail(cause: str) -> None:
            self._close_dialog()
            failed(cause)

        self.cancel()
        self.start(read, succeed, fail)
        self.wait(delay)
        if self.busy and self._dialog is None:
            self._was_playing = self._app.player.playing
            if self._was_playing:
                self._app.player.engage(False)  # training would halve the speed of the read
            answers = [("Cancel", "Go on without it.", None)]
            self._dialog = ask(self._parent, self._app.theme, text, answers, waiting=True)
            self._dialog.rejected.connect(self.cancel)
            if cancelled is not None:
                self._dialog.rejected.connect(cancelled)

    def cancel(self) -> None:
        super().cancel()
        self._close_dialog()

    def _close_dialog(self) -> None:
        dialog, self._dialog = self._dialog, None
        if dialog is not None and dialog.isVisible():
            dialog.accept()
        if self._was_playing:
            self._was_playing = False
            self._app.player.engage(True)

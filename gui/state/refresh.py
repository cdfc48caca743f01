"""Spreads the refreshing of the panels over several frames."""

from collections.abc import Mapping
from typing import Protocol

from PySide6.QtCore import QObject, QTimer

from gui.state.app_state import AppState
from gui.state.live_run import is_heavy

_FAST = 15  # steps a second, from which the eye no longer follows each one
_FRAMES_A_ROUND = 8  # so each view is refreshed about eight times a second
PANEL_TURNS, PLAYER_TURN = (0, 2, 4), 6  # a light frame follows each heavy one
_IDLE_MS, _TURN_MS = 120, 8


class Refreshable(Protocol):
    def refresh(self) -> None: ...
    def underMouse(self) -> bool: ...


class RefreshScheduler(QObject):
    """Refreshes views when the document changes.

    During a drag or fast play they take turns, one a frame, and the canvas has the rest of the
    time. In slow play, after a gesture on the canvas, or with very many points, they follow it one
    by one. Otherwise they are all refreshed at once. `views` are keyed by their turn in a round.
    """

    def __init__(self, app: AppState, views: Mapping[int, Refreshable], parent: QObject) -> None:
        super().__init__(parent)
        self._app, self._views = app, views
        self._stale: set[int] = set()
        self._turn, self._just_stepped = 0, False
        self._seen = app.document.run_state
        self._catching_up = QTimer(self, singleShot=True)
        self._catching_up.timeout.connect(self._take_next)
        app.document.changed.connect(self.pace)
        app.document.gesture_ended.connect(self._end_gesture)
        app.player.ticked.connect(self._use_frame)
        app.player.state_changed.connect(self._refresh_or_queue)

    def pace(self) -> None:
        document, player = self._app.document, self._app.player
        seen, self._seen = self._seen, document.run_state
        self._stale.update(self._views)
        stepping = player.playing and not document.run_state.frame.converged
        fast = stepping and player.pace > _FAST
        if not document.scene.predicts_like(seen.scene):
            self.catch_up()
        elif fast or document.in_gesture:
            if document.run_state is not seen:
                self._turn = (self._turn + 1) % _FRAMES_A_ROUND
                self._refresh(self._turn)
            for index, view in self._views.items():
                if document.in_gesture and view.underMouse():  # it holds what is being dragged
                    self._refresh(index)
            self._catching_up.start(_IDLE_MS)
        elif stepping:
            self._just_stepped = True
            self._catching_up.start(_IDLE_MS)
        else:
            self._refresh_or_queue()

    def outdate(self, at_once: bool) -> None:
        """Mark every view stale, after a change of options or bounds."""
        self._stale.update(self._views)
        self._refresh_or_queue() if at_once else self._queue()

    def catch_up(self) -> None:
        self._catching_up.stop()
        for index in sorted(self._stale):
            self._refresh(index)

    def _use_frame(self) -> None:
        """In slow play, the frames between two steps have nothing else to do."""
        just_stepped, self._just_stepped = self._just_stepped, False
        if self._stale and not just_stepped and self._app.player.pace <= _FAST:
            self._refresh(min(self._stale))

    def _refresh_or_queue(self) -> None:
        self._queue() if is_heavy(self._app.document.scene) else self.catch_up()

    def _end_gesture(self) -> None:
        self._turn = 0  # so that the next begins with a light frame
        self._queue() if self._app.document.gesture_on_canvas else self.catch_up()

    def _queue(self) -> None:
        """Let the canvas show the change first."""
        if self._stale:
            self._catching_up.start(_TURN_MS * (2 + min(self._stale)))

    def _take_next(self) -> None:
        if self._stale:
            self._refresh(min(self._stale))
        if self._stale:
            self._catching_up.start(2 * _TURN_MS)

    def _refresh(self, index: int) -> None:
        if index in self._stale:
            self._stale.remove(index)
            self._views[index].refresh()

"""Decides when the panels are refreshed."""

from collections.abc import Sequence
from typing import Protocol

from PySide6.QtCore import QObject, Qt, QTimer

from gui.state.app_state import AppState

IN_STEP_UP_TO = 2000  # points
_MOVING_MS, _STILL_MS = 70, 16  # with a frame before and one after, the lag stays within 100 ms


class Refreshable(Protocol):
    def refresh(self) -> None: ...
    def underMouse(self) -> bool: ...


class RefreshScheduler(QObject):
    """Refreshes views with the canvas, so that every frame shows one step everywhere.

    With many points they follow the canvas instead, all together, about ten times a second.
    """

    def __init__(self, app: AppState, views: Sequence[Refreshable], parent: QObject) -> None:
        super().__init__(parent)
        self._app, self._views = app, views
        self._scene = app.document.scene
        self._lag = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._lag.timeout.connect(self._refresh)
        app.document.changed.connect(self._follow)

    def outdate(self, at_once: bool) -> None:
        """Refresh after a change of options or bounds."""
        self._follow() if at_once else self._put_off()

    def catch_up(self) -> None:
        if self._lag.isActive():
            self._refresh()

    def _follow(self) -> None:
        document = self._app.document
        earlier, self._scene = self._scene, document.scene
        dragged = document.in_gesture and any(view.underMouse() for view in self._views)
        few = len(self._scene.data.y) <= IN_STEP_UP_TO
        if few or dragged or not self._scene.predicts_like(earlier):
            self._refresh()
        else:
            self._put_off()

    def _put_off(self) -> None:
        if not self._lag.isActive():
            moving = self._app.player.playing or self._app.document.in_gesture
            self._lag.start(_MOVING_MS if moving else _STILL_MS)

    def _refresh(self) -> None:
        self._lag.stop()
        for view in self._views:
            view.refresh()

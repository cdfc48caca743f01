"""Remembers the window's size and position outside presentation mode."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRect
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from gui.state.preferences import prefer, store
from gui.widgets.placing import fitted

_PLACE, _MAXIMIZED = "window-place", "window-maximized"
_MOVES = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.WindowStateChange)


class WindowGeometry(QObject):
    def __init__(self, window: QWidget, presenting: Callable[[], bool]) -> None:
        super().__init__(window)
        self._window, self._presenting = window, presenting
        self._place, self._maximized = QRect(), False
        self._restore()
        self._record()
        window.installEventFilter(self)

    def remember(self) -> None:
        self._record()
        if self._place.isValid():
            prefer(_PLACE, self._place)
            prefer(_MAXIMIZED, "yes" if self._maximized else "no")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES:
            self._record()
        return False

    def _record(self) -> None:
        window = self._window
        if not (self._presenting() or window.isFullScreen() or window.isMinimized()):
            self._maximized = window.isMaximized()
            if window.normalGeometry().isValid():
                self._place = window.normalGeometry()

    def _restore(self) -> None:
        window, place = self._window, store().value(_PLACE)
        if not isinstance(place, QRect) or not place.isValid():
            return
        screen = QGuiApplication.screenAt(place.center())
        area = (screen or window.screen()).availableGeometry()
        if screen is None:
            place.moveCenter(area.center())
        if not area.contains(place) or place.top() == area.top():  # the screen has become smaller
            place = fitted(place, screen or window.screen())
        window.showNormal()
        window.setGeometry(place)
        if store().value(_MAXIMIZED) == "yes":
            window.showMaximized()

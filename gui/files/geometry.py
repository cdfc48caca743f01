"""Remembers where the window stood on the desk, never on the stage."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QRect
from PySide6.QtGui import QGuiApplication

from gui.preferences import prefer, store
from gui.presenting.presenter import onto_a_screen

if TYPE_CHECKING:
    from gui.window import Window

_PLACE, _MAXIMIZED = "window-place", "window-maximized"
_MOVES = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.WindowStateChange)


class Geometry(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._place, self._maximized = QRect(), False
        self._restore()
        self._note()
        window.installEventFilter(self)

    def remember(self) -> None:
        self._note()
        if self._place.isValid():
            prefer(_PLACE, self._place)
            prefer(_MAXIMIZED, "yes" if self._maximized else "no")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES:
            self._note()
        return False

    def _note(self) -> None:
        window = self._window
        if not (window.presenter.presenting or window.isFullScreen() or window.isMinimized()):
            self._maximized = window.isMaximized()
            if window.normalGeometry().isValid():
                self._place = window.normalGeometry()

    def _restore(self) -> None:
        window, place = self._window, store().value(_PLACE)
        if not isinstance(place, QRect) or not place.isValid():
            return
        place = onto_a_screen(place)
        room = (QGuiApplication.screenAt(place.center()) or window.screen()).availableGeometry()
        # The screen may have become smaller.
        place.setSize(place.size().boundedTo(room.size()))
        place.moveLeft(max(room.left(), min(place.left(), room.right() + 1 - place.width())))
        place.moveTop(max(room.top(), min(place.top(), room.bottom() + 1 - place.height())))
        window.showNormal()
        window.setGeometry(place)
        if store().value(_MAXIMIZED) == "yes":
            window.showMaximized()

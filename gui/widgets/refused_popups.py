"""Opens a popup inside its window if a Wayland compositor refuses it.

A popup there must name the key press that opened it. Weston refuses it if the key is already up
by then, as it is after a quick tap, or while the app is busy.
"""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent, QWindow
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

_AT_ONCE_MS = 200


def reopen_if_refused(popup: QWidget) -> None:
    if QGuiApplication.platformName().startswith("wayland"):
        popup.installEventFilter(_RefusalFilter(popup))


class _RefusalFilter(QObject):
    """A refusal is the system closing a popup before it is painted, or at once after."""

    def __init__(self, popup: QWidget) -> None:
        super().__init__(popup)
        self._painted = False
        self._just_painted = QTimer(self, interval=_AT_ONCE_MS, singleShot=True)

    def eventFilter(self, popup: QObject, event: QEvent) -> bool:
        if not (isinstance(popup, QWidget) and popup.isWindow()):
            return False
        kind = event.type()
        if kind == QEvent.Type.Show:
            self._painted = False
        elif kind == QEvent.Type.Paint and not self._painted:
            self._painted = True
            self._just_painted.start()
        elif kind == QEvent.Type.Close and event.spontaneous():
            refused = not self._painted or self._just_painted.isActive()
            if refused:
                event.ignore()
                QTimer.singleShot(0, popup, lambda: _InsideTheWindow(popup))
            return refused
        return False


class _InsideTheWindow(QObject):
    """Makes the popup a part of its window, until Esc, a choice or a click elsewhere closes it."""

    def __init__(self, popup: QWidget) -> None:
        super().__init__(popup)
        owner = popup.parentWidget()
        assert owner is not None
        self._popup, self._owner, window = popup, owner, owner.window()
        self._earlier_focus = window.focusWidget() or window
        focused, place = popup.focusWidget() or popup, window.mapFromGlobal(popup.pos())
        owner.destroyed.connect(popup.deleteLater)
        popup.setParent(window, Qt.WindowType.Widget)
        popup.move(place)
        popup.raise_()
        popup.show()
        focused.setFocus()
        popup.installEventFilter(self)
        window.windowHandle().installEventFilter(self)  # it sees the clicks on every widget

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(watched, QWindow):
            if isinstance(event, QMouseEvent) and kind == QEvent.Type.MouseButtonPress:
                inside = self._popup.geometry().contains(event.position().toPoint())
                return not inside and self._popup.close()
        elif kind == QEvent.Type.ShortcutOverride:  # the window's keys rest meanwhile
            event.accept()
            return True
        elif isinstance(event, QKeyEvent) and kind == QEvent.Type.KeyPress:
            return event.key() == Qt.Key.Key_Escape and self._popup.close()
        elif kind == QEvent.Type.Hide:
            if isValid(self._earlier_focus):
                self._earlier_focus.setFocus()
            QTimer.singleShot(0, self, self._restore)
        return False

    def _restore(self) -> None:
        """A menu is a popup again the next time."""
        self._popup.setParent(self._owner, Qt.WindowType.Popup)
        self.deleteLater()

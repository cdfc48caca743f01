"""A small window that opens beside something and closes on a click elsewhere."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QWidget

from gui.widgets.refused_popups import reopen_if_refused
from gui.widgets.tab_order import KeyboardFrame


class Popup(KeyboardFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.setProperty("role", "popup")
        reopen_if_refused(self)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Forward the event to the main window, which shows the definition of the clicked term."""
        parent = self.parentWidget()
        assert parent is not None
        QApplication.sendEvent(parent.window(), event)

    def pop_up(self, near: QPoint) -> None:
        """Open by a place on the screen, within the window that it belongs to."""
        parent = self.parentWidget()
        assert parent is not None
        room = parent.window().geometry()
        self.ensurePolished()
        size = self.sizeHint().boundedTo(room.size())
        x = min(near.x() + 12, room.right() + 1 - size.width())
        y = min(near.y() + 12, room.bottom() + 1 - size.height())
        self.setGeometry(max(x, room.left()), max(y, room.top()), size.width(), size.height())
        self.show()

"""Keeping a window on its screen, title bar included."""

from PySide6.QtCore import QMargins, QRect
from PySide6.QtGui import QScreen

# Qt knows a window's frame only once it is shown. No common desktop draws a larger one.
_FRAME = QMargins(8, 48, 8, 8)


def room_on(screen: QScreen) -> QRect:
    """Where a window's content may lie, so that its frame is on the screen too."""
    return screen.availableGeometry().marginsRemoved(_FRAME)


def fitted(place: QRect, screen: QScreen) -> QRect:
    """Moved into the screen's room, and made smaller if that is not enough."""
    room = room_on(screen)
    size = place.size().boundedTo(room.size())
    x = max(room.left(), min(place.left(), room.right() + 1 - size.width()))
    y = max(room.top(), min(place.top(), room.bottom() + 1 - size.height()))
    return QRect(x, y, size.width(), size.height())

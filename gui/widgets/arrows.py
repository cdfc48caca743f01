"""The direction of each arrow key."""

from PySide6.QtCore import Qt

SIDEWAYS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
# As (rows down, columns across).
ARROWS = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}

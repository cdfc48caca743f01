"""The window's way into lessons and decks."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction

from gui.parts.room import Room

if TYPE_CHECKING:
    from gui.window import Window


class Teacher(QObject):
    room_changed = Signal()  # `make_room` would now give another room

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.actions: list[QAction] = []  # for the main menu; the first is the top bar's button

    def make_room(self) -> Room | None:
        """The window's content while a lesson is open, for the present theme."""
        return None

    def turn(self, direction: int) -> bool:
        """A clicker's button: on (1) or back (−1). Returns whether a lesson took it."""
        return False

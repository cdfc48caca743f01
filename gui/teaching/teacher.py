"""The window's way into lessons, decks and the glossary. Each is imported when first used."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QContextMenuEvent

from gui.actions import action
from gui.parts.room import Room

if TYPE_CHECKING:
    from gui.teaching.course_list import CourseList
    from gui.teaching.deck_editor import DeckEditor
    from gui.teaching.definitions import Definitions
    from gui.teaching.school import School
    from gui.teaching.slide_state import SlideState
    from gui.window import Window


class Teacher(QObject):
    room_changed = Signal()  # `make_room` would now give another room

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        make = partial(action, window)
        course = "A course that sets the scene, asks questions and checks your answers."
        add = "Keep the picture and its panels as a slide of your own deck."
        glossary = "What the terms mean. A right-click on any term in the window also tells."
        # For the main menu; the first is the top bar's button.
        self.actions = [
            make("Lessons…", self.show_course, ("Ctrl+L",), course),
            make("Open a lesson or deck…", lambda: self.school.ask_what_to_open()),
            make("Add this view as a slide", lambda: self.deck.add_view(), ("Ctrl+D",), add),
            make("My deck…", lambda: self.deck.come_forward(), help="Arrange, save and present."),
            make("Glossary…", lambda: self.definitions.browse(), ("Ctrl+K",), glossary),
            make("What is this?", lambda: self.definitions.define_focus(), ("Shift+F1",)),
        ]
        window.installEventFilter(self)

    @cached_property
    def school(self) -> "School":
        from gui.teaching.school import School

        made = School(self._window)
        made.room_changed.connect(self.room_changed)
        return made

    @cached_property
    def course(self) -> "CourseList":
        from gui.teaching.course_list import CourseList

        return CourseList(self._window)

    @cached_property
    def deck(self) -> "DeckEditor":
        from gui.teaching.deck_editor import DeckEditor

        return DeckEditor(self._window)

    @cached_property
    def definitions(self) -> "Definitions":
        from gui.teaching.definitions import Definitions

        return Definitions(self._window)

    def show_course(self) -> None:
        self.course.come_forward()

    def open_file(self, path: Path | str) -> None:
        """Open a lesson or a deck. A fault in it is told in a notice, and changes nothing."""
        self.school.open_file(Path(path))

    def open_deck_backup(self, path: Path) -> None:
        self.deck.open_backup(path)

    def make_room(self) -> Room | None:
        """The window's content while a lesson is open, for the present theme."""
        return self.school.make_room() if self._window.lab.document.visiting else None

    def slide_state(self) -> "SlideState | None":
        """The open slide, for a figure of the window."""
        if not self._window.lab.document.visiting or self.school.sitting is None:
            return None
        from gui.teaching.slide_state import SlideState

        return SlideState.of(self.school.sitting)

    def turn(self, direction: int) -> bool:
        """A clicker's button: on (1) or back (−1). Returns whether a lesson took it."""
        return self._window.lab.document.visiting and self.school.turn(direction)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A right-click that no part of the window has a use for comes up to here.
        if isinstance(event, QContextMenuEvent):
            return self.definitions.define_at(event.globalPos())
        return False

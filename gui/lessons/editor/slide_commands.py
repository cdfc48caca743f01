"""Adding, copying, moving and deleting slides."""

from functools import cached_property, partial

from msgspec import structs
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from engine.base.errors import InputError
from engine.lessons.format import Layout, Slide
from gui.lessons.editor.layout_form import LAYOUTS
from gui.lessons.editor.live_slide import LiveSlide
from gui.lessons.editor.slide_edits import blank_slide
from gui.lessons.editor.slide_picker import SlidePicker
from gui.widgets.keys import native_keys
from gui.widgets.menus import add_item


class SlideCommands(QObject):
    created = Signal()  # a blank slide, whose title is still to be typed

    def __init__(self, live: LiveSlide, window: QWidget) -> None:
        super().__init__(live)
        self._live, self._deck, self._window = live, live.deck, window

    @cached_property
    def picker(self) -> SlidePicker:
        made = SlidePicker(self._live.app, self._window, self._deck)
        made.taken.connect(self.insert)
        return made

    def show_picker(self) -> None:
        self.picker.bring_to_front()

    def fill_new_menu(self, menu: QMenu) -> None:
        for layout, (name, help) in LAYOUTS.items():
            add_item(menu, name, partial(self.create, layout), help)
        menu.addSeparator()
        help = "Copy slides from the course, or from another deck."
        add_item(menu, "From a lesson…", self.show_picker, help)

    def fill_slide_menu(self, menu: QMenu) -> None:
        index, last = self._deck.index, len(self._deck.lesson.slides) - 1
        for text, run, able in (
            (native_keys("Duplicate\tCtrl+D"), self.duplicate, last >= 0),
            (native_keys("Move up\tCtrl+Up"), partial(self.move, -1), index > 0),
            (native_keys("Move down\tCtrl+Down"), partial(self.move, 1), index < last),
            ("Delete\tDel", self.delete, last >= 0),
        ):
            add_item(menu, text, run).setEnabled(able)

    def insert(self, slides: tuple[Slide, ...]) -> bool:
        try:
            self._deck.insert(*slides)
        except InputError as error:
            self._live.refused.emit(str(error))
            return False
        return True

    def create(self, layout: Layout = "picture-text") -> None:
        """It begins with the picture of the slide before it."""
        nearby = self._live.nearby()
        if self.insert((blank_slide(layout, nearby, has_wall=nearby.layout == "wall"),)):
            self.created.emit()

    def duplicate(self) -> None:
        if self._deck.slide is not None:
            self.insert((structs.replace(self._deck.slide),))

    def delete(self) -> None:
        if self._deck.slide is not None:
            self._deck.remove()

    def move(self, by: int) -> None:
        self._deck.move(self._deck.index, self._deck.index + by)

"""Beginning, opening and saving the deck."""

from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox, QWidget

from engine.base.errors import InputError
from engine.lessons import lesson_file
from engine.lessons.course import lesson_number
from engine.lessons.titles import plain_title
from gui.lessons.editor.file_names import ask_where_to_save
from gui.lessons.editor.live_slide import LiveSlide
from gui.lessons.lesson_loader import FILTER
from gui.storage import recent
from gui.widgets.keys import native_keys
from gui.widgets.menus import add_item

if TYPE_CHECKING:
    from gui.lessons.editor.homework_dialog import HomeworkDialog


def sources() -> dict[Path, str]:
    """The titles of the built-in lessons and of the sample deck."""
    titles = {}
    for path in lesson_file.built_in():
        with suppress(InputError):  # the list of lessons reports it
            titles[path] = f"{lesson_number(path)}. {plain_title(lesson_file.load(path).title)}"
    return titles | {lesson_file.SAMPLE_DECK: "The sample deck"}


class DeckFiles(QObject):
    refused = Signal(str)

    def __init__(self, live: LiveSlide, parent: QWidget) -> None:
        super().__init__(parent)
        self._live, self._deck, self._parent = live, live.deck, parent

    @cached_property
    def homework(self) -> "HomeworkDialog":
        from gui.lessons.editor.homework_dialog import HomeworkDialog

        return HomeworkDialog(self._live.app, self._parent, self._live.drafts)

    def show_homework(self) -> None:
        self.homework.bring_to_front()

    def fill_menu(self, menu: QMenu) -> None:
        add_item(menu, "New", self.new, "Begin an empty deck.")
        add_item(
            menu, native_keys("Open…\tCtrl+O"), self.ask_what_to_open, "Edit a deck or a lesson."
        )
        copies = menu.addMenu("Start from a copy of")
        for path, title in sources().items():
            add_item(copies, title, partial(self.open, path, copy=True))
        menu.addSeparator()
        for text, run in (
            (native_keys("Save\tCtrl+S"), self.save),
            (native_keys("Save as…\tCtrl+Shift+S"), self.save_as),
        ):
            help = "One file, with your private notes."
            add_item(menu, text, run, help).setEnabled(self._deck.slide is not None)

    def status(self) -> str:
        deck = self._deck
        if not deck.lesson.slides:
            text = ""
        elif deck.file and not deck.unsaved:
            text = f"Saved as {deck.file.name}."
        elif deck.fault:
            text = f"Not saved, and it will be lost if you quit. {deck.fault}"
        elif deck.file and deck.changed_elsewhere:
            text = f"{deck.file.name} has been changed elsewhere. Open… loads that version."
        else:
            where = deck.file.name if deck.file else "a file"
            text = f"Not saved to {where} yet. It will still be here after you quit."
        return f"{deck.report} {text}".strip()

    def new(self) -> None:
        if self._may_replace():
            self._deck.clear()

    def ask_what_to_open(self) -> None:
        start = str(self._deck.file or recent.folder())
        if name := QFileDialog.getOpenFileName(self._parent, "Edit a deck", start, FILTER)[0]:
            self.open(Path(name))

    def open(self, path: Path, backup: bool = False, copy: bool = False) -> None:
        def failed(cause: str) -> None:
            self.refused.emit(f"“{path.name}” cannot be opened here. {cause}")

        if self._may_replace():
            self._deck.open(path, failed, backup, copy)

    def save(self) -> bool:
        return self._save_to(self._deck.file) if self._deck.file else self.save_as()

    def save_as(self) -> bool:
        deck = self._deck
        if deck.slide is None:
            return False
        try:
            path = ask_where_to_save(self._parent, "Save the deck", deck.lesson.title, deck.file)
        except InputError as error:
            self.refused.emit(str(error))
            return False
        return path is not None and self._save_to(path)

    def _save_to(self, path: Path) -> bool:
        try:
            self._deck.save(path)
        except InputError as error:
            self.refused.emit(str(error))
            return False
        return True

    def _may_replace(self) -> bool:
        if not self._deck.worth_keeping:
            return True
        choice, question = QMessageBox.StandardButton, "Save the present deck first?"
        offered = choice.Save | choice.Discard | choice.Cancel
        answer = QMessageBox.question(self._parent, "My deck", question, offered)
        return self.save() if answer == choice.Save else answer == choice.Discard

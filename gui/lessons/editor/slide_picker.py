"""The dialog that takes slides from the built-in lessons, or from any other deck."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QListWidget, QWidget

from engine.base.sentence import counted
from engine.lessons.format import Lesson, Slide
from engine.lessons.titles import plain_title
from gui.lessons.deck import Deck
from gui.lessons.editor.deck_files import sources
from gui.lessons.lesson_loader import FILTER
from gui.lessons.tool_dialog import ToolDialog, plain_list
from gui.state.app_state import AppState
from gui.storage import recent
from gui.widgets.basics import button, column, frame, label, row
from gui.widgets.keys import native_keys

_HOW = native_keys("Choose slides with Ctrl or Shift. They go after your chosen slide.")


class SlidePicker(ToolDialog):
    """It stays open, so that slides can be taken from several lessons."""

    taken = Signal(object)  # a tuple of slides

    def __init__(self, app: AppState, parent: QWidget, deck: Deck) -> None:
        super().__init__(app, parent, "Slides from a lesson", (720, 560))
        self._deck = deck
        self._slides: tuple[Slide, ...] = ()

    def build(self) -> QWidget:
        theme, offered = self.app.theme, sources()
        self._paths = list(offered)
        self.lessons, self.slides = plain_list(theme, "Lessons"), plain_list(theme, "Their slides")
        self.lessons.addItems(list(offered.values()))
        self.lessons.currentRowChanged.connect(self._choose_lesson)
        self.slides.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.slides.itemSelectionChanged.connect(self._count)
        self.slides.itemActivated.connect(self._take)
        for each in (self.lessons, self.slides):
            each.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.status = label(_HOW, "note", wrap=True)
        self._add = button("", "Copy them into your deck.", "primary", self._take)
        other = button("From a file…", "Any lesson or deck.", on_click=self._choose_file)
        ends = row(other, None, self._add, button("Close", "Back to the deck.", on_click=self.hide))
        self._count()
        parts = (row(self.lessons, self.slides), self.status, ends)
        return frame("", column(*parts, margin=theme.px(14), spacing=theme.px(8)))

    def _choose_lesson(self, index: int) -> None:
        if index >= 0:
            self._read(self._paths[index])

    def _choose_file(self) -> None:
        if name := QFileDialog.getOpenFileName(
            self, "Take slides from", str(recent.folder()), FILTER
        )[0]:
            self.lessons.setCurrentRow(-1)
            self._read(Path(name))

    def _read(self, path: Path) -> None:
        self.slides.clear()
        self._deck.read(path, self._list, partial(self._refuse, path))

    def _list(self, lesson: Lesson, slides: tuple[Slide, ...]) -> None:
        self._slides = slides
        self.slides.addItems(
            [f"{n}. {plain_title(s.title)}" for n, s in enumerate(slides, start=1)]
        )
        self.status.setText(_HOW)

    def _refuse(self, path: Path, cause: str) -> None:
        self.status.setText(f"“{path.name}” cannot be opened. {cause}")

    def _count(self) -> None:
        count = len(self.slides.selectedItems())
        self._add.setText(f"Add {counted(count, 'slide')}" if count else "Add")
        self._add.setEnabled(count > 0)

    def _take(self) -> None:
        rows = sorted(index.row() for index in self.slides.selectedIndexes())
        self.status.setText(f"Added {counted(len(rows), 'slide')}. Choose more, or close.")
        self.taken.emit(tuple(self._slides[row] for row in rows))
        self.slides.clearSelection()

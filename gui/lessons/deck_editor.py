"""The dialog in which a lecturer names, arranges, saves and presents the slides of a deck."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox, QPlainTextEdit, QWidget

from engine.base.errors import InputError
from engine.lessons.format import LONGEST_TEXT, LONGEST_TITLE, SUFFIX, Slide
from engine.lessons.titles import plain_title
from gui.lessons.deck import Deck, slide_of
from gui.lessons.lesson_loader import FILTER
from gui.lessons.tool_dialog import ToolDialog, plain_list
from gui.state.app_state import AppState
from gui.style.painting import tooltip
from gui.widgets.basics import button, column, frame, label, row

_NOTES = "Shown beside the picture in the window. When you present, they stay hidden."


def _line(name: str, help: str) -> QLineEdit:
    made = QLineEdit()
    made.setAccessibleName(name)
    made.setToolTip(tooltip(help))
    made.setMaxLength(LONGEST_TITLE)
    return made


class DeckEditor(ToolDialog):
    """`shown_panels` gives the names of the panels on screen."""

    view_requested = Signal(object, int)  # the deck as a Lesson, and the index of a slide
    present_requested = Signal()

    def __init__(
        self, app: AppState, parent: QWidget, shown_panels: Callable[[], list[str]]
    ) -> None:
        super().__init__(app, parent, "My deck", (680, 440))
        self.deck, self._shown_panels = Deck(app, parent), shown_panels
        self._deleted: list[tuple[int, Slide]] = []
        self._index = -1
        self.rebuild()
        self.deck.fault_changed.connect(self._show_status)
        self.deck.replaced.connect(self._show_new_deck)
        self.deck.save_as_requested.connect(self._save_before_quitting)
        self.deck.after_restoring(self._show_restored)

    def add_view(self) -> None:
        """Add a slide after the selected one, and select its title for typing."""
        document = self.app.document
        self.app.player.settle()
        panels = self._shown_panels()
        title = ", ".join(filter(None, (document.scene.title[:80], document.scene.kind.label)))
        snapshot = document.snapshot()

        def add() -> None:
            try:
                self.deck.insert(
                    self._index + 1, slide_of(snapshot, title, panels, self.app.selection)
                )
            except InputError as error:
                self.app.notify(str(error))
                return
            self._index += 1
            self.bring_to_front()
            self.title.setFocus()
            self.title.selectAll()

        self.deck.after_restoring(add)

    def open_backup(self, path: Path) -> None:
        """Edit a deck from “Unsaved work”."""
        self.bring_to_front()
        self.deck.after_restoring(partial(self._open_file, path, backup=True))

    def build(self) -> QWidget:
        theme = self.app.theme
        self.name = _line("Deck title", "The name of the whole deck.")
        self.name.textEdited.connect(self._rename)
        self.slides = plain_list(theme, "Slides")
        self.slides.currentRowChanged.connect(self._select)
        self.slides.itemActivated.connect(self._view)
        self.title = _line("Slide title", "Enter keeps it and goes back to the picture.")
        self.title.textEdited.connect(self._edit_slide)
        self.title.returnPressed.connect(self.hide)
        self.notes = QPlainTextEdit()
        self.notes.setAccessibleName("Notes")
        self.notes.setToolTip(tooltip(_NOTES))
        self.notes.setPlaceholderText(_NOTES)
        self.notes.setTabChangesFocus(True)
        self.notes.textChanged.connect(self._edit_slide)
        self.status = label("", "note", wrap=True)
        self._up = button("Up", "Move this slide earlier.", on_click=partial(self._move, -1))
        self._down = button("Down", "Move this slide later.", on_click=partial(self._move, 1))
        self._undo = button("Undo delete", "Bring the slide back.", "quiet", self._undelete)
        self._with_slides = (
            button("Delete", "Take this slide out.", on_click=self._delete),
            button("Save as…", "Save the deck as one file, to hand out.", on_click=self._save),
            button("View", "Look at this slide in the window.", on_click=self._view),
            button("Present", "Fill the screen, from the first slide.", "primary", self._present),
        )
        delete, save, view, present = self._with_slides
        add = button("Add this view", "Make a slide of what the window shows.", "", self.add_view)
        new = button("New", "Begin an empty deck.", on_click=self._new)
        edit = button("Open…", "Edit a deck that was saved.", on_click=self._open)
        arranging = row(self._up, self._down, delete, None, self._undo)
        left = column(label("Deck", "note"), self.name, self.slides, arranging)
        right = column(label("Title", "note"), self.title, label("Notes", "note"), self.notes)
        middle = row(left, right, spacing=theme.px(14))
        middle.setStretch(0, 1)
        middle.setStretch(1, 1)
        ends = row(new, edit, save, None, add, view, present)
        made = frame(
            "", column(middle, self.status, ends, margin=theme.px(14), spacing=theme.px(8))
        )
        self._fill_list()
        return made

    def _show_restored(self) -> None:
        self._index = len(self.deck.lesson.slides) - 1
        self._fill_list()
        if self.deck.report:
            self.app.notify(self.deck.report)

    def _show_new_deck(self) -> None:
        self._deleted.clear()
        self._fill_list()

    def _fill_list(self) -> None:
        slides = self.deck.lesson.slides
        self.name.setText(self.deck.lesson.title)
        self.slides.blockSignals(True)
        self.slides.clear()
        self.slides.addItems(
            [f"{n}. {plain_title(s.title)}" for n, s in enumerate(slides, start=1)]
        )
        index = min(max(self._index, 0), len(slides) - 1)
        self.slides.setCurrentRow(index)
        self.slides.blockSignals(False)
        self._select(index)

    def _select(self, index: int) -> None:
        self._index, slides = index, self.deck.lesson.slides
        self.title.setText(slides[index].title if slides else "")
        self.notes.blockSignals(True)
        self.notes.setPlainText(slides[index].notes if slides else "")
        self.notes.blockSignals(False)
        for each in (self.title, self.notes, *self._with_slides):
            each.setEnabled(bool(slides))
        self._up.setEnabled(index > 0)
        self._down.setEnabled(index < len(slides) - 1)
        self._undo.setEnabled(bool(self._deleted))
        self._show_status()

    def _show_status(self) -> None:
        deck = self.deck
        if not deck.lesson.slides:
            text = "Set up a picture in the window, then add it here (Ctrl+D)."
        elif deck.file and not deck.unsaved:
            text = f"Saved as {deck.file.name}."
        elif deck.fault:
            text = f"Not saved, and it will be lost if you quit. {deck.fault}"
        elif deck.file and deck.changed_elsewhere:
            text = f"{deck.file.name} has been changed elsewhere. Open… loads that version."
        else:
            text = "Not saved to a file yet. It will still be here after you quit."
        self.status.setText(f"{deck.report} {text}".lstrip())

    def _rename(self, title: str) -> None:
        self.deck.rename(title)
        self._show_status()

    def _edit_slide(self) -> None:
        notes = self.notes.toPlainText()
        self.deck.edit_slide(self._index, self.title.text(), notes[:LONGEST_TEXT])
        title = self.deck.lesson.slides[self._index].title
        self.slides.item(self._index).setText(f"{self._index + 1}. {plain_title(title)}")
        self._show_status()
        if len(notes) > LONGEST_TEXT:
            self.status.setText(f"Only the first {LONGEST_TEXT:,} characters of notes are kept.")

    def _move(self, by: int) -> None:
        self.deck.move(self._index, self._index + by)
        self._index += by
        self._fill_list()

    def _delete(self) -> None:
        self._deleted.append((self._index, self.deck.remove(self._index)))
        self._fill_list()

    def _undelete(self) -> None:
        self._index, slide = self._deleted.pop()
        self.deck.insert(self._index, slide)
        self._fill_list()

    def _view(self) -> None:
        self.view_requested.emit(self.deck.lesson, self._index)

    def _present(self) -> None:
        self.hide()
        self.view_requested.emit(self.deck.lesson, 0)
        self.present_requested.emit()

    def _save(self) -> bool:
        usual = str(self.deck.file or "") or self.deck.lesson.title.replace("/", " ") + SUFFIX
        name = QFileDialog.getSaveFileName(self, "Save the deck", usual, FILTER)[0]
        if not name:
            return False
        path = Path(name if name.lower().endswith(SUFFIX) else name + SUFFIX)
        if path != Path(name) and path.exists():
            self.status.setText(f"{path.name} exists. To replace it, choose it by its full name.")
            return False
        try:
            self.deck.save(path)
        except InputError as error:
            self.status.setText(str(error))
            return False
        self._show_status()
        return True

    def _save_before_quitting(self) -> None:
        self.bring_to_front()
        self._save()

    def _may_replace(self) -> bool:
        if not self.deck.worth_keeping:
            return True
        choice = QMessageBox.StandardButton
        offered = choice.Save | choice.Discard | choice.Cancel
        answer = QMessageBox.question(self, "My deck", "Save the present deck first?", offered)
        return self._save() if answer == choice.Save else answer == choice.Discard

    def _new(self) -> None:
        if self._may_replace():
            self.deck.clear()

    def _open(self) -> None:
        start = str(self.deck.file or "")
        if name := QFileDialog.getOpenFileName(self, "Edit a deck", start, FILTER)[0]:
            self._open_file(Path(name))

    def _open_file(self, path: Path, backup: bool = False) -> None:
        def failed(cause: str) -> None:
            self.status.setText(f"“{path.name}” cannot be opened here. {cause}")

        if self._may_replace():
            self.deck.open(path, failed, backup)

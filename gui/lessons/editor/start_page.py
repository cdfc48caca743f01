"""What the editor shows while its deck has no slides."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.lessons.lesson_file import SAMPLE_DECK
from gui.lessons.editor.deck_files import DeckFiles
from gui.lessons.editor.slide_commands import SlideCommands
from gui.style.theme import Theme
from gui.widgets.basics import button, column, frame, label, row
from gui.widgets.keys import native_keys

_EMPTY = native_keys(
    "This deck has no slides yet. In the main view, Ctrl+D adds whatever it shows."
)


def start_page(theme: Theme, files: DeckFiles, slides: SlideCommands) -> QWidget:
    title, sample = partial(slides.create, "section"), partial(files.open, SAMPLE_DECK, copy=True)
    buttons = (
        button("Add a title slide", "A section title.", "primary", title),
        button("Take slides from a lesson…", "From the course.", on_click=slides.show_picker),
        button("Start from the sample deck", "A whole lecture, to change.", on_click=sample),
        button("Set homework…", "It needs no slides.", on_click=files.show_homework),
    )
    lines = (row(None, label(native_keys(_EMPTY)), None), row(None, *buttons, None))
    return frame("", column(None, *lines, None, spacing=theme.px(14)))

"""The form for a slide's title and text."""

from PySide6.QtCore import Signal

from engine.lessons.format import LONGEST_TITLE, Slide
from gui.lessons.editor.form import SlideForm, TextField, line_field
from gui.widgets.basics import Part, label

_TEXT = "- A bullet, **bold** words, a formula $x_1^2$, a [[glossary term]]"
_NOTES = "Plain text under the slide's own, for students who open the deck"


class WordsForm(SlideForm):
    title_finished = Signal()  # by Enter

    def parts(self, slide: Slide) -> list[Part]:
        self.title = line_field("Title", "It may hold $formulas$.", slide.title, LONGEST_TITLE)
        self.title.textEdited.connect(self._retitle)
        self.title.returnPressed.connect(self.title_finished)
        self.text = self.markup("Text", ("text",), _TEXT, lines=9)
        self.notes = TextField("Notes for students", 2, _NOTES)
        self.notes.show_text(slide.notes)
        self.notes.edited.connect(self._annotate)
        unseen = "This layout shows no text." if slide.layout == "picture" else ""
        return [
            *(self.heading("Title"), self.title),
            *(self.heading("Text", label(unseen, "note")), self.text),
            *(self.heading("Notes for students"), self.notes),
        ]

    def _retitle(self, title: str) -> None:
        self.typed(("title",), title.strip() or "Untitled")

    def _annotate(self, notes: str) -> None:
        self.typed(("notes",), notes)

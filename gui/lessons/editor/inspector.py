"""The forms of the chosen slide, as tabs."""

from PySide6.QtWidgets import QFrame

from gui.lessons.editor.builds_form import BuildsForm
from gui.lessons.editor.form import SlideForm, TextField
from gui.lessons.editor.layout_form import LayoutForm
from gui.lessons.editor.live_slide import LiveSlide
from gui.lessons.editor.markup_bar import MarkupBar
from gui.lessons.editor.question_form import QuestionForm
from gui.lessons.editor.words_form import WordsForm
from gui.widgets.basics import column, frame, scroll_area
from gui.widgets.keys import native_keys
from gui.widgets.segmented import Segmented
from gui.widgets.tab_order import move_focus

WIDTH = 330
_HELPS = {
    "Words": native_keys("The title and the text (Ctrl+1)."),
    "Layout": native_keys("The layout, the panels and the controls (Ctrl+2)."),
    "Builds": native_keys("What each press of the clicker does (Ctrl+3)."),
    "Question": native_keys("A question, and what its answer shows (Ctrl+4)."),
}


class Inspector(QFrame):
    def __init__(self, live: LiveSlide) -> None:
        super().__init__()
        self._live, theme = live, live.app.theme
        self.setProperty("role", "card")
        self.setFixedWidth(theme.px(WIDTH))
        self.words, self.layouts = WordsForm(live), LayoutForm(live)
        forms = (self.words, self.layouts, BuildsForm(live), QuestionForm(live))
        self.forms: dict[str, SlideForm] = dict(zip(_HELPS, forms, strict=True))
        self.tabs = Segmented(theme, {name: name for name in _HELPS}, _HELPS)
        self.tabs.chosen.connect(self.show_tab)
        self.markup = MarkupBar(live)
        scroller = scroll_area(frame("", column(*forms)))
        self.setLayout(column(self.tabs, self.markup, scroller, margin=theme.px(10)))
        for form in forms:
            form.markup_entered.connect(self._enter)
        live.shown.connect(self._refresh)
        self.show_tab("Words")

    def show_tab(self, name: str) -> None:
        self.tabs.show_value(name)
        self.markup.write_into(None)
        self.markup.setVisible(self.forms[name] is not self.layouts)
        for each, form in self.forms.items():
            form.setVisible(each == name)
        self._refresh()

    def enter_tab(self, name: str) -> None:
        """Show it, and focus its first control."""
        self.show_tab(name)
        self.forms[name].focus_on("")
        move_focus(self.forms[name], True)

    def _refresh(self) -> None:
        form = self.forms[self.tabs.value]
        form.refresh()
        if form is self.words and self._live.draft:
            self.markup.write_into(self.words.text)

    def _enter(self, field: TextField, built: int, answered: bool) -> None:
        self.markup.write_into(field)
        self._live.look_at(built, answered)

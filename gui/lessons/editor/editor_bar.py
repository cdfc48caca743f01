"""The bar above the editor, and the one that replaces it while a change is recorded."""

from collections.abc import Callable, Mapping
from functools import partial
from textwrap import shorten

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from engine.base.sentence import counted
from engine.lessons.checking import Finding
from engine.lessons.format import LONGEST_TITLE
from engine.training.ink import Ink
from gui.lessons.editor.form import line_field
from gui.lessons.editor.live_slide import LiveSlide
from gui.lessons.editor.slide_commands import SlideCommands
from gui.lessons.editor.slide_footer import worded
from gui.widgets.basics import button, label, row
from gui.widgets.keys import native_keys
from gui.widgets.menus import MenuButton, add_item

_MOST_LISTED = 30
_LONGEST_LISTED = 110  # characters


class EditorBar(QFrame):
    present_requested = Signal()
    close_requested = Signal()

    def __init__(
        self, live: LiveSlide, slides: SlideCommands, fill_deck_menu: Callable[[QMenu], None]
    ) -> None:
        super().__init__()
        self._live, self._deck, theme = live, live.deck, live.app.theme
        self.setProperty("role", "bar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.deck_menu = MenuButton(theme, "Open, save and hand out.", fill_deck_menu, "Deck")
        self.name = line_field("Deck title", "The name of the whole deck.", longest=LONGEST_TITLE)
        self.name.setMaximumWidth(theme.px(320))
        self.name.textEdited.connect(self._rename)
        help = native_keys("Add a slide after the chosen one (Ctrl+M).")
        self.new_slide = MenuButton(theme, help, slides.fill_new_menu, "New slide")
        help = "Duplicate, move or delete the chosen slide."
        self.slide_menu = MenuButton(theme, help, slides.fill_slide_menu, "Slide")
        self._undo = button(
            "Undo", native_keys("Undo a change of the deck (Ctrl+Z)."), "quiet", self._deck.undo
        )
        self._redo = button("Redo", native_keys("Redo it (Ctrl+Y)."), "quiet", self._deck.redo)
        help = "Whether every formula, claim, solution and wrong turn holds."
        self.findings = MenuButton(theme, help, self._fill_findings, role="quiet")
        help = native_keys(
            "Fill the screen, from the first slide (F5). Shift+F5 begins at this one."
        )
        self._present = button("Present", help, "primary", self.present_requested.emit)
        close = button("Close", "Back to your own work (Esc).", on_click=self.close_requested.emit)
        help = "Store what you drew while presenting with its slides."
        self._keep_ink = button("Keep the ink", help, on_click=self._store_ink)
        self._ink: Mapping[int, Ink] = {}
        self._inked = self._deck.lesson
        left = (self.deck_menu, self.name, self.new_slide, self.slide_menu, self._undo, self._redo)
        layout = row(
            *left, None, self.findings, self._keep_ink, self._present, close, spacing=theme.px(6)
        )
        layout.setContentsMargins(theme.px(12), theme.px(8), theme.px(10), theme.px(9))
        layout.setStretch(1, 3)
        self.setLayout(layout)
        self._deck.changed.connect(self._refresh)
        live.drafts.progressed.connect(self._count_findings)
        self._refresh()

    def offer_ink(self, ink: Mapping[int, Ink]) -> None:
        """By the index of its slide. The offer ends when the slides change."""
        self._ink, self._inked = ink, self._deck.lesson
        self._refresh()

    def _store_ink(self) -> None:
        self._deck.set_ink(self._ink)

    def _rename(self, title: str) -> None:
        self._deck.rename(title)

    def _refresh(self) -> None:
        deck = self._deck
        if not self.name.hasFocus():
            self.name.setText(deck.lesson.title)
            self.name.setCursorPosition(0)
        self._keep_ink.setVisible(bool(self._ink) and deck.lesson is self._inked)
        self._undo.setEnabled(bool(deck.undoable))
        self._redo.setEnabled(bool(deck.redoable))
        for each in (self.slide_menu, self._present):
            each.setEnabled(deck.slide is not None)
        self._count_findings()

    def _all_findings(self) -> list[tuple[int, Finding]]:
        slides, drafts = self._deck.lesson.slides, self._live.drafts
        return [(index, each) for index, s in enumerate(slides) for each in drafts.findings(s)]

    def _count_findings(self) -> None:
        count = len(self._all_findings())
        self.findings.show_text(counted(count, "finding"))
        self.findings.setVisible(count > 0)

    def _fill_findings(self, menu: QMenu) -> None:
        for index, finding in self._all_findings()[:_MOST_LISTED]:
            text = f"Slide {index + 1}. {worded(finding)}"
            add_item(
                menu,
                shorten(text, _LONGEST_LISTED, placeholder="…"),
                partial(self._deck.select, index),
                text,
            )


class RecordingBar(QFrame):
    def __init__(self, live: LiveSlide) -> None:
        super().__init__()
        theme = live.app.theme
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        tint = theme.tint(theme.colours.focus, 0.16).name()
        self.setStyleSheet(f"RecordingBar {{ background: {tint}; }}")
        self.request = label("", "title", wrap=True)
        keep, cancel = partial(live.end_recording, True), partial(live.end_recording, False)
        layout = row(
            self.request,
            button("Keep", native_keys("Put this on the slide (Ctrl+Return)."), "primary", keep),
            button("Cancel", "Leave the slide as it was (Esc).", on_click=cancel),
        )
        layout.setContentsMargins(theme.px(12), theme.px(6), theme.px(10), theme.px(6))
        layout.setStretch(0, 1)
        self.setLayout(layout)

"""The slide editor: thumbnails, the live slide and its forms, around the window's view."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, QTimer, Signal
from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from gui.lessons.deck import Deck
from gui.lessons.editor import inspector, slide_footer, strip
from gui.lessons.editor.deck_files import DeckFiles
from gui.lessons.editor.editor_bar import EditorBar, RecordingBar
from gui.lessons.editor.keys import editor_keys
from gui.lessons.editor.live_slide import LiveSlide, state_of
from gui.lessons.editor.preview import PreviewHolder, SlidePreview, preview_theme
from gui.lessons.editor.slide_commands import SlideCommands
from gui.lessons.editor.slide_edits import slide_of
from gui.lessons.editor.start_page import start_page
from gui.lessons.open_lesson import OpenLesson
from gui.state.app_state import AppState
from gui.style.theme import Theme
from gui.widgets.basics import column, frame, label, row
from gui.widgets.keys import pressed
from gui.widgets.menus import add_item
from gui.widgets.tab_order import KeyboardFrame
from gui.workspace.main_view import MainView
from gui.workspace.view_commands import ViewCommands
from gui.workspace.workspace import Workspace

_RESIZE_DELAY_MS = 150
_GAP = 10
_BARS = 47 + 22  # the heights of the bar and of the status line
_KEY_EVENTS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)


class DeckEditor(KeyboardFrame):
    """`shown_panels` gives the names of the panels on screen. `handing_out` joins the Deck menu."""

    view_changed = Signal()
    starting = Signal()  # any open lesson or presentation must end now
    view_requested = Signal()  # of the deck as students see it
    present_requested = Signal()

    def __init__(
        self,
        app: AppState,
        window: QWidget,
        shown_panels: Callable[[], list[str]],
        handing_out: list[QAction],
    ) -> None:
        super().__init__(window)
        self.hide()
        self.setProperty("role", "desk")
        self.app, self._window = app, window
        self._shown_panels, self._handing_out = shown_panels, handing_out
        self.deck = Deck(app, window)
        self.live = LiveSlide(app, self.deck, self)
        self.files, self.slides = DeckFiles(self.live, self), SlideCommands(self.live, window)
        self._holder, self._layout = PreviewHolder(), column()
        self.setLayout(self._layout)
        self._content: QWidget | None = None
        self._built_for: Theme | None = None
        self._passing = False  # whether Enter in the title goes back to the main view
        self._resizing = QTimer(self, interval=_RESIZE_DELAY_MS, singleShot=True)
        self._resizing.timeout.connect(self._rescale)
        self._build()
        self.live.view_changed.connect(self.view_changed)
        for refusal in (self.live.refused, self.files.refused):
            refusal.connect(self._say)
        self.slides.created.connect(self._begin_slide)
        self.deck.changed.connect(self._show_status)
        self.deck.fault_changed.connect(self._show_status)
        self.deck.save_as_requested.connect(self._save_before_quitting)
        self.deck.after_restoring(self._show_restored)

    def bring_to_front(self) -> None:
        if not self.live.active:
            self.starting.emit()
            self._passing = False
            self.live.start()
            self.strip.setFocus()
        self._show_status()

    def come_back_from(self, presented: OpenLesson | None) -> None:
        """Open the slide at which a presentation of the deck ended, and offer to keep its ink."""
        own = presented is not None and presented.lesson is self.deck.lesson
        drawn = presented.new_ink() if presented and own else {}
        if presented and own:
            self.deck.select(presented.index)
        self.bring_to_front()
        self.bar.offer_ink(drawn)

    def add_view(self) -> None:
        """Add a slide after the chosen one, and select its title for typing."""
        slide, passing = slide_of(state_of(self.app), self._shown_panels()), not self.live.active

        def add() -> None:
            if not self.slides.insert((slide,)):
                return
            if self.app.theme.presenting:
                self.app.notify(f"This is now slide {self.deck.index + 1} of your deck.")
            else:
                self.bring_to_front()
                self._begin_slide()
                self._passing = passing
                self.app.notify(self.deck.report)

        self.deck.after_restoring(add)

    def open_backup(self, path: Path) -> None:
        """Edit a deck from “Unsaved work”."""
        self.bring_to_front()
        self.deck.after_restoring(partial(self.files.open, path, backup=True))

    def make_view(self, commands: ViewCommands, define: Callable[..., object]) -> Workspace:
        """The slide's preview; or the main view, while recording or out of sight without slides."""
        if self.live.opened is None or self.live.recording:
            return MainView(self.app, commands)
        self.live.preview.set_theme(self._preview_theme())
        view = SlidePreview(self.live.opened, commands)
        view.card.term_chosen.connect(define)
        view.card.finished.connect(self.live.stop)
        return view

    def hold(self, view: Workspace) -> None:
        """Show the view of `make_view` in the middle."""
        self._build()
        recording, empty = self.live.recording, self.live.opened is None
        self._holder.hold(view)
        self._holder.setVisible(not empty)
        self._start.setVisible(empty)
        self._recording_bar.setVisible(recording is not None)
        self._recording_bar.request.setText(recording.request if recording else "")
        self.bar.setVisible(not recording)
        self.status.setVisible(not recording)
        for each in (self.strip, self.inspector, self.footer):
            each.setVisible(not (recording or empty))
        gap = 0 if recording else self.app.theme.px(_GAP)
        self._body.setContentsMargins(gap, gap, gap, 0)

    def put_away(self) -> None:
        self._holder.hold(None)

    def event(self, event: QEvent) -> bool:
        """The editor's keys override the window's."""
        if event.type() in _KEY_EVENTS and isinstance(event, QKeyEvent):
            parts = (self.live, self.files, self.slides, self.inspector)
            keys = editor_keys(*parts, self.add_view, self._present)
            if run := keys.get(pressed(event)):
                if event.type() == QEvent.Type.KeyPress:
                    run()
                event.accept()
                return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resizing.start()

    def _build(self) -> None:
        theme = self.app.theme
        if theme == self._built_for or (theme.presenting and self._built_for):
            return
        earlier, self._built_for, gap = self._content, theme, theme.px(_GAP)
        self.live.drafts.forget_pictures()
        self.bar = EditorBar(self.live, self.slides, self._fill_deck_menu)
        self.bar.present_requested.connect(self._present)
        self.bar.close_requested.connect(self.live.stop)
        self._recording_bar = RecordingBar(self.live)
        self.strip = strip.SlideStrip(theme, self.live.drafts, self.slides)
        self.inspector = inspector.Inspector(self.live)
        self.inspector.words.title_finished.connect(self._finish_title)
        self.footer = slide_footer.SlideFooter(self.live)
        self.status = label("", "note", wrap=True)
        self.status.setContentsMargins(gap, theme.px(3), gap, theme.px(4))
        self._start = start_page(theme, self.files, self.slides)
        middle = column(self._holder, self._start, self.footer, spacing=gap)
        self._body = row(self.strip, middle, self.inspector, spacing=gap)
        parts = column(self.bar, self._recording_bar, self._body, self.status, spacing=0)
        parts.setStretch(2, 1)
        self._content = frame("", parts)
        self._layout.addWidget(self._content)
        self._show_status()
        if earlier is not None:
            earlier.hide()
            earlier.deleteLater()

    def _fill_deck_menu(self, menu: QMenu) -> None:
        self.files.fill_menu(menu)
        menu.addSeparator()
        menu.addActions(self._handing_out)
        help = "Pick kinds of question and slides, and save them as one file."
        add_item(menu, "Set homework…", self.files.show_homework, help)
        menu.addSeparator()
        view = add_item(menu, "View as a student", self.view_requested.emit, "From this slide.")
        view.setEnabled(self.deck.slide is not None)

    def _preview_theme(self) -> Theme:
        px = self.app.theme.px
        width = px(strip.WIDTH + inspector.WIDTH + 4 * _GAP)
        around = QSize(width, px(_BARS + slide_footer.HEIGHT + 2 * _GAP))
        return preview_theme(self.app.theme, self._window.size() - around)

    def _rescale(self) -> None:
        previewing = self.live.opened is not None and not self.live.recording
        if previewing and self._preview_theme() != self.live.preview.theme:
            self.view_changed.emit()

    def _begin_slide(self) -> None:
        self.live.preparing.wait()
        self._passing = False
        if self.live.slide.layout == "image":
            self.inspector.layouts.choose_image()
        self.inspector.show_tab("Words")
        self.inspector.words.title.setFocus()
        self.inspector.words.title.selectAll()

    def _finish_title(self) -> None:
        self.live.stop() if self._passing else self.inspector.words.text.setFocus()

    def _present(self) -> None:
        if self.deck.slide is not None:
            self.deck.select(0)
            self.present_requested.emit()

    def _say(self, text: str) -> None:
        self.status.setText(text)
        self.status.setStyleSheet(f"color: {self.app.theme.colours.wrong}")
        if not self.status.isVisible():
            self.app.notify(text)

    def _show_status(self) -> None:
        self.status.setText(self.files.status())
        self.status.setStyleSheet("")

    def _show_restored(self) -> None:
        self.deck.changed.emit()
        if self.deck.report:
            self.app.notify(self.deck.report)

    def _save_before_quitting(self) -> None:
        self.bring_to_front()
        self.files.save_as()

"""The Lessons menu. It connects lessons, decks and the glossary, each imported on first use."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QAction, QContextMenuEvent
from PySide6.QtWidgets import QWidget

from gui.state.app_state import AppState
from gui.widgets.actions import action
from gui.workspace.view_commands import ViewCommands
from gui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from gui.lessons.course_list import CourseList
    from gui.lessons.deck_editor import DeckEditor
    from gui.lessons.glossary_dialog import GlossaryDialog
    from gui.lessons.lesson_loader import LessonLoader
    from gui.lessons.open_lesson import OpenLesson
    from gui.lessons.slide_state import SlideState


class LessonActions(QObject):
    """`shown_panels` gives the names of the panels on screen, for a new slide."""

    view_changed = Signal()  # a lesson was opened or left, or a slide went off script or came back
    present_requested = Signal()
    practice_requested = Signal()
    practice_chosen = Signal(str, object)  # a title, and the kinds of question
    course_lesson_opened = Signal(object, str)  # its Path and title
    course_lesson_finished = Signal()
    homework_opened = Signal(object, object, object)  # its Path, Lesson and prepared slides
    finished = Signal()  # Done was pressed on the last slide

    def __init__(
        self, app: AppState, parent: QWidget, shown_panels: Callable[[], list[str]]
    ) -> None:
        super().__init__(parent)
        self._app, self._parent, self._shown_panels = app, parent, shown_panels
        make = partial(action, parent)
        course = "A course that sets the scene, asks questions and checks your answers."
        add = "Keep the picture and its panels as a slide of your own deck."
        glossary = "What the terms mean. A right-click on any term in the window also tells."
        sample = "A whole lecture on logistic regression and trees, made in the editor."
        self.handing_out: list[QAction] = []  # for the editor's menu
        self._editor: DeckEditor | None = None
        self._left_editor = False  # to present its deck
        self.show_course = make(
            "Lessons…", lambda: self.course.bring_to_front(), ("Ctrl+L",), course
        )
        self.actions = [
            self.show_course,
            make("Open a lesson or deck…", lambda: self.loader.ask_what_to_open()),
            make("Glossary…", self._show_glossary, ("Ctrl+K",), glossary),
            make("What is this?", lambda: self.glossary.define_focus(), ("Shift+F1",)),
        ]
        self.deck_actions = [
            make("Add this view as a slide", lambda: self.deck.add_view(), ("Ctrl+D",), add),
            make("My deck…", self._show_deck, ("Ctrl+Shift+D",), "Edit your own slides."),
            make("Sample deck", self._open_sample, help=sample),
        ]
        change = "Go off script: any points, example or model, on this slide's picture."
        self.off_script = make("Change this slide", self._go_off_script, ("I",), change)
        back = "Put away what you changed or drew here."
        self.as_prepared = make("Back to the slide", self._restore, ("Z",), back)
        self.view_changed.connect(self._enable)
        self._enable()
        app.theme_changed.connect(self._present_or_edit)
        parent.installEventFilter(self)

    @cached_property
    def loader(self) -> "LessonLoader":
        from gui.lessons.lesson_loader import LessonLoader

        made = LessonLoader(self._app, self._parent)
        made.view_changed.connect(self.view_changed)
        made.beginning.connect(self._close_editor)
        made.course_lesson_opened.connect(self.course_lesson_opened)
        made.homework_opened.connect(self.homework_opened)
        return made

    @cached_property
    def course(self) -> "CourseList":
        from gui.lessons.course_list import CourseList

        made = CourseList(self._app, self._parent)
        made.lesson_chosen.connect(self.open_file)
        made.file_requested.connect(self.loader.ask_what_to_open)
        made.deck_requested.connect(self._show_deck)
        made.sample_requested.connect(self._open_sample)
        made.glossary_requested.connect(self._show_glossary)
        made.practice_requested.connect(self.practice_requested)
        made.practice_chosen.connect(self.practice_chosen)
        made.progress_forgotten.connect(self.loader.forget_course_progress)
        return made

    @cached_property
    def deck(self) -> "DeckEditor":
        from gui.lessons.deck_editor import DeckEditor

        self._editor = made = DeckEditor(
            self._app, self._parent, self._shown_panels, self.handing_out
        )
        made.view_changed.connect(self.view_changed)
        made.starting.connect(self._leave_lesson)
        made.view_requested.connect(self._view_deck)
        made.present_requested.connect(self.present_requested)
        return made

    @cached_property
    def glossary(self) -> "GlossaryDialog":
        from gui.lessons.glossary_dialog import GlossaryDialog

        return GlossaryDialog(self._app, self._parent)

    def open_file(self, path: Path | str) -> None:
        """Open a lesson or a deck. If it is invalid, show a notice and change nothing."""
        self.loader.open_file(Path(path))

    def open_deck_backup(self, path: Path) -> None:
        self.deck.open_backup(path)

    @property
    def editing(self) -> bool:
        return self._editor is not None and self._editor.live.active

    @property
    def opened(self) -> "OpenLesson | None":
        """The open lesson, or the deck in the editor."""
        if self.editing:
            return self.deck.live.opened
        opened = self.loader.opened if self._app.document.visiting else None
        return opened if opened and opened.browsable else None

    def make_view(self, commands: ViewCommands) -> Workspace | None:
        """The window's content while a lesson is open and on script, in the current theme."""
        if self.editing:
            return self.deck.make_view(commands, self.glossary.define)
        if self.opened is None or self.opened.off_script:
            return None
        from gui.lessons.lesson_view import LessonView

        view = LessonView(self.opened, commands)
        view.bar.glossary_requested.connect(self._show_glossary)
        view.bar.leave_requested.connect(self.loader.leave)
        view.card.term_chosen.connect(self.glossary.define)
        view.card.finished.connect(self._finish)
        return view

    def around(self, view: Workspace) -> QWidget:
        """What the window shows: the editor with this view in it, or the view alone."""
        if self._editor is None:
            return view
        self._editor.hold(view) if self.editing else self._editor.put_away()
        return self._editor if self.editing else view

    def slide_state(self) -> "SlideState | None":
        """The open slide, for a figure of the window."""
        if self.opened is None or self.opened.off_script:
            return None
        from gui.lessons.slide_state import SlideState

        return SlideState.of(self.opened)

    def turn(self, direction: int) -> bool:
        """Go forward (1) or back (−1) in the open lesson. Returns whether there is one."""
        if opened := self.opened:
            opened.turn(direction)
        return opened is not None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A right-click that no child widget handles propagates to the parent.
        if isinstance(event, QContextMenuEvent):
            return self.glossary.define_at(event.globalPos())
        return False

    def _enable(self) -> None:
        opened = self.opened
        self.off_script.setEnabled(opened is not None and not opened.off_script)
        self.as_prepared.setEnabled(opened is not None)

    def _go_off_script(self) -> None:
        if opened := self.opened:
            opened.go_off_script()

    def _restore(self) -> None:
        if opened := self.opened:
            opened.restore()

    def _show_deck(self) -> None:
        self.deck.bring_to_front()

    def _close_editor(self) -> None:
        if self.editing:
            self.deck.live.stop()

    def _leave_lesson(self) -> None:
        self._left_editor = False
        self.finished.emit()
        if self.opened is not None:
            self.loader.leave()

    def _view_deck(self) -> None:
        deck = self.deck.deck
        self.loader.open(deck.lesson, deck.index)

    def _present_or_edit(self) -> None:
        """Presenting from the editor shows its deck, and ends in the editor at the same slide."""
        if self._app.theme.presenting and self.editing:
            self._close_editor()
            self._left_editor = True
            if self.deck.deck.slide is not None:
                self._view_deck()
        elif self._left_editor and not self._app.theme.presenting:
            self.loader.preparing.cancel()
            self.deck.come_back_from(self.opened)

    def _open_sample(self) -> None:
        from engine.lessons.lesson_file import SAMPLE_DECK

        self.open_file(SAMPLE_DECK)

    def _show_glossary(self) -> None:
        self.glossary.browse()

    def _finish(self) -> None:
        built_in = self.opened is not None and self.opened.built_in
        self._left_editor = False
        self.finished.emit()
        self.loader.leave()
        if built_in:
            self.course_lesson_finished.emit()
            self.course.bring_to_front()

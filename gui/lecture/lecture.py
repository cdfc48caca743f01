"""Opens the console and the overview, and keeps the console off the room's screen.

Private notes are in the console alone. It opens unasked only on the lecturer's own screen, or on
one to which they have swapped it, and only while no other screen mirrors that one.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSize
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from gui.lecture.timer import Stopwatch
from gui.lessons.actions import LessonActions
from gui.presenting.presenter import Presenter
from gui.presenting.screens import apart_from, identity, is_mirrored, own_screen
from gui.state.app_state import AppState
from gui.state.preferences import prefer, store
from gui.widgets.actions import action
from gui.widgets.placing import room_on
from gui.workspace.view_commands import ViewCommands

if TYPE_CHECKING:
    from gui.lecture.console import ButtonRows, PresenterConsole
    from gui.lecture.overview import SlideOverview
    from gui.lecture.previews import SlidePreviews
    from gui.lessons.open_lesson import OpenLesson

_SWAPPED_TO = "console-screen"
_WINDOWED = QSize(1100, 620)


class Lecture(QObject):
    """`commands` gives those of a slide's view, and `buttons` those of the console."""

    def __init__(
        self,
        window: QWidget,
        app: AppState,
        presenter: Presenter,
        lessons: LessonActions,
        commands: Callable[[], ViewCommands],
        buttons: Callable[[], "ButtonRows"],
    ) -> None:
        super().__init__(window)
        self._window, self._app, self._presenter, self._lessons = window, app, presenter, lessons
        self._commands, self._buttons = commands, buttons
        self.console: PresenterConsole | None = None
        self.overview: SlideOverview | None = None
        self.stopwatch = Stopwatch()
        self._previews: SlidePreviews | None = None
        self._opened: OpenLesson | None = None
        self._presented_on: QScreen | None = None
        self._console_on: QScreen | None = None  # None also for a console in an ordinary window
        self._own = ""  # the identity of the lecturer's screen, as presenting began
        self._dismissed = False
        make = partial(action, window)
        notes = (
            "Your private notes, the next slide and the time. With one screen, the room sees it."
        )
        self.show_overview = make("All slides", self._toggle_overview, ("O",), "Jump to a slide.")
        self.show_console = make("Presenter's console", self._toggle_console, (), notes, True)
        self.swap = make(
            "Swap the screens", self._swap, ("Shift+S",), "Slides here, console there."
        )
        self.actions = [self.show_overview, self.show_console, self.swap]
        presenter.usual_screen = self._room_screen
        presenter.size_changed.connect(self._follow_presenter)
        lessons.view_changed.connect(self._follow_lesson)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._watch)
        application.screenRemoved.connect(self._screen_removed)
        for screen in application.screens():
            self._watch(screen)

    def close(self) -> None:
        """Put away the console and the overview."""
        if self.overview is not None:
            self.overview.close()
        if self.console is not None:
            console, self.console, self._console_on = self.console, None, None
            console.hide()
            console.deleteLater()
        self.show_console.setChecked(False)

    def _room_screen(self) -> QScreen | None:
        """Where a lesson is presented, unless another screen was chosen."""
        return next(iter(apart_from(own_screen())), None) if self._lessons.opened else None

    def _private_screen(self) -> QScreen | None:
        if self._presented_on is None or self._opened is None:
            return None
        unseen = {identity(s): s for s in apart_from(self._presented_on) if not is_mirrored(s)}
        return unseen.get(str(store().value(_SWAPPED_TO))) or unseen.get(self._own)

    def _watch(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._screens_changed)
        self._screens_changed()

    def _screen_removed(self, screen: QScreen) -> None:
        if screen is self._console_on:
            self.close()
        self._screens_changed()

    def _screens_changed(self) -> None:
        if self._console_on is None:
            self.close()  # a new screen may show what was asked for on one alone
        self._arrange()

    def _follow_presenter(self) -> None:
        if (screen := self._presenter.screen) is self._presented_on:
            return
        if self._presented_on is None:
            self._own = identity(own_screen())
        self._presented_on, self._dismissed = screen, False
        self._start_timing()
        self.close()
        self._arrange()

    def _follow_lesson(self) -> None:
        opened = None if self._lessons.editing else self._lessons.opened
        if opened is not self._opened:
            self.close()
            if self._previews is not None:
                self._previews.end()
            self._opened, self._previews, self.stopwatch = opened, None, Stopwatch()
            self._start_timing()
            self._arrange()

    def _start_timing(self) -> None:
        if self._presented_on is not None:
            self.stopwatch.start()

    def _arrange(self) -> None:
        screen = None if self._dismissed else self._private_screen()
        if screen is not self._console_on:
            self.close()
            if screen is not None:
                self._open_console(screen)
        for each in (self.show_overview, self.show_console):
            each.setEnabled(self._opened is not None)
        self.swap.setEnabled(bool(self._presented_on and apart_from(self._presented_on)))

    def _open_console(self, screen: QScreen | None) -> None:
        """With no screen, in an ordinary window."""
        from gui.lecture.console import PresenterConsole

        assert self._opened is not None
        size = (
            screen.size() if screen else _WINDOWED.boundedTo(room_on(self._window.screen()).size())
        )
        parts = (self._opened, self._slide_previews(), self.stopwatch, self._buttons())
        self.console, self._console_on = PresenterConsole(self._window, *parts, size), screen
        self.console.dismissed.connect(self._toggle_console)
        self.console.live.pointed.connect(self._presenter.highlight.follow)
        self._window.destroyed.connect(self.console.deleteLater)
        self.show_console.setChecked(True)
        if screen is None:
            self.console.show()
            return
        self.console.setScreen(screen)
        self.console.setGeometry(screen.geometry())
        self.console.showFullScreen()
        self.console.windowHandle().screenChanged.connect(self._console_moved)

    def _console_moved(self, screen: QScreen) -> None:
        """A window manager moves the windows of a screen that is switched off."""
        if screen is not self._console_on:
            self.close()

    def _toggle_console(self) -> None:
        self._dismissed = self.console is not None
        self.close()
        if not self._dismissed:
            self._open_console(self._private_screen())

    def _swap(self) -> None:
        if (presented := self._presented_on) is not None:
            other = self._console_on or apart_from(presented)[0]
            self.close()
            prefer(_SWAPPED_TO, identity(presented))
            self._presenter.present(other)

    def _slide_previews(self) -> "SlidePreviews":
        from gui.lecture.previews import SlidePreviews

        assert self._opened is not None
        self._previews = self._previews or SlidePreviews(self._opened, self._commands())
        if self._presented_on is not None:
            self._previews.shape_like(self._presented_on.size())
        return self._previews

    def _toggle_overview(self) -> None:
        """It covers the console if there is one, so that the room keeps its slide."""
        from gui.lecture.overview import SlideOverview

        if self.overview is not None:
            self.overview.close()
        elif self._opened is not None:
            host = self.console or self._window
            theme = self.console.theme if self.console else self._app.theme
            self.overview = SlideOverview(host, theme, self._opened, self._slide_previews())
            self.overview.closed.connect(self._overview_closed)
            host.activateWindow()

    def _overview_closed(self) -> None:
        self.overview = None
        if self._previews is not None:
            self._previews.draw_thumbnails(())
        (self.console or self._window).setFocus()

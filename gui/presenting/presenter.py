"""Entering and leaving presentation mode, and the overlays that go with it."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCursor, QGuiApplication, QMouseEvent, QScreen
from PySide6.QtWidgets import QMenu, QWidget

from gui.presenting.window_overlays import BlankScreen, KeyList, PointerHighlight
from gui.state.app_state import AppState
from gui.state.preferences import prefer, store
from gui.widgets.keys import native_keys
from gui.widgets.menus import add_item
from gui.widgets.placing import room_on

_SCREEN = "stage-screen"
_FULL_SCREEN, _MINIMISED = Qt.WindowState.WindowFullScreen, Qt.WindowState.WindowMinimized
_RESIZE_DELAY_MS = 120  # a window manager may resize the window several times


class Presenter(QObject):
    """Shows `window` on a whole screen."""

    size_changed = Signal(object)  # the QSize that is presented on, or None after leaving

    def __init__(self, app: AppState, window: QWidget) -> None:
        super().__init__(window)
        self._app, self._window = app, window
        self.highlight = PointerHighlight(app, window)
        self.keys, self.blank = KeyList(app, window), BlankScreen(app, window)
        self.screen: QScreen | None = None  # the one that is presented on
        self.usual_screen: Callable[[], QScreen | None] = lambda: None  # None is the window's own
        self._windowed = QRect(), Qt.WindowState.WindowNoState
        self._moved = False  # to another screen
        self._resizing = QTimer(self, interval=_RESIZE_DELAY_MS, singleShot=True)
        self._resizing.timeout.connect(self._apply_size)
        window.installEventFilter(self)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenRemoved.connect(self._screen_removed)

    @property
    def presenting(self) -> bool:
        return self.screen is not None

    def toggle(self) -> None:
        self.leave() if self.presenting else self.present()

    def present(self, screen: QScreen | None = None) -> None:
        """On the given screen, else the one chosen last if it is still there, else the usual."""
        window = self._window
        if screen is not None:
            prefer(_SCREEN, screen.name())
        remembered = (
            each for each in QGuiApplication.screens() if each.name() == store().value(_SCREEN)
        )
        screen = screen or next(remembered, None) or self.usual_screen() or window.screen()
        if not self.presenting:
            self._windowed = window.normalGeometry(), window.windowState()
        self.screen = screen
        if window.screen() is not screen:
            # Hidden first, as a window manager may undo the move of a window that fills a screen.
            self._moved = True
            window.hide()
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.setScreen(screen)
            window.setGeometry(screen.geometry())
        self._resizing.stop()  # or it could report the size from before
        self.size_changed.emit(screen.size())
        # Only this flag changes: Wayland ends an app whose size lags behind two changes of state.
        window.setWindowState(window.windowState() & ~_MINIMISED | _FULL_SCREEN)
        window.show()
        window.activateWindow()

    def leave(self) -> None:
        if not self.presenting:
            return
        window, (geometry, state) = self._window, self._windowed
        self.screen = None
        self.highlight.set_spotlight(False)
        self.blank.hide()
        moving = self._moved or onto_a_screen(geometry) != geometry
        if moving:
            window.hide()  # first, or the room would see the editor with its private notes
        self.size_changed.emit(None)
        if moving:
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.setGeometry(onto_a_screen(geometry))
        self._moved = False
        window.setWindowState(state & ~_FULL_SCREEN & ~_MINIMISED)
        window.show()

    def escape(self) -> None:
        """Close an overlay, or else leave presentation mode, or else clear the selection."""
        if self.blank.isVisible() or self.keys.isVisible():
            self.blank.hide()
            self.keys.hide()
        elif self.presenting:
            self.leave()
        else:
            self.highlight.set_spotlight(False)
            self._app.selection.hold(None)

    def toggle_blank(self) -> None:
        self.blank.setVisible(self.blank.isHidden())
        if self.blank.isVisible():
            self._app.player.pause()

    def toggle_spotlight(self) -> None:
        self.highlight.follow(QPointF(self._window.mapFromGlobal(QCursor.pos())))
        self.highlight.set_spotlight(not self.highlight.spotlight)

    def toggle_keys(self, actions: Iterable[QAction]) -> None:
        self.keys.list_keys(actions)
        self.keys.setVisible(self.keys.isHidden())

    def raise_overlays(self) -> None:
        for overlay in (self.highlight, self.keys, self.blank):
            overlay.setGeometry(self._window.rect())
            overlay.raise_()

    def fill_menu(self, menu: QMenu) -> None:
        for index, screen in enumerate(QGuiApplication.screens(), start=1):
            size = screen.size() * screen.devicePixelRatio()
            name = screen.model() or screen.name() or f"screen {index}"
            text = f"Present on {name} ({size.width()} × {size.height()})"
            add_item(menu, text, partial(self.present, screen))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Resize and watched is self._window:
            self.raise_overlays()
            self._resizing.start()
        elif kind == QEvent.Type.Show and watched is self._window:
            # The native window sees every mouse event, whichever widget it is for.
            self._window.windowHandle().installEventFilter(self)
        elif isinstance(event, QMouseEvent) and watched is not self._window:
            self.highlight.follow(event.position())
            if self.presenting and kind == QEvent.Type.MouseButtonPress:
                self.highlight.ripple(event.position())
        return False

    def _apply_size(self) -> None:
        if self.presenting:
            self.size_changed.emit(self._window.size())

    def _screen_removed(self, screen: QScreen) -> None:
        if screen is self.screen:
            self.leave()
            self._app.notify(
                native_keys("The screen was unplugged. Press F5 to present on this one.")
            )


def onto_a_screen(geometry: QRect) -> QRect:
    """The same place if it is on a screen that is still there, else the middle of the main one."""
    if QGuiApplication.screenAt(geometry.center()) is not None:
        return geometry
    available = room_on(QGuiApplication.primaryScreen())
    moved = QRect(available.topLeft(), geometry.size().boundedTo(available.size()))
    moved.moveCenter(available.center())
    return moved

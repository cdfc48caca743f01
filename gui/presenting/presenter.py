"""Going on stage and off it, on the right screen, and the lecturer's aids."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPointF, QRect, Qt, QTimer
from PySide6.QtGui import QAction, QCursor, QGuiApplication, QMouseEvent, QScreen
from PySide6.QtWidgets import QMenu

from gui.controls.menus import add_item
from gui.preferences import prefer, store
from gui.presenting.curtains import Blank, Glass, KeyList

if TYPE_CHECKING:
    from gui.window import Window

_SCREEN = "stage-screen"
_SETTLING_MS = 120  # a window manager may resize the window several times on its way


class Presenter(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, lab = window, window.lab
        self.glass, self.keys, self.blank = (
            Glass(lab, window),
            KeyList(lab, window),
            Blank(lab, window),
        )
        self.screen: QScreen | None = None  # the one that is presented on
        self._desk = QRect(), Qt.WindowState.WindowNoState
        self._resizing = QTimer(self, interval=_SETTLING_MS, singleShot=True)
        self._resizing.timeout.connect(self._suit_size)
        window.installEventFilter(self)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenRemoved.connect(self._lose_screen)

    @property
    def presenting(self) -> bool:
        return self.screen is not None

    def toggle(self) -> None:
        self.leave() if self.presenting else self.present()

    def present(self, screen: QScreen | None = None) -> None:
        """On the given screen, else the one chosen last if it is still there, else this one."""
        window = self._window
        if screen is not None:
            prefer(_SCREEN, screen.name())
        remembered = (
            each for each in QGuiApplication.screens() if each.name() == store().value(_SCREEN)
        )
        screen = screen or next(remembered, window.screen())
        if not self.presenting:
            self._desk = window.normalGeometry(), window.windowState()
        self.screen = screen
        if window.screen() is not screen:
            window.showNormal()
            window.setScreen(screen)
            window.move(screen.geometry().topLeft())
        window.appearance.show_on(screen.size())
        window.showFullScreen()
        window.activateWindow()

    def leave(self) -> None:
        if not self.presenting:
            return
        window, (geometry, state) = self._window, self._desk
        self.screen = None
        self.glass.light(False)
        self.blank.hide()
        window.appearance.show_on(None)
        window.showNormal()
        window.setGeometry(onto_a_screen(geometry))
        window.setWindowState(state & ~Qt.WindowState.WindowFullScreen)

    def escape(self) -> None:
        """Take away the topmost thing."""
        if self.blank.isVisible() or self.keys.isVisible():
            self.blank.hide()
            self.keys.hide()
        elif self.presenting:
            self.leave()
        else:
            self.glass.light(False)
            self._window.lab.links.hold(None)

    def click(self, direction: int) -> None:
        """A clicker's button: it brings a blanked picture back, or turns a slide, or steps."""
        player = self._window.lab.player
        if self.blank.isVisible():
            self.blank.hide()
        elif not self._window.teacher.turn(direction):
            player.forward() if direction > 0 else player.back()

    def toggle_blank(self) -> None:
        self.blank.setVisible(self.blank.isHidden())
        if self.blank.isVisible():
            self._window.lab.player.pause()

    def toggle_spotlight(self) -> None:
        self.glass.follow(QPointF(self._window.mapFromGlobal(QCursor.pos())))
        self.glass.light(not self.glass.spotlight)

    def toggle_keys(self, actions: Iterable[QAction]) -> None:
        self.keys.list_keys(actions)
        self.keys.setVisible(self.keys.isHidden())

    def raise_curtains(self) -> None:
        for curtain in (self.glass, self.keys, self.blank):
            curtain.setGeometry(self._window.rect())
            curtain.raise_()

    def fill_menu(self, menu: QMenu) -> None:
        for index, screen in enumerate(QGuiApplication.screens(), start=1):
            size = screen.size() * screen.devicePixelRatio()
            name = screen.model() or screen.name() or f"screen {index}"
            text = f"Present on {name} ({size.width()} × {size.height()})"
            add_item(menu, text, partial(self.present, screen))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Resize and watched is self._window:
            self.raise_curtains()
            self._resizing.start()
        elif kind == QEvent.Type.Show and watched is self._window:
            # The native window sees every mouse event, whichever widget it is for.
            self._window.windowHandle().installEventFilter(self)
        elif isinstance(event, QMouseEvent) and watched is not self._window:
            self.glass.follow(event.position())
            if self.presenting and kind == QEvent.Type.MouseButtonPress:
                self.glass.ripple(event.position())
        return False

    def _suit_size(self) -> None:
        if self.presenting:
            self._window.appearance.show_on(self._window.size())

    def _lose_screen(self, screen: QScreen) -> None:
        if screen is self.screen:
            self.leave()
            self._window.lab.notify("The screen was unplugged. Press F5 to present on this one.")


def onto_a_screen(geometry: QRect) -> QRect:
    """The same place if it is on a screen that is still there, else the middle of the main one."""
    if QGuiApplication.screenAt(geometry.center()) is not None:
        return geometry
    room = QGuiApplication.primaryScreen().availableGeometry()
    moved = QRect(room.topLeft(), geometry.size().boundedTo(room.size()))
    moved.moveCenter(room.center())
    return moved

"""The window. It only places its parts, and builds them anew for each theme."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow

from engine.snapshot import Snapshot
from gui.appearance import Appearance
from gui.commands import Commands
from gui.lab import Lab
from gui.look.stylesheet import palette, stylesheet
from gui.look.theme import Theme
from gui.parts.desk import Desk
from gui.parts.room import Room
from gui.presenting.presentation_view import PresentationView
from gui.presenting.presenter import Presenter
from gui.teaching.actions import LessonActions


class Window(QMainWindow):
    """Without a `theme` it takes the one that the user prefers."""

    room: Room

    def __init__(self, snapshot: Snapshot, theme: Theme | None = None) -> None:
        super().__init__()
        self.setWindowTitle("Boundary Lab")
        self.setMinimumSize(760, 540)
        self.lab = Lab(snapshot, theme, self)
        self.appearance = Appearance(self.lab)
        if theme is None:
            self.appearance.apply()
        self.presenter = Presenter(self.lab, self)
        self.presenter.size_changed.connect(self.appearance.show_on)
        self.lessons = LessonActions(self.lab, self, self._shown_panels)
        self.lessons.present_requested.connect(self.presenter.present)
        self.lessons.finished.connect(self.presenter.leave)
        self.commands = Commands(self)
        self.lessons.view_changed.connect(self._build_view)
        self.lab.theme_changed.connect(self._build_view)
        self._build_view()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows are no shortcuts, so that a focused control may use them first."""
        if event.key() == Qt.Key.Key_Right:
            self.lab.player.forward()
        elif event.key() == Qt.Key.Key_Left:
            self.lab.player.back()
        elif event.key() == Qt.Key.Key_Escape:
            self.presenter.escape()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.commands.files.may_close():
            event.ignore()
            return
        self.lab.player.pause()
        self.room.retire()

    def _shown_panels(self) -> list[str]:
        return [slot.kind.name for slot in self.room.panels.slots if slot.kind]

    def _build_view(self) -> None:
        theme = self.lab.theme
        if (earlier := self.takeCentralWidget()) is not None:
            self.lab.document.end_gesture()
            self.room.retire()
            earlier.hide()
            earlier.deleteLater()
        self.setPalette(palette(theme))
        self.setStyleSheet(stylesheet(theme))
        usual = PresentationView if theme.presenting else Desk
        commands = self.commands.for_views
        self.room = self.lessons.make_view(commands) or usual(self.lab, commands)
        self.setCentralWidget(self.room)
        self.room.canvas.setFocus()
        self.presenter.raise_overlays()

"""The window. It only places its parts, and builds them anew for each theme."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow

from engine.training.snapshot import Snapshot
from gui.app.appearance import Appearance
from gui.app.commands import Commands
from gui.lessons.actions import LessonActions
from gui.presenting.presentation_view import PresentationView
from gui.presenting.presenter import Presenter
from gui.state.app_state import AppState
from gui.study.actions import StudyActions
from gui.style.stylesheet import palette, stylesheet
from gui.style.theme import Theme
from gui.widgets.keys import pressed
from gui.workspace.class_list import key_of
from gui.workspace.main_view import MainView
from gui.workspace.workspace import Workspace


class Window(QMainWindow):
    """Without a `theme` it takes the one that the user prefers."""

    workspace: Workspace

    def __init__(self, snapshot: Snapshot, theme: Theme | None = None) -> None:
        super().__init__()
        self.setWindowTitle("Boundary Lab")
        self.setMinimumSize(760, 540)
        self.app = AppState(snapshot, theme, self)
        self.appearance = Appearance(self.app)
        if theme is None:
            self.appearance.apply()
        self.presenter = Presenter(self.app, self)
        self.presenter.size_changed.connect(self.appearance.show_on)
        self.lessons = LessonActions(self.app, self, self._shown_panels)
        self.lessons.present_requested.connect(self.presenter.present)
        self.lessons.finished.connect(self.presenter.leave)
        self.study = StudyActions(self.app, self, self.lessons)
        self.commands = Commands(
            self, self.app, self.presenter, self.appearance, self.lessons, lambda: self.workspace
        )
        practice, marking = self.study.actions
        self.commands.groups["Lessons"].insert(1, practice)
        self.commands.groups["Lessons"].append(marking)
        self.lessons.view_changed.connect(self._build_view)
        self.app.theme_changed.connect(self._build_view)
        self._build_view()

    def event(self, event: QEvent) -> bool:
        """A class's key goes before another shortcut on the same key, as − is on the French 6."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            classes = range(len(self.app.document.scene.data.classes))
            if not event.text().isdecimal() and pressed(event) in map(key_of, classes):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows are no shortcuts, so that a focused control may use them first."""
        if event.key() == Qt.Key.Key_Right:
            self.app.player.forward()
        elif event.key() == Qt.Key.Key_Left:
            self.app.player.back()
        elif event.key() == Qt.Key.Key_Escape:
            if not self.commands.pens.put_down():
                self.presenter.escape()
        elif pick := self.commands.class_keys.get(pressed(event)):
            pick.trigger()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self.study.may_close() and self.commands.files.may_close()):
            event.ignore()
            return
        self.commands.lecture.close()
        self.app.player.pause()
        self.workspace.retire()

    def _shown_panels(self) -> list[str]:
        return [host.kind.name for host in self.workspace.panels.hosts if host.kind]

    def _build_view(self) -> None:
        theme = self.app.theme
        if self.centralWidget() is not None:
            self.app.document.end_gesture()
            self.workspace.retire()
            self.workspace.hide()
            self.workspace.setParent(None)
            self.workspace.deleteLater()
        if self.styleSheet() != stylesheet(theme):
            self.setPalette(palette(theme))
            self.setStyleSheet(stylesheet(theme))
        usual = PresentationView if theme.presenting else MainView
        if self.app.document.visiting:  # and off script
            usual = PresentationView
        commands = self.commands.for_views
        view = self.study.make_view(commands) or self.lessons.make_view(commands)
        self.workspace = view or usual(self.app, commands)
        if (content := self.lessons.around(self.workspace)) is not self.centralWidget():
            if (editor := self.takeCentralWidget()) is not None:
                editor.setParent(self)  # hidden, until it is opened again
            self.setCentralWidget(content)
            content.show()
        self.workspace.canvas.setFocus()
        self.presenter.raise_overlays()

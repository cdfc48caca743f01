"""The chosen slide, live, in the proportions that it has on a 16:9 screen."""

from dataclasses import replace

from PySide6.QtCore import QObject, QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.lessons.format import Lesson
from engine.lessons.preparation import PreparedSlide
from engine.lessons.stops import Stop, following
from gui.lessons.image_view import centred
from gui.lessons.lesson_view import LessonView
from gui.lessons.open_lesson import OpenLesson
from gui.lessons.progress import LessonProgress
from gui.state.app_state import AppState
from gui.style.stylesheet import stylesheet
from gui.style.theme import Theme, stage_scale
from gui.workspace.catalogue import TOOLS
from gui.workspace.view_commands import ViewCommands

_SHAPE = QSizeF(16, 9)
_SMALLEST_SCALE = 0.3


def preview_size(room: QSize) -> QSize:
    return _SHAPE.scaled(QSizeF(room), Qt.AspectRatioMode.KeepAspectRatio).toSize()


def preview_theme(like: Theme, room: QSize) -> Theme:
    scale = max(stage_scale(preview_size(room)), _SMALLEST_SCALE)
    return Theme(like.dark, round(scale - 0.005, 2), presenting=True)


class PreviewState(AppState):
    """The window's document, player and selection, under a theme of its own."""

    def __init__(self, app: AppState, parent: QObject) -> None:
        QObject.__init__(self, parent)
        self.document, self.player, self.selection = app.document, app.player, app.selection
        self.theme = replace(app.theme, presenting=True)
        app.noticed.connect(self.noticed)
        app.panel_wanted.connect(self.panel_wanted)


class PreviewLesson(OpenLesson):
    """A deck of which only the chosen slide is prepared. It asks the editor for any other."""

    slide_wanted = Signal(int)
    picture_wanted = Signal()

    def __init__(self, app: AppState, lesson: Lesson, prepared: PreparedSlide) -> None:
        super().__init__(app, lesson, (prepared,), LessonProgress(None, 0), built_in=False)
        self._edit_timer = QTimer(self, interval=0, singleShot=True)
        self._edit_timer.timeout.connect(self.show_edit)

    def load(self, lesson: Lesson, index: int, prepared: PreparedSlide) -> None:
        slides = [replace(prepared, slide=slide) for slide in lesson.slides]
        slides[index] = prepared
        self.lesson, self.slides, self.index = lesson, tuple(slides), index

    def restore_opening(self) -> None:
        self._ink.forget(self.prepared)
        self.app.selection.take_tool(TOOLS[0].name)
        self.go_to(self.index)

    def show_edit(self) -> None:
        """Show new words, panels or controls, and leave the scene as it is."""
        self.answered = self.answered and self.slide.has_answer
        self._place_panels()
        self._renew_facts(None)
        self.refresh()
        self.slide_changed.emit()

    def show_edit_soon(self) -> None:
        """After the keys that are waiting, so that fast typing is typeset once."""
        self._edit_timer.start()

    def end(self) -> None:
        self._edit_timer.stop()
        super().end()

    def next_stop(self) -> Stop | None:
        """By the slides as they are shown, which for a faulty one is without its builds."""
        return following([each.slide for each in self.slides], self.stop, bool(self._hidden()))

    def turn(self, direction: int) -> None:
        """While the author has every control, the clicker steps through training."""
        if self.off_script:
            self.app.player.forward() if direction > 0 else self.app.player.back()
        else:
            super().turn(direction)

    def go_off_script(self) -> None:
        self.picture_wanted.emit()

    def _open(self, stop: Stop) -> None:
        super()._open(stop) if stop.slide == self.index else self.slide_wanted.emit(stop.slide)


class SlidePreview(LessonView):
    def __init__(self, opened: OpenLesson, commands: ViewCommands) -> None:
        super().__init__(opened, commands)
        self.setStyleSheet(stylesheet(opened.app.theme))
        self.card.announcer.blockSignals(True)  # or each typed letter would read the slide out

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab goes on to the rest of the editor."""
        return QWidget.focusNextPrevChild(self, next)

    def _focus(self) -> None:
        """The focus stays where the author is typing."""


class PreviewHolder(QWidget):
    """Centres a slide's preview. Any other view fills it."""

    def __init__(self) -> None:
        super().__init__()
        self._view: QWidget | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def hold(self, view: QWidget | None) -> None:
        self._view = view
        if view is not None:
            view.setParent(self)
            self._place()
            view.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        if isinstance(self._view, SlidePreview):
            self._view.setGeometry(centred(_SHAPE, QRectF(self.rect())).toRect())
        elif self._view is not None:
            self._view.setGeometry(self.rect())

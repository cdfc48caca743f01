"""A lesson's slides, built off screen around a state of their own."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFrame, QWidget

from engine.lessons.format import Lesson
from engine.lessons.preparation import PreparedSlide
from engine.lessons.stops import Stop
from gui.export.offscreen import OffscreenFigure
from gui.lessons.lesson_view import LessonView
from gui.lessons.open_lesson import OpenLesson
from gui.lessons.progress import LessonProgress
from gui.state.app_state import AppState
from gui.style.stylesheet import palette, stylesheet
from gui.style.theme import Theme
from gui.widgets.basics import column
from gui.workspace.view_commands import ViewCommands


class SlideFigure(OffscreenFigure):
    """It opens at `stop`, and `go_to` shows any other. No progress is stored."""

    def __init__(
        self,
        lesson: Lesson,
        slides: Sequence[PreparedSlide],
        stop: Stop,
        theme: Theme,
        size: QSize,
        commands: ViewCommands,
        notes: bool = False,
        built_in: bool = False,
    ) -> None:
        top_level = QWidget()
        page = QFrame(top_level)
        super().__init__(AppState(slides[stop.slide].opening.snapshot(), theme, page), page, size)
        page.setPalette(palette(theme))
        page.setStyleSheet(stylesheet(theme))
        progress = LessonProgress(None, len(slides))
        self.opened = OpenLesson(self.app, lesson, tuple(slides), progress, built_in)
        self.opened.notes_presented = notes
        self.go_to(stop)
        self.view = LessonView(self.opened, commands)
        page.setLayout(column(self.view))

    def go_to(self, stop: Stop) -> None:
        self.opened.go_to(stop.slide, stop.answered, stop.built, stop.revealed)
        self.app.player.pause()

    def _refresh(self) -> None:
        self.view.settle()
        self.view.notice.hide()

    def _stop_background_work(self) -> None:
        self.view.retire()
        self.opened.end()

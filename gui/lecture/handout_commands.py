"""The commands for giving a lesson or a deck. What they need is imported on first use."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from gui.export.commands import ExportCommands
from gui.lessons.actions import LessonActions
from gui.state.app_state import AppState
from gui.widgets.actions import action

if TYPE_CHECKING:
    from gui.lecture.handout_export import HandoutExport


class HandoutCommands(QObject):
    """Each hands out the lesson or deck that is open in the window."""

    def __init__(
        self, window: QWidget, app: AppState, lessons: LessonActions, export: ExportCommands
    ) -> None:
        super().__init__(window)
        self._window, self._app, self._lessons, self._export = window, app, lessons, export
        make, pdf = partial(action, window), "A PDF of the open lesson or deck, a page a slide."
        copy = "The open deck as a file, without your private notes."
        self.actions = [
            make("Save a handout…", partial(self._save_pdf, False), help=pdf),
            make("Save a handout with answers…", partial(self._save_pdf, True), help=pdf),
            make("Save a copy for students…", self._save_copy, help=copy),
        ]
        lessons.view_changed.connect(self._enable)
        self._enable()

    @cached_property
    def writer(self) -> "HandoutExport":
        from gui.lecture.handout_export import HandoutExport

        return HandoutExport(self._window, self._app, self._export.new_task)

    def _enable(self) -> None:
        for each in self.actions:
            each.setEnabled(self._lessons.opened is not None)

    def _save_pdf(self, answers: bool) -> None:
        if opened := self._lessons.opened:
            self.writer.ask_for_pdf(opened.lesson, answers)

    def _save_copy(self) -> None:
        if opened := self._lessons.opened:
            self.writer.ask_for_copy(opened.lesson)

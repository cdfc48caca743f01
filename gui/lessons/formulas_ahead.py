"""Typesets the coming formulas while a slide is being read, so that turning to them is quick."""

from PySide6.QtCore import QTimer

from engine.base.work import Work
from engine.lessons.preparation import paragraphs_of
from gui.lessons.formula import outline
from gui.lessons.open_lesson import OpenLesson
from gui.state.jobs import Job

_AFTER_TURNING_MS = 700


class FormulasAhead(QTimer):
    def __init__(self, opened: OpenLesson) -> None:
        super().__init__(opened, interval=_AFTER_TURNING_MS, singleShot=True)
        self._opened, self._job = opened, Job(self)
        self.timeout.connect(self._begin)
        opened.slide_changed.connect(self._wait_again)

    def settle(self) -> None:
        self._begin()
        self._job.wait()

    def _wait_again(self) -> None:
        self._job.cancel()
        self.start()

    def _begin(self) -> None:
        self.stop()
        self._job.start(self._typesetting())

    def _typesetting(self) -> Work[None]:
        index = self._opened.index
        for prepared in self._opened.slides[index : index + 2]:
            for paragraph in paragraphs_of(prepared):
                for span in paragraph.spans:
                    if span.formula:
                        outline(span.text, paragraph.kind == "display")
                        yield

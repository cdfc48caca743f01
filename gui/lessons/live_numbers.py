"""The live numbers of an open slide, and the job that works them out."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject

from engine.base.measures import Subject
from engine.base.work import Work
from engine.lessons.facts import facts_of
from engine.lessons.markup import computing, read
from engine.lessons.state import LessonState
from engine.training.scene import Scene
from gui.lessons.formula import outline, slow_formulas
from gui.lessons.progress_job import ProgressJob
from gui.state.app_state import AppState
from gui.storage.io_queue import in_thread


class LiveNumbers(QObject):
    """`facts` are those of `state`."""

    def __init__(self, app: AppState, state: LessonState, facts: Subject, parent: QObject) -> None:
        super().__init__(parent)
        self.state, self.facts = state, facts
        self._cancelled_scene: Scene | None = None
        self.job = ProgressJob(self, app, lambda: "Working out this slide's numbers")
        self.job.cancelled.connect(self._give_up)

    @property
    def computed(self) -> Subject:
        """Never trains: a live number that is not worked out yet is undefined."""
        return Subject({}, self.facts.results)

    @property
    def cancelled(self) -> bool:
        """Whether the user has stopped the work on this scene."""
        return self.state.run_state.scene is self._cancelled_scene

    def follow(self, state: LessonState, opening: LessonState) -> None:
        if not state.has_facts_of(self.state):
            self.state, self.facts = state, facts_of(state, opening)

    def renew(self, state: LessonState, opening: LessonState, recorded: Subject | None) -> None:
        """`recorded` has the numbers that were worked out for this state as the lesson loaded."""
        self.state, self.facts, self._cancelled_scene = state, facts_of(state, opening), None
        self.facts.results.update(recorded.results if recorded else {})

    def working_out(self, texts: Sequence[str]) -> Work[None]:
        """Their numbers, and then the formulas that are slow to typeset."""
        facts = self.facts
        for text in texts:
            yield from computing(text, facts)
        shown = (each for text in texts for each in read(text, self.computed))
        for formula in slow_formulas(shown):
            yield from in_thread(partial(outline, *formula))

    def _give_up(self) -> None:
        self._cancelled_scene = self.state.run_state.scene

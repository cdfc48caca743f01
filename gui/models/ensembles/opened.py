"""The chosen member as the run of a single tree, so that a tree's own panels can show it."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from engine.base.work import Work
from engine.data.points import Set
from engine.models.ensembles.family import BOOSTING
from engine.models.finite import LAST
from engine.models.tree.family import TREE
from engine.training.design import Design
from engine.training.run import Run, RunState
from engine.training.scene import Scene
from engine.training.snapshot import Option
from gui.models.ensembles.common import chosen, model_of, trainer_of
from gui.state.app_state import AppState
from gui.state.document import Document
from gui.state.jobs import Job
from gui.style.theme import Theme

_WAIT = 0.02  # seconds that growing a member may hold the window up


def _as_run(run_state: RunState, index: int) -> Work[RunState]:
    """The scene has the ensemble's points, with the residuals as targets if it fitted those."""
    task, data = (yield from trainer_of(run_state).task(index)), run_state.scene.data
    if run_state.scene.family is BOOSTING:
        residuals = np.zeros(len(data.y))
        residuals[data.rows[data.members(Set.TRAINING)]] = task.points.y
        data = replace(data, y=residuals, classes=(), soft=None, target="residual")
    scene, cart = Scene(data, Design("tree", {TREE.name: task.settings})), task.trainer()
    frame = yield from cart.reach(LAST)
    return Run(scene, cart).at(replace(frame, node=None))


class _OneTreeDocument(Document):
    """The window's own document, its scene included, but with the member as the run."""

    def __init__(self, whole: Document, parent: QObject) -> None:
        QObject.__init__(self, parent)
        self._whole = whole
        run = Run(Scene(whole.scene.data.cleared(), Design("tree")))
        self.member = run.at(run.origin)
        whole.opened.connect(self.opened)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._whole, name)

    @property
    def run_state(self) -> RunState:
        return self.member

    @property
    def scene(self) -> Scene:
        return self._whole.scene

    def set_option(self, name: str, value: Option) -> None:
        self._whole.set_option(name, value)


class _OneTreeState(AppState):
    document: _OneTreeDocument

    def __init__(self, whole: AppState, parent: QObject) -> None:
        QObject.__init__(self, parent)
        self._whole, self.document = whole, _OneTreeDocument(whole.document, self)
        self.player, self.selection = whole.player, whole.selection

    @property
    def theme(self) -> Theme:  # type: ignore[override]
        return self._whole.theme


class OpenedMember(QObject):
    """There is one for each window. It grows the member again only while a panel asks."""

    changed = Signal()

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self._app, self.state = app, _OneTreeState(app, self)
        self.job = Job(self)
        self._wanted: tuple[object, int | None] = None, None
        self._grown: tuple[object, int | None] = None, None
        self._watchers: set[int] = set()

    @classmethod
    def of(cls, app: AppState) -> "OpenedMember":
        return app.findChild(cls) or cls(app)

    @property
    def watched(self) -> bool:
        return bool(self._watchers)

    def watch(self, panel: QObject, watching: bool) -> None:
        if watching != (id(panel) in self._watchers):
            self._watchers ^= {id(panel)}
            self.changed.emit()

    def shows(self, run_state: RunState) -> bool:
        return self._grown == self._key(run_state) and self._grown[1] is not None

    def follow(self, run_state: RunState) -> None:
        if (key := self._key(run_state)) == self._wanted:
            return
        if self._wanted[1] not in (None, key[1]):
            self._app.selection.choose_node(None)
        self._wanted = key
        self.job.cancel()
        if key[1] is not None:
            self.job.start(_as_run(run_state, key[1]), self._show, _WAIT)

    def _key(self, run_state: RunState) -> tuple[object, int | None]:
        return run_state.run, chosen(self._app, model_of(run_state))

    def _show(self, member: RunState) -> None:
        self.state.document.member, self._grown = member, self._wanted
        self.changed.emit()

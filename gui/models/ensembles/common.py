"""What the views of ensembles share: which member is meant, and what it is called."""

import math
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.base.settings import Number, Setting, Switch
from engine.models.ensembles.ensemble import Ensemble
from engine.models.ensembles.trainers import EnsembleTrainer
from engine.training.run import RunState
from gui.state.app_state import AppState

CHOSEN = Setting(
    "members.chosen",
    0,
    "Chosen tree",
    Number(0, math.inf, (), whole=True),
    "The tree that Tree and Splits show, counted from 1. With 0 they follow the newest.",
)
ALONE = Setting(
    "members.alone",
    False,
    "Only the chosen tree on the canvas",
    Switch(),
    "Show one tree in place of them all: the chosen one, or else the newest.",
)
SIZED = Setting(
    "members.sized",
    True,
    "Size the points",
    Switch(),
    "A point’s area shows how often it was drawn, its weight, or its residual.",
)
_FASTEST_FLASH = 3  # a second; faster flashes are unpleasant, and can be harmful


class PointedMember(QObject):
    """The index of the member that the pointer is over. There is one for each window."""

    changed = Signal()

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.index: int | None = None

    @classmethod
    def of(cls, app: AppState) -> "PointedMember":
        return app.findChild(cls) or cls(app)

    def point_at(self, index: int | None) -> None:
        if index != self.index:
            self.index = index
            self.changed.emit()


def model_of(run_state: RunState) -> Ensemble:
    assert isinstance(run_state.frame.model, Ensemble)
    return run_state.frame.model


def trainer_of(run_state: RunState) -> EnsembleTrainer[Any, Any]:
    assert isinstance(run_state.run.trainer, EnsembleTrainer)
    return run_state.run.trainer


def chosen(app: AppState, model: Ensemble) -> int | None:
    """The index of the chosen tree if the model has it, or else of its newest."""
    number: int = app.document.option(CHOSEN)
    return (number if 0 < number <= model.count else model.count) - 1 if model.count else None


def alone(app: AppState, model: Ensemble) -> int | None:
    """The index of the tree that the canvas shows in place of the ensemble, if any."""
    pointed = PointedMember.of(app).index
    if pointed is not None and pointed < model.count:
        return pointed
    return chosen(app, model) if app.document.option(ALONE) else None


def slow_enough(app: AppState) -> bool:
    """Whether the steps are far enough apart for each to change the whole picture."""
    return not app.player.playing or app.player.pace <= _FASTEST_FLASH


def name_of(run_state: RunState, index: int) -> str:
    """Such as "Tree 3", "Stump 3" or "Round 3, setosa"."""
    step, score = divmod(index, per_step := model_of(run_state).members.per_step)
    if per_step > 1:
        return f"Round {step + 1}, {run_state.scene.data.classes[score]}"
    return f"{trainer_of(run_state).member.capitalize()} {step + 1}"

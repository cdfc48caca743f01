"""A snapshot: what undo stores and a file holds. It reopens to the same picture and step."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..base.errors import InputError
from ..base.work import Work, complete
from ..models.history import History
from ..models.learning import Frame, Trainer
from .curve import LearningCurve
from .ink import Ink
from .run import Run, RunState
from .scene import Scene

Bounds = tuple[float, float, float, float]  # left, right, bottom, top
Option = bool | int | float | str | None
StoredFrame = dict[str, Any]

OVERLAY_OPTION = "canvas.overlay"


@dataclass(frozen=True)
class View:
    """How the scene is looked at. `bounds` None fits the points.

    `options` are the choices made in panels and on the canvas, by name. A name that is missing or
    a value that is unknown means the default.
    """

    bounds: Bounds | None = None
    options: Mapping[str, Option] = field(default_factory=dict)
    ink: Ink = ()


@dataclass(frozen=True)
class Position:
    """A place in a run, with the frames that drawing it needs, so that opening never replays.

    `landmarks` start with the run's origin and end with the furthest step that was reached.
    """

    frame: StoredFrame
    landmarks: tuple[StoredFrame, ...]
    curve: LearningCurve

    @classmethod
    def of(cls, run_state: RunState) -> "Position":
        run, history = run_state.run, run_state.run.history
        left = (
            complete(history.reach(run_state.frame.step))
            if run_state.frame.solved
            else run_state.frame
        )
        frames = (run.origin, *history.landmarks(history.furthest.step), left, history.furthest)
        by_step = {frame.step: frame for frame in frames}
        landmarks = tuple(run.trainer.dump(by_step[step]) for step in sorted(by_step))
        return cls(run.trainer.dump(run_state.frame), landmarks, run.curve)

    def resume(self, scene: Scene, trainer: Trainer[Any] | None = None) -> RunState:
        return complete(self._loaded(scene, trainer or scene.trainer()))

    def resuming(self, scene: Scene) -> Work[RunState]:
        """As `resume`, in slices, for a position that is known to be sound."""
        trainer = scene.trainer()
        yield from trainer.prepare()
        if trainer.schedule.finite:
            yield from History(trainer, trainer.start()).reach(self.landmarks[-1]["step"])
        return (yield from self._loaded(scene, trainer))

    def _loaded(self, scene: Scene, trainer: Trainer[Any]) -> Work[RunState]:
        frame: Frame = trainer.load(self.frame)
        known: list[Frame] = []
        for stored in self.landmarks:
            yield
            known.append(trainer.load(stored))
        steps = [each.step for each in known]
        samples = [reading.step for reading in self.curve.readings]
        if frame.step not in steps or any(each.solved for each in known):
            raise InputError("The present step is not among the steps of the run.")
        in_order = steps == sorted(set(steps)) and samples == sorted(set(samples))
        if not in_order or (samples and (samples[0] != steps[0] or samples[-1] > steps[-1])):
            raise InputError("The steps of the run and of its curve are out of order.")
        history = History(trainer, known[0], known, samples)
        return Run(scene, trainer, history, self.curve).at(frame)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """`position` None is the start of the run. `pinned` is a model kept for comparison.

    `run` is a run of the scene that exists already. Resuming reuses its trainer, so that a tree is
    not grown twice.
    """

    scene: Scene
    position: Position | None = None
    view: View = field(default_factory=View)
    pinned: "Snapshot | None" = None
    run: Run | None = None
    wall: tuple["WallMember", ...] = ()

    def resume(self) -> RunState:
        trainer = self.run.trainer if self.run and self.run.scene is self.scene else None
        if self.position is not None:
            return self.position.resume(self.scene, trainer)
        run = Run(self.scene, trainer)
        return run.at(run.origin)


@dataclass(frozen=True, eq=False)
class WallMember:
    """A model on the wall. Its scene differs from the main one in its design alone.

    `title` is a verdict such as "Too simple". With `finish` and no position, it opens trained.
    """

    snapshot: Snapshot
    title: str = ""
    finish: bool = False

"""A run: the steps that a scene gives, computed on demand, and the curve through them."""

import sys
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..base.work import Work
from ..data.points import Set
from ..models.finite import FiniteTrainer
from ..models.history import History
from ..models.learning import Frame, Schedule, Trainer
from ..scoring import Evaluation
from .curve import LearningCurve, Reading
from .scene import Scene

_TRAIL_LENGTH = 4


class Run:
    """Begins at the trainer's start, or at the frame that an edit carried over (`origin`)."""

    def __init__(
        self,
        scene: Scene,
        trainer: Trainer[Any] | None = None,
        history: History | None = None,
        curve: LearningCurve | None = None,
    ) -> None:
        self.scene = scene
        self.trainer = trainer or scene.trainer()
        self.history = history or History(self.trainer, self.trainer.start())
        self.curve = curve or LearningCurve()
        self.length: int | None = None  # the last step, once it is known
        self._judged = len(self.curve.readings)

    @property
    def origin(self) -> Frame:
        return self.history.origin

    @property
    def schedule(self) -> Schedule:
        return self.trainer.schedule

    def at(self, frame: Frame) -> "RunState":
        return RunState(self.scene, self, frame)

    def reach(self, step: int) -> Work["RunState"]:
        if isinstance(self.trainer, FiniteTrainer):
            yield from self.trainer.reach(max(step, 0))  # in shorter slices than a whole step
        return self.at((yield from self.history.reach(step)))

    def finish(self, frame: Frame) -> Work["RunState"]:
        if self.schedule.finite:
            yield from self.trainer.finish(frame)  # in shorter slices than single steps can be
            return (yield from self.reach(sys.maxsize))
        return self.at(frame if frame.solved else (yield from self.trainer.finish(frame)))

    def trail(self, frame: Frame) -> list[Frame]:
        """A few earlier frames, oldest first, at steps that grow about threefold."""
        if not self.schedule.trail:
            return []
        earlier = self.history.landmarks(frame.step + frame.solved)
        return [each for each in earlier if each.step > 0][-_TRAIL_LENGTH:]

    @property
    def caught_up(self) -> bool:
        measured = self.length is not None or not self.schedule.finite
        return measured and self._judged == len(self.history.samples)

    def catch_up(self, now: "RunState | None" = None) -> Work[None]:
        """Bring `curve` and `length` up to date. `now` saves judging its frame a second time."""
        while self._judged < len(self.history.samples):
            index = self._judged
            step = self.history.samples[index]
            if now is not None and now.run is self and now.frame.step == step:
                run_state = (yield from self.reach(step)) if now.frame.solved else now
            else:
                run_state = yield from self.reach(step)
            yield from run_state.evaluation.prepare()
            old = self.curve.readings
            readings = (*old[:index], run_state.reading, *old[index + 1 :])
            self.curve, self._judged = replace(self.curve, readings=readings), index + 1
            yield
        if self.length is None and self.schedule.finite:
            self.length = (yield from self.trainer.finish(self.history.furthest)).step

    def judged_by(self, scene: Scene) -> "Run":
        """The same steps under a scene that trains alike. Old readings stand until replaced."""
        run = Run(scene, self.trainer, self.history, self.curve)
        run.length = self.length
        held_out = scene.data.subset(Set.VALIDATION)
        same_points = held_out.same_as(self.scene.data.subset(Set.VALIDATION))
        run._judged = self._judged if same_points and scene.rule == self.scene.rule else 0
        return run


@dataclass(frozen=True, eq=False)
class RunState:
    """One frame of a run, judged against a scene: all that the views show.

    It is `provisional` while training catches up with an edit: the frame is then an earlier
    scene's, good for its model but not for `run.trainer`.
    """

    scene: Scene
    run: Run
    frame: Frame
    unjudged: bool = False  # it is also provisional while a slow evaluation is being prepared

    @property
    def provisional(self) -> bool:
        return self.unjudged or self.scene is not self.run.scene

    @property
    def finished(self) -> bool:
        """Whether this is the end of training: a solver's answer, or the last step."""
        return self.frame.solved or (self.run.schedule.finite and self.frame.converged)

    @cached_property
    def evaluation(self) -> Evaluation:
        return Evaluation(self.frame.model, self.scene.data, self.scene.rule)

    @cached_property
    def reading(self) -> Reading:
        return Reading.of(self.frame.step, self.evaluation)

    @property
    def overfit_since(self) -> int | None:
        """The step with the least validation loss, if this one has overfitted since."""
        best = self.run.curve.best
        return best.step if best and self.run.curve.overfit(self.reading) else None

    def follow(self, scene: Scene, marked: bool = True) -> Work["RunState"]:
        """Where training stands after an edit that made `scene` of this state's scene.

        `marked` is false for all but the first edit of one gesture. Settings that cannot be
        trained raise InputError here, before any of the work.
        """
        trainer = None if scene.trains_like(self.run.scene) else scene.trainer()
        return self._carried(scene, trainer, marked)

    def _carried(
        self, scene: Scene, trainer: Trainer[Any] | None, marked: bool
    ) -> Work["RunState"]:
        run, frame = self.run, self.frame
        if trainer is None:
            return run.judged_by(scene).at(frame)
        fresh = (yield from begin(scene, trainer)).run
        old, new = run.scene.data, scene.data
        if scene.kind != run.scene.kind or (old.features, old.also) != (new.features, new.also):
            return fresh.at(fresh.origin)
        if trainer.schedule.restarts:
            carried = yield from trainer.carry(run.trainer, frame)
            return (yield from fresh.reach(carried.step if carried else 0))

        left = yield from run.reach(frame.step)
        origin = yield from trainer.carry(run.trainer, left.frame)
        if origin is None:
            return fresh.at(fresh.origin)
        if origin.step > 0 and can_learn(run.scene) and can_learn(scene):
            curve = run.curve.interrupted(left.reading, marked)
            fresh = Run(scene, trainer, History(trainer, origin), curve)
        if not frame.solved:
            return fresh.at(fresh.origin)
        solved = yield from trainer.carry(run.trainer, frame)
        if solved is None or solved.step != fresh.origin.step:
            return (yield from fresh.finish(fresh.origin))
        return fresh.at(solved)


def begin(scene: Scene, trainer: Trainer[Any]) -> Work[RunState]:
    """The start of a scene's run, by the scene's own trainer."""
    yield from trainer.prepare()
    run = Run(scene, trainer)
    return run.at(run.origin)


def can_train(scene: Scene) -> bool:
    return len(scene.data.subset(Set.TRAINING)) > 0


def can_learn(scene: Scene) -> bool:
    """Whether the training points pose a problem: there are some, and of two classes or more."""
    points = scene.data.subset(Set.TRAINING)
    return bool((points.class_counts > 0).sum() >= 2 if points.classes else len(points))

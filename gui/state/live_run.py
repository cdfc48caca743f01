"""A run as the window holds it: the step in sight, and the background work that it waits for."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from engine.base.work import Work
from engine.training.run import RunState
from engine.training.scene import Scene
from engine.training.snapshot import Position, Snapshot
from gui.state.jobs import Job

_TRAINING_WAIT = 0.03  # seconds that an edit may train before the picture is shown without it
_MANY_POINTS = 30_000


class LiveRun(QObject):
    """One model's run. It follows the edits, unless it is `pinned` to its first snapshot."""

    changed = Signal()  # another step, an edit, or more of the curve
    scene_changed = Signal()
    failed = Signal(str)

    wait_share = 1.0  # of _TRAINING_WAIT

    def __init__(self, snapshot: Snapshot, parent: QObject, pinned: bool = False) -> None:
        super().__init__(parent)
        self.pinned = snapshot if pinned else None
        self.run_state = self.trained = snapshot.resume()  # the second is never provisional
        self.progress = 0.0  # in play, the share of the wait for the next step that has passed
        self._training, self._predicting, self._judging = Job(self), Job(self), Job(self)
        self._training.failed.connect(self.failed)
        if not pinned:
            self.run_state = self._judged_or_provisional(self.run_state, None)

    def show(self, run_state: RunState) -> None:
        self._predicting.cancel()
        if not run_state.provisional:
            last, self.trained = self.trained, run_state
            run_state = self._judged_or_provisional(run_state, last)
        earlier, self.run_state = self.run_state.scene, run_state
        if run_state.scene is not earlier:
            self.scene_changed.emit()
        self.changed.emit()

    def restart(self, run_state: RunState) -> None:
        """Show a step, and cancel any training that an edit has left."""
        self._training.cancel()
        self.show(run_state)

    def follow(self, scene: Scene, marked: bool = True) -> Work[RunState]:
        """The work of catching up with an edit, for `train`. Raises InputError if it cannot."""
        return self.trained.follow(scene, marked)

    def train(self, scene: Scene, work: Work[RunState]) -> None:
        """Show the result of `work`. If that takes long, show the scene with an interim model."""
        wait = 0 if is_heavy(scene) else _TRAINING_WAIT * self.wait_share
        self._training.start(work, self.show, wait)
        if self._training.busy:
            run, frame = self.trained.run, self.trained.frame
            if not scene.predicts_like(run.scene):
                frame = scene.with_data(scene.data.cleared()).trainer().start()
            self.show(RunState(scene, run, frame))

    def settle(self) -> None:
        """Finish the training and judging that edits have left in the background."""
        self._training.wait()
        self._predicting.wait()
        self._judging.wait()

    def retire(self) -> None:
        for job in (self._training, self._predicting, self._judging):
            job.cancel()
        self.deleteLater()

    def snapshot(self) -> Snapshot:
        """While an edit is still training, it has no position."""
        run_state = self.run_state
        return Snapshot(run_state.scene, None if run_state.provisional else Position.of(run_state))

    def _judged_or_provisional(self, run_state: RunState, last: RunState | None) -> RunState:
        """A model that is slow to judge is shown at once, and its scores follow.

        An open-ended run's steps come too fast for that, so only its end is.
        """
        if (run_state.finished or run_state.run.schedule.finite) and run_state.evaluation.slow:
            work = run_state.evaluation.prepare(last.evaluation if last else None)
            next(work, None)  # which is all of it, if the last prediction still holds
            if run_state.evaluation.slow:
                self._judging.cancel()
                self._predicting.start(work, lambda _: self.show(run_state), at_once=0)
                return replace(run_state, unjudged=True)
        self._judge(run_state)
        return run_state

    def _judge(self, run_state: RunState) -> None:
        if run_state.run.caught_up:
            self._judging.cancel()
            return
        waited = False

        def done(_: None) -> None:
            if waited:
                self.changed.emit()

        self._judging.start(run_state.run.catch_up(run_state), done, at_once=0.002)
        waited = True


def is_heavy(scene: Scene) -> bool:
    """Whether training, a panel and the canvas together would take too long for one frame."""
    return len(scene.data.y) > _MANY_POINTS

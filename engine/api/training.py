"""Training up to the step that was asked for, and what can be had from the result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ..base.errors import InputError
from ..base.sentence import counted
from ..base.work import Work, complete
from ..models.family import Json
from ..report import facts
from ..training.run import Run, RunState
from ..training.scene import Scene
from ..training.snapshot import Position, Snapshot
from ..training.wall import carried, in_step
from .keywords import FINISH
from .source import Note, Source


@dataclass(frozen=True)
class TrainingResult:
    """`saved` and `dropped` are those of the `Source`."""

    run_state: RunState
    saved: Snapshot | None
    dropped: int

    def report(self, places: Sequence[Sequence[float]]) -> Json:
        return facts(self.run_state, places, self.dropped)

    def snapshot(self) -> Snapshot:
        """With the whole curve so far, and what still fits of a saved scene's view."""
        run_state, scene, saved = self.run_state, self.run_state.scene, self.saved
        complete(run_state.run.catch_up(run_state))
        if saved is None:
            return Snapshot(scene, Position.of(run_state))
        position, wall = Position.of(run_state), saved.wall
        if not in_step(saved.scene, scene):
            wall = carried(wall, scene)
        if scene.data.axes == saved.scene.data.axes:
            return Snapshot(scene, position, saved.view, saved.pinned, wall=wall)
        return Snapshot(scene, position, replace(saved.view, bounds=None), wall=wall)


def trained(
    scene: Scene,
    source: Source,
    steps: int | str | None,
    note: Note,
    progress: Callable[[str], None] = lambda _: None,
) -> TrainingResult:
    """A saved run goes on if the scene trains as it did; any other starts afresh.

    `progress` is told how far training has come, such as "step 20 of 500".
    """
    saved, left = source.saved, None
    if saved is not None and scene.trains_like(saved.scene):
        resumed = saved.resume()
        left = resumed.run.judged_by(scene).at(resumed.frame)
        if isinstance(steps, int) and steps < (edited := left.run.origin.step):
            note(f"The saved run was edited at step {edited}, so this one starts afresh.")
            left = None
    if left is not None and steps is None:
        return TrainingResult(left, saved, source.dropped)

    run = left.run if left else Run(scene)
    if run.trainer.refusal:
        raise InputError(run.trainer.refusal)
    unit, known = run.schedule.unit, run.history.furthest.step

    def run_to_end(work: Work[RunState], goal: str = "") -> RunState:
        while True:
            try:
                next(work)
            except StopIteration as done:
                run_state: RunState = done.value
                return run_state
            if (step := run.history.furthest.step) > known:
                progress(f"{unit} {step:,}{goal}")

    if steps is None or steps == FINISH:
        run_state = run_to_end(run.finish(left.frame if left else run.origin))
    else:
        run_state = run_to_end(run.reach(int(steps)), f" of {steps:,}")
        if run_state.frame.step < int(steps):
            note(f"Training ends after {counted(run_state.frame.step, unit)}, not {steps:,}.")
    return TrainingResult(run_state, saved, source.dropped)

"""Which steps of a run a figure shows."""

from dataclasses import replace
from typing import Any

import numpy as np

from engine.base.work import Work
from engine.data.points import Set
from engine.training.run import RunState, can_learn
from engine.training.snapshot import Position, Snapshot

MOST_FRAMES = 48
_LENGTHS = (1000, 300, 100, 30, 10)
_WORK_LIMIT = 3e7  # steps × points × parameters


def with_skipped_steps(snapshot: Snapshot) -> Work[Snapshot]:
    """If Finish was used at step 0, play the descent first so that there is a curve to show."""
    run_state = snapshot.resume()
    answer: Any = run_state.frame
    if not (answer.solved and answer.step == 0):
        return snapshot
    played = yield from _played(run_state)
    return (
        yield from _showing(snapshot, run_state.run.at(replace(answer, step=played.frame.step)))
    )


def with_run_to_animate(snapshot: Snapshot) -> Work[Snapshot]:
    """If training is at its start, move to its end, or an animation would have one frame."""
    run_state = snapshot.resume()
    run, frame = run_state.run, run_state.frame
    if frame.solved or frame.step > run.origin.step or not can_learn(run_state.scene):
        return snapshot
    end = yield from (run.finish(frame) if run.schedule.finite else _played(run_state))
    return (yield from _showing(snapshot, end))


def frame_steps(first: int, last: int) -> list[int]:
    """Steps in geometric progression, since late steps change little. Both ends are included."""
    span = last - first
    if span < MOST_FRAMES:
        return list(range(first, last + 1))
    ages = np.unique(np.rint(np.geomspace(1, span, MOST_FRAMES - 1)))
    return [first, *(first + int(age) for age in ages)]


def _played(run_state: RunState) -> Work[RunState]:
    """Descent from the run's origin until it converges, within a budget of steps."""
    run, frame = run_state.run, run_state.run.origin
    effort = len(run_state.scene.data.subset(Set.TRAINING)) * frame.model.parameters
    length = next((each for each in _LENGTHS if each * effort <= _WORK_LIMIT), _LENGTHS[-1])
    while frame.step < run.origin.step + length and not frame.converged:
        following = run.history.after(frame)
        if following is None:
            break
        frame = following
        yield
    return run.at(frame)


def _showing(snapshot: Snapshot, run_state: RunState) -> Work[Snapshot]:
    yield from run_state.run.catch_up(run_state)
    return replace(snapshot, position=Position.of(run_state))

"""Which steps of a run a figure shows."""

from dataclasses import replace
from typing import Any

import numpy as np

from engine.data.points import Set
from engine.learning import Work
from engine.run import Moment, can_learn
from engine.snapshot import Position, Snapshot

MOST_FRAMES = 48
_LENGTHS = (1000, 300, 100, 30, 10)
_WORK_LIMIT = 3e7  # steps × points × parameters


def with_skipped_steps(snapshot: Snapshot) -> Work[Snapshot]:
    """If Finish was used at step 0, play the descent first so that there is a curve to show."""
    moment = snapshot.resume()
    answer: Any = moment.frame
    if not (answer.jumped and answer.step == 0):
        return snapshot
    played = yield from _played(moment)
    return (yield from _showing(snapshot, moment.run.at(replace(answer, step=played.frame.step))))


def with_run_to_animate(snapshot: Snapshot) -> Work[Snapshot]:
    """If training is at its start, move to its end, or an animation would have one frame."""
    moment = snapshot.resume()
    run, frame = moment.run, moment.frame
    if frame.jumped or frame.step > run.origin.step or not can_learn(moment.scene):
        return snapshot
    end = yield from (run.finish(frame) if run.schedule.finite else _played(moment))
    return (yield from _showing(snapshot, end))


def frame_steps(first: int, last: int) -> list[int]:
    """Steps in geometric progression, since late steps change little. Both ends are included."""
    span = last - first
    if span < MOST_FRAMES:
        return list(range(first, last + 1))
    ages = np.unique(np.rint(np.geomspace(1, span, MOST_FRAMES - 1)))
    return [first, *(first + int(age) for age in ages)]


def _played(moment: Moment) -> Work[Moment]:
    """Descent from the run's origin until it converges, within a budget of steps."""
    run, frame = moment.run, moment.run.origin
    effort = len(moment.scene.data.subset(Set.TRAINING)) * frame.model.parameters
    length = next((each for each in _LENGTHS if each * effort <= _WORK_LIMIT), _LENGTHS[-1])
    while frame.step < run.origin.step + length and not frame.at_rest:
        following = run.history.after(frame)
        if following is None:
            break
        frame = following
        yield
    return run.at(frame)


def _showing(snapshot: Snapshot, moment: Moment) -> Work[Snapshot]:
    yield from moment.run.catch_up(moment)
    return replace(snapshot, position=Position.of(moment))

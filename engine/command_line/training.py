"""Training up to the step that was asked for."""

from dataclasses import replace

from ..learning import complete
from ..run import Moment, Run
from ..scene import Scene
from ..sentence import counted
from ..snapshot import Position, Snapshot
from .flags import FINISH, Tell


def trained(scene: Scene, steps: int | str | None, saved: Snapshot | None, tell: Tell) -> Moment:
    """A saved run goes on if the scene trains as it did; any other starts afresh."""
    run = None
    if saved is not None and scene.trains_like(saved.scene):
        left = saved.resume()
        run = left.run.judged_by(scene)
        if steps is None:
            return run.at(left.frame)
        if steps == FINISH:
            return complete(run.finish(left.frame))
        if int(steps) < run.origin.step:
            tell(f"The saved run was edited at step {run.origin.step}, so this one starts afresh.")
            run = None
    run = run or Run(scene)
    if steps is None or steps == FINISH:
        return complete(run.finish(run.origin))
    moment = complete(run.reach(int(steps)))
    if moment.frame.step < int(steps):
        tell(f"Training ends after {counted(moment.frame.step, run.trainer.unit)}, not {steps:,}.")
    return moment


def snapshot_of(moment: Moment, saved: Snapshot | None) -> Snapshot:
    """With the whole curve so far, and what still fits of a saved scene's view."""
    scene = moment.scene
    complete(moment.run.catch_up(moment))
    if saved is None:
        return Snapshot(scene, Position.of(moment))
    if scene.data.axes == saved.scene.data.axes:
        return Snapshot(scene, Position.of(moment), saved.view, saved.pinned)
    return Snapshot(scene, Position.of(moment), replace(saved.view, bounds=None))

"""The wall on a slide."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from ..base.errors import InputError
from ..base.work import Work
from ..studies.walls import every_family, three_fits
from ..training.run import begin
from ..training.scene import Scene
from ..training.snapshot import Snapshot, WallMember
from ..training.wall import TrainedMember, following, in_step, own_design, refitted, resuming
from .format import Change

WithSettings = Callable[[Scene, Mapping[str, Any]], Scene]


def changed(
    wall: tuple[TrainedMember, ...], change: Change, scene: Scene, with_settings: WithSettings
) -> Work[tuple[TrainedMember, ...]]:
    """The wall after a change that made `scene`. Its `step` and `finish` move every member.

    New members are trained to the end, unless the change has a `step` or plays.
    """
    if change.wall is not None:
        ends = change.step is None and not change.play
        members = yield from _members(change, scene, with_settings)
        wall = yield from trained(replace(each, finish=ends) for each in members)
    moved = []
    for run_state, title in wall:
        own = (
            run_state.scene if in_step(run_state.scene, scene) else refitted(run_state.scene, scene)
        )
        if own is None:
            continue
        finish = change.finish or (run_state.finished and change.step is None)
        if change.step is not None:
            run_state = yield from (yield from begin(own, own.trainer())).run.reach(change.step)
        if own is not run_state.scene or (finish and not run_state.finished):
            run_state = yield from following(run_state, own, finish)
        yield from run_state.run.catch_up()
        moved.append(TrainedMember(run_state, title))
    return tuple(moved)


def trained(members: Iterable[WallMember]) -> Work[tuple[TrainedMember, ...]]:
    wall = []
    for member in members:
        wall.append(TrainedMember((yield from resuming(member)), member.title))
    return tuple(wall)


def _members(
    change: Change, scene: Scene, with_settings: WithSettings
) -> Work[tuple[WallMember, ...]]:
    if isinstance(change.wall, str):
        return (
            every_family(scene) if change.wall == "every-family" else (yield from three_fits(scene))
        )
    members = []
    for listed in change.wall or ():
        own = with_settings(scene, listed.settings)
        own = replace(own, design=own_design(own), seal=scene.seal)
        if not in_step(own, scene):
            raise InputError("Its models share the points, so give only a model's own settings.")
        members.append(WallMember(Snapshot(own), listed.title))
    return tuple(members)

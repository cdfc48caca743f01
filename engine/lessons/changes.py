"""Applying a `Change` to a `LessonState`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..base.errors import InputError, unknown
from ..base.measures import index_among
from ..base.settings import Choice, Number, Numbers, Setting, Switch
from ..base.work import Work
from ..data.examples import example
from ..data.mixture import GaussianCluster, Mixture
from ..data.sets import Shares
from ..data.slices import ACROSS, UP
from ..files import scene_file
from ..models.families import default_model
from ..training.design import Design
from ..training.run import RunState, begin, can_learn
from ..training.scene import SETTING_NAMES, Scene
from ..training.snapshot import OVERLAY_OPTION, View
from . import rows, walls
from .field_errors import field
from .format import Build, Change, ListedGaussian
from .state import LessonState

PLAYED_STEPS = 2000  # where “play to the end” stops a run that has no last step


def apply(change: Change, state: LessonState | None) -> Work[LessonState]:
    """Raises InputError, naming the field."""
    state = yield from _beginning(change, state)
    scene = yield from _edited(state.run_state.scene, change)
    run_state = yield from _trained(state.run_state, scene, change)
    yield from run_state.run.catch_up()
    view = _view(state.view, change)
    state = replace(state, run_state=run_state, view=view, playing=change.play, played_from=())
    with field("pinned"):
        if isinstance(change.pinned, Change):
            if change.pinned.pinned is not None:
                raise InputError("A pinned model cannot have one of its own.")
            state = replace(state, pinned=(yield from apply(change.pinned, state)).run_state)
        elif change.pinned is not None:
            state = replace(state, pinned=run_state if change.pinned else None)
    with field("wall"):
        wall = yield from walls.changed(state.wall, change, scene, with_settings)
    return _with_selection(replace(state, wall=wall), change)


def apply_build(build: Build, state: LessonState) -> Work[LessonState]:
    """The state in which a build ends, once its steps are played."""
    if build == Build(text=build.text, show=build.show):
        return replace(state, playing=False, played_from=())
    # A copy of the run, or the earlier state's chart would show the steps that are still to come.
    state = yield from apply(build, replace(state, run_state=state.snapshot().resume()))
    wall = []
    for member in state.wall:
        wall.append(member._replace(run_state=(yield from _played(member.run_state, build))))
    end = yield from _played(state.run_state, build)
    starts = (state.run_state, *(member.run_state for member in state.wall))
    played_from = tuple(each.frame.step for each in starts)
    return replace(state, run_state=end, wall=tuple(wall), played_from=played_from)


def _played(run_state: RunState, build: Build) -> Work[RunState]:
    run, frame = run_state.run, run_state.frame
    if not (build.advance or build.to_end) or frame.solved or not can_learn(run.scene):
        return run_state
    if build.to_end and run.schedule.finite:
        run_state = yield from run.finish(frame)
    else:
        steps = PLAYED_STEPS if build.to_end else build.advance
        run_state = yield from run.reach(frame.step + steps)
    yield from run.catch_up()
    return run_state


def with_settings(scene: Scene, values: Mapping[str, Any]) -> Scene:
    """Words such as "auto", "none" and "20%" are read as if typed."""
    read = {}
    declaring = scene.changed(model=values["model"]) if "model" in values else scene
    for name, value in values.items():
        if name not in ("model", *SETTING_NAMES):
            raise unknown("setting", name, ("model", *SETTING_NAMES))
        with field(name):
            if not scene.has(name):
                built = "A built process has spreads in place of the noise."
                raise InputError(built if scene.process else "Only an example has this setting.")
            read[name] = value if name == "model" else _read(declaring.declaration(name), value)
    return scene.changed(**read)


def _read(setting: Setting, value: Any) -> Any:
    domain = setting.domain
    if isinstance(value, str) and not isinstance(domain, Choice | Switch):
        value = domain.read(value)
    elif isinstance(domain, Number | Numbers):
        value = domain.convert(value)
    setting.check(value)
    return value


def _beginning(change: Change, state: LessonState | None) -> Work[LessonState]:
    if sum(each is not None for each in (change.example, change.points, change.snapshot)) > 1:
        raise InputError("Give only one of example, points and snapshot.")
    if change.points is None and (change.columns or change.classes or change.target):
        raise InputError("Columns, classes and target belong with points.")
    if change.snapshot is not None:
        with field("snapshot"):
            stored = scene_file.decode(change.snapshot.encode())
        pinned = stored.pinned.resume() if stored.pinned else None
        wall = yield from walls.trained(stored.wall)
        return LessonState(stored.resume(), stored.view, pinned, wall=wall)
    if change.example is not None:
        with field("example"):
            scene = Scene.example(change.example).changed(**example(change.example).suggests)
    elif change.points is not None:
        data = yield from rows.listed(change)
        scene = Scene(data, Design(default_model(len(data.classes))), shares=Shares(0.0, 0.0))
    elif state is None:
        raise InputError("The first slide needs an example, points or a snapshot.")
    else:
        return state
    return LessonState((yield from _start(scene)))


def _start(scene: Scene) -> Work[RunState]:
    """Raises InputError if the settings cannot be trained."""
    return begin(scene, scene.trainer())


def _edited(scene: Scene, change: Change) -> Work[Scene]:
    trainable = scene
    if change.process is not None:
        with field("process"):
            scene = scene.with_process(Mixture(tuple(map(_gaussian, change.process))))
    if change.axes is not None:
        with field("axes"):
            scene = scene.with_data(rows.with_axes(scene.data, change.axes))
    with field("settings"):
        scene = with_settings(scene, change.settings)
        if scene is not trainable:
            yield from _start(scene)
    if (data := (yield from rows.edited(scene.data, change))) is not scene.data:
        scene = scene.with_data(data)
    for name in ("terms_off", "output_weights", "weights", "cuts"):
        if (value := getattr(change, name)) is not None:
            with field(name):
                scene = scene.set_by_hand(name, value)
                yield from _start(scene)
    return scene.revealed() if change.reveal_test else scene


def _gaussian(listed: ListedGaussian) -> GaussianCluster:
    spread = (1.0,) * len(listed.mean) if listed.spread is None else listed.spread
    return GaussianCluster(listed.label, listed.mean, spread, listed.tilt, listed.weight)


def _trained(run_state: RunState, scene: Scene, change: Change) -> Work[RunState]:
    step = change.step
    if step is None and (change.weights is not None or change.cuts is not None):
        step = len(change.cuts or ())
    if step is not None or change.example is not None or change.points is not None:
        run_state = yield from (yield from _start(scene)).run.reach(step or 0)
    elif scene is not run_state.scene:
        run_state = yield from run_state.follow(scene)
    if change.finish and can_learn(scene):
        run_state = yield from run_state.run.finish(run_state.frame)
    return run_state


def _view(view: View, change: Change) -> View:
    bounds = view.bounds
    new_axes = change.axes or change.options.keys() & {ACROSS, UP}
    if change.bounds == "fit" or (change.bounds is None and new_axes):
        bounds = None
    elif isinstance(change.bounds, tuple):
        with field("bounds"):
            left, right, bottom, top = rows.finite(change.bounds)
            if min(right - left, top - bottom) < 1e-9 * max(1, *map(abs, change.bounds)):
                raise InputError("The order is left, right, bottom, top, each pair rising.")
        bounds = change.bounds
    overlay = {} if change.overlay is None else {OVERLAY_OPTION: change.overlay}
    return View(bounds, {**view.options, **change.options, **overlay})


def _with_selection(state: LessonState, change: Change) -> LessonState:
    data, family = state.run_state.scene.data, state.run_state.scene.family
    if change.tool is not None:
        state = replace(state, tool=change.tool)
    if change.in_hand is not None:
        with field("in_hand"):
            state = replace(state, in_hand=index_among(data.classes, change.in_hand))
    if change.probe is not None:
        with field("probe"):
            if len(rows.finite(change.probe)) not in (0, len(data.features)):
                raise InputError(f"Give {len(data.features)} coordinates, or [] for no probe.")
        state = replace(state, probe=change.probe or None)
    if change.node is not None:
        with field("node"):
            node = family.node_at(state.run_state.frame, change.node)
            if node is None:
                raise InputError(f"There is no node “{change.node}” at this step.")
        state = replace(state, node=node)
    if state.probe is not None and len(state.probe) != len(data.features):
        state = replace(state, probe=None)
    return state

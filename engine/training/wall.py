"""The wall: several designs fitted to one scene's points, and how they follow that scene."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from typing import NamedTuple

from ..base.errors import InputError
from ..base.settings import declared
from ..base.work import Work
from ..models.families import default_model
from ..scoring import DecisionRule
from .design import Design
from .run import RunState, begin, can_learn
from .scene import Scene
from .snapshot import Position, Snapshot, WallMember

MOST_MEMBERS = 6
_SHARED = tuple(each.name for each in fields(Scene) if each.name != "design")


class TrainedMember(NamedTuple):
    """A member of the wall at one step of its run."""

    run_state: RunState
    title: str = ""

    def stored(self) -> WallMember:
        state = self.run_state
        snapshot = Snapshot(state.scene, Position.of(state), run=state.run)
        return WallMember(snapshot, self.title, state.finished)


class ModelName(NamedTuple):
    """Such as "Decision tree" and "depth 3"."""

    label: str
    detail: str

    def __str__(self) -> str:
        return ", ".join(filter(None, self))


def in_step(member: Scene, scene: Scene) -> bool:
    """Whether the two scenes differ in nothing but their designs."""
    return all(getattr(member, name) == getattr(scene, name) for name in _SHARED)


def own_design(scene: Scene) -> Design:
    """The scene's design without the settings of the families that it does not use."""
    return Design(scene.model, rule=scene.rule).with_settings(scene.family, scene.spec.settings)


def refitted(member: Scene, scene: Scene) -> Scene | None:
    """`scene` with the member's design, adapted to its classes, axes and task.

    None if the member's family has no model for the task, or for so many targets.
    """
    old, new, family = member.data, scene.data, member.family
    if new.also and not family.several_targets:
        return None
    if old.same_axes(new) and (len(old.classes), old.also) == (len(new.classes), new.also):
        return replace(scene, design=member.design)
    kinds = {kind.name: kind for kind in family.kinds if kind.task == new.task}
    if not kinds:
        return None
    usual = member.model == default_model(len(old.classes))
    wanted = default_model(len(new.classes)) if usual else member.model
    kind = kinds.get(wanted) or next(iter(kinds.values()))
    model = kind.multiclass if kind.multiclass and len(new.classes) > 2 else kind.name
    rule = member.rule if len(old.classes) == len(new.classes) else DecisionRule()
    design = Design(model, member.design.settings, rule)
    settings = family.adapt(member.spec, replace(scene, design=design).spec)
    adapted = replace(scene, design=design.with_settings(family, settings))
    try:
        adapted.trainer()
    except InputError:
        return replace(scene, design=Design(model))
    return adapted


def carried(wall: Iterable[WallMember], scene: Scene) -> tuple[WallMember, ...]:
    """The same models for other data, less their titles and what was set by hand."""
    kept = []
    for member in wall:
        own, family = member.snapshot.scene, member.snapshot.scene.family
        own = own.changed(**{name: getattr(family.defaults, name) for name in family.by_hand})
        if (fitted := refitted(own, scene)) is not None:
            kept.append(WallMember(Snapshot(fitted), finish=member.finish))
    return tuple(kept)


def adopted(scene: Scene, member: Scene) -> Scene:
    """`scene` with the member's model as its own. Other families keep their settings."""
    design = replace(scene.design, model=member.model, rule=member.rule)
    design = design.with_settings(member.family, member.spec.settings)
    spoiled = scene.seal == "revealed" and design != scene.design
    return replace(scene, design=design, seal="spoiled" if spoiled else scene.seal)


def resuming(member: WallMember) -> Work[RunState]:
    """The member's stored step; without one, the start or the end of its run."""
    snapshot, scene = member.snapshot, member.snapshot.scene
    if snapshot.position is None:
        return (yield from _ended((yield from begin(scene, scene.trainer())), member.finish))
    if snapshot.run is not None:
        return snapshot.resume()
    return (yield from snapshot.position.resuming(scene))


def following(run_state: RunState, scene: Scene, finish: bool) -> Work[RunState]:
    """As `RunState.follow`. With `finish`, an edit that restarts training finishes it too."""
    return (yield from _ended((yield from run_state.follow(scene)), finish))


def _ended(run_state: RunState, finish: bool) -> Work[RunState]:
    if finish and not run_state.finished and can_learn(run_state.scene):
        return (yield from run_state.run.finish(run_state.frame))
    return run_state


def model_names(scenes: Sequence[Scene]) -> list[ModelName]:
    """Each model's kind, with its main setting and those that differ among its like."""
    return [ModelName(each.kind.label, ", ".join(_details(each, scenes))) for each in scenes]


def short_names(scenes: Sequence[Scene]) -> list[str]:
    """The least that tells each model from the others: its kind, or among its like its settings."""
    names = model_names(scenes)
    kinds = [name.label for name in names]
    return [(kinds.count(name.label) > 1 and name.detail) or name.label for name in names]


def _details(scene: Scene, scenes: Sequence[Scene]) -> Iterable[str]:
    family, kind = scene.family, scene.kind
    own, *alike = (
        vars(each.spec.settings) | vars(each.rule) for each in (scene, *scenes) if each.kind is kind
    )
    differing = {name for name in own if any(each[name] != own[name] for each in alike)}
    phrases = {sweep.setting: sweep for sweep in family.sweeps}
    main = [name for name in kind.main[:1] if name in phrases and own[name] != 0]
    settings = {**declared(family.settings), **declared(DecisionRule)}
    for name in dict.fromkeys((*main, *(name for name in settings if name in differing))):
        label, value = settings[name].label, own[name]
        if scene.uses(name):
            usual = f"{label[0].lower()}{label[1:]} {settings[name].domain.write(value)}"
            yield phrases[name].say_setting(value) if name in phrases else usual
    for name, label in family.by_hand.items():
        if name in differing and own[name]:
            yield label.lower() if "hand" in label else f"own {label.lower()}"

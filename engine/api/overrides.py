"""Keywords applied to a scene's settings, with a note on each one that has no effect."""

from dataclasses import replace

from ..base.errors import InputError
from ..base.spelling import ANY_NUMBER, option
from ..training.scene import Scene
from .keywords import FINISH, GROUPS, RULE, SETS, SETTING_KEYWORDS, Given, name_given
from .source import Note, Source

_BY_HAND = ("weights", "output_weights")


def overridden(source: Source, given: Given, note: Note) -> Scene:
    classes = len(source.scene.data.classes)
    if "threshold" in given and classes != 2:
        found = f"there are {classes}" if classes else "this is a regression"
        raise InputError(f"{option('threshold')} needs two classes, and {found}.")
    values = {name: given[name] for name in ("model", *SETTING_KEYWORDS) if name in given}
    scene = source.scene.changed(**values)
    if source.own_sets:
        scene = replace(scene, data=source.scene.data)  # a new seed has dealt them again
    for name in _BY_HAND:
        if (
            name in given
            and name in scene.family.by_hand
            and (name == "weights" or scene.data.also)
        ):
            scene = scene.set_by_hand(name, given[name])
    finishes = given.get("steps", FINISH) == FINISH
    resumes = source.saved is not None and scene.trains_like(source.saved.scene)
    for name in (*SETTING_KEYWORDS, *_BY_HAND):
        if name in given and (reason := _why_no_effect(scene, name, finishes and not resumes)):
            note(f"{name_given(name, given)} has no effect {reason}.")
    return scene


def _why_no_effect(scene: Scene, name: str, finishes: bool) -> str | None:
    kind = scene.kind
    solved = f"on the finished model, which a solver finds; add {option('steps', ANY_NUMBER)}"
    if name in GROUPS[SETS] or (name in GROUPS[RULE] and scene.data.classes):
        return None
    if name in _BY_HAND and name not in scene.family.by_hand:
        return f"on the model {kind.name}"
    if name == "output_weights":
        return None if scene.data.also else "with one target"
    if name not in (*kind.main, *kind.more, "weights"):
        return f"on the model {kind.name}" + ("" if scene.data.classes else " in a regression")
    if finishes and name in scene.family.path_settings(scene.spec):
        return solved
    if (
        name != "weights"
        and (condition := scene.declaration(name).only_if)
        and not scene.uses(name)
    ):
        return f"with {option(condition[0], scene.value(condition[0]))}"
    return None

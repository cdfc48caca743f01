"""Keywords applied to a scene's settings, with a note on each one that has no effect."""

from dataclasses import replace

from ..descent import StartWeights
from ..errors import InputError
from ..scene import SETTINGS, Scene
from ..spelling import ANY_NUMBER, option
from .keywords import FINISH, GROUPS, RULE, SETS, SETTING_KEYWORDS, Given, name_given
from .source import Note, Source

_PATH_ONLY = ("rate", "optimizer", "batch_size", "momentum")


def overridden(source: Source, given: Given, note: Note) -> Scene:
    classes = len(source.scene.data.classes)
    if "threshold" in given and classes != 2:
        found = f"there are {classes}" if classes else "this is a regression"
        raise InputError(f"{option('threshold')} needs two classes, and {found}.")
    values = {name: given[name] for name in ("model", *SETTING_KEYWORDS) if name in given}
    scene = source.scene.changed(**values)
    if source.own_sets:
        scene = replace(scene, data=source.scene.data)  # a new seed has dealt them again
    if "weights" in given and scene.kind.family == "descent":
        scene = scene.changed(weights=StartWeights.in_data_units(given["weights"]))
    finishes = given.get("steps", FINISH) == FINISH
    resumes = source.saved is not None and scene.trains_like(source.saved.scene)
    for name in (*SETTING_KEYWORDS, "weights"):
        if name in given and (reason := _why_no_effect(scene, name, finishes and not resumes)):
            note(f"{name_given(name, given)} has no effect {reason}.")
    return scene


def _why_no_effect(scene: Scene, name: str, finishes: bool) -> str | None:
    kind = scene.kind
    solved = f"on the finished model, which a solver finds; add {option('steps', ANY_NUMBER)}"
    if name in GROUPS[SETS] or (name in GROUPS[RULE] and scene.data.classes):
        return None
    if name == "weights":
        if kind.family != "descent":
            return f"on the model {kind.name}"
        return solved if finishes and scene.trainer().start().model.criterion.convex else None
    if name not in (*kind.main, *kind.more):
        return f"on the model {kind.name}" + ("" if scene.data.classes else " in a regression")
    if name in _PATH_ONLY and finishes:
        return solved
    if (condition := SETTINGS[name].only_if) and not scene.uses(name):
        return f"with {option(condition[0], scene.value(condition[0]))}"
    return None

"""Flags laid over a scene's settings, with a word about each one that has no effect."""

from dataclasses import replace

from ..descent import StartWeights
from ..errors import InputError
from ..scene import SETTINGS, Scene
from .flags import FINISH, RULE_FLAGS, SET_FLAGS, SETTING_FLAGS, Given, Tell, flag
from .source import Source

_PATH_ONLY = ("rate", "optimizer", "batch_size", "momentum")
_SOLVED = "on the finished model, which a solver finds; add --steps N"


def overridden(source: Source, given: Given, tell: Tell) -> Scene:
    classes = len(source.scene.data.classes)
    if "threshold" in given and classes != 2:
        found = f"there are {classes}" if classes else "this is a regression"
        raise InputError(f"--threshold needs two classes, and {found}.")
    values = {name: given[name] for name in ("model", *SETTING_FLAGS) if name in given}
    scene = source.scene.changed(**values)
    if source.own_sets:
        scene = replace(scene, data=source.scene.data)  # a new seed has dealt them again
    if "weights" in given and scene.kind.family == "descent":
        scene = scene.changed(weights=StartWeights.in_data_units(given["weights"]))
    finishes = given.get("steps", FINISH) == FINISH
    resumes = source.saved is not None and scene.trains_like(source.saved.scene)
    for name in (*SETTING_FLAGS, "weights"):
        if name in given and (reason := _why_idle(scene, name, finishes and not resumes)):
            tell(f"{flag(name, given[name])} has no effect {reason}.")
    return scene


def _why_idle(scene: Scene, name: str, finishes: bool) -> str | None:
    kind = scene.kind
    if name in SET_FLAGS or (name in RULE_FLAGS and scene.data.classes):
        return None
    if name == "weights":
        if kind.family != "descent":
            return f"on the model {kind.name}"
        return _SOLVED if finishes and scene.trainer().start().model.criterion.convex else None
    if name not in (*kind.main, *kind.more):
        return f"on the model {kind.name}" + ("" if scene.data.classes else " in a regression")
    if name in _PATH_ONLY and finishes:
        return _SOLVED
    if (condition := SETTINGS[name].only_if) and not scene.uses(name):
        return f"with {flag(condition[0])} {scene.value(condition[0])}"
    return None

"""Turning what an author did in the window into the fields of a slide."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from msgspec import structs

from ..base.errors import InputError
from ..base.work import Work
from ..files import scene_file
from ..files.stored_data import same_data
from ..training.run import RunState
from ..training.scene import SETTING_NAMES, Scene
from ..training.snapshot import OVERLAY_OPTION
from .changes import apply_build
from .expressions import evaluate
from .facts import facts_of
from .format import MOST_STEPS, Build, Change, Lesson, Slide
from .preparation import prepare_slides
from .state import LessonState

_SCORES = ("accuracy", "validation.accuracy", "r2", "validation.r2")


def stored(state: LessonState) -> Change:
    """A change that sets up this state from nothing. Ink is the slide's, and is left out."""
    snapshot = replace(state, view=replace(state.view, ink=())).snapshot()
    return Change(
        snapshot=scene_file.encode(snapshot).decode(),
        play=state.playing,
        tool=state.tool,
        in_hand=state.in_hand or None,
        probe=state.probe,
        node=_route(state),
    )


def standalone_slides(lesson: Lesson) -> Work[tuple[Slide, ...]]:
    """The same slides, each with a scene of its own, so that they can be put in any order."""
    if lesson.is_deck:
        return lesson.slides
    return tuple(
        slide if slide.scene.standalone else structs.replace(slide, scene=stored(each.opening))
        for each in (yield from prepare_slides(lesson))
        for slide in [each.slide]
    )


def build_between(before: LessonState, after: LessonState, played: bool = True) -> Work[Build]:
    """The simplest build that leads from one state to the other.

    Where settings and steps cannot do that, it stores the whole scene. Unless `played`, it has
    no `advance`, and so is also a `Change`.
    """
    with suppress(InputError):
        settings = changed_settings(before.run_state.scene, after.run_state.scene)
        revealed = before.run_state.scene.seal == "sealed" != after.run_state.scene.seal
        for training in _ways_to_train(before.run_state, after.run_state, played and not settings):
            build = Build(
                settings=settings, reveal_test=revealed, **training, **_seen(before, after)
            )
            if _same_models((yield from apply_build(build, before)), after):
                return build
    return Build(**structs.asdict(stored(replace(after, tool=before.tool, playing=False))))


def as_change(build: Build) -> Change:
    return Change(**{name: getattr(build, name) for name in Change.__struct_fields__})


def changed_settings(old: Scene, new: Scene) -> dict[str, Any]:
    """As a lesson writes them. Raises InputError if the old data does not suit the new model."""
    base = old.changed(model=new.model)
    names = (n for n in SETTING_NAMES if base.has(n) and new.has(n))
    values = {n: new.value(n) for n in names if new.value(n) != base.value(n)}
    model = {} if new.model == old.model else {"model": new.model}
    return model | {name: "none" if value is None else value for name, value in values.items()}


def conditions_between(before: LessonState, after: LessonState, scored: bool) -> tuple[str, ...]:
    """Conditions that hold after a change and not before it; empty if none is found.

    If `scored`, a better score is preferred, which leaves the learner free in how to reach it.
    """
    old, new = facts_of(before), facts_of(after, before)
    for name in _SCORES if scored else ():
        with suppress(InputError):  # a score of the other task
            was, now = evaluate(name, old), evaluate(name, new)
            if isinstance(now, float) and isinstance(was, float):
                level = math.floor(100 * now) / 100
                if level > was:
                    return (f"{name} >= {level:g}",)
    with suppress(InputError):
        settings = changed_settings(before.run_state.scene, after.run_state.scene)
        plain = {name: v for name, v in settings.items() if not isinstance(v, tuple)}
        if plain:
            return tuple(f"setting.{name} == {literal(v)}" for name, v in plain.items())
    for name in ("all_points", "step", "cost"):
        was, now = evaluate(name, old), evaluate(name, new)
        if isinstance(now, float) and isinstance(was, float) and now != was:
            level = (was + now) / 2 if name == "cost" else now
            return (f"{name} {'>=' if now > was else '<='} {level:.6g}",)
    if (route := _route(after)) not in (None, _route(before)):
        return (f"chosen_node == '{route}'",)
    return ()


def literal(value: object) -> str:
    """A value as an expression writes it."""
    return str(value).lower() if isinstance(value, bool) or value == "none" else repr(value)


def _route(state: LessonState) -> str | None:
    run_state = state.run_state
    if state.node is None:
        return None
    return run_state.scene.family.route_to(run_state.frame, state.node)


def _ways_to_train(before: RunState, after: RunState, played: bool) -> Iterator[dict[str, Any]]:
    step, solved = after.frame.step, after.frame.solved
    yield {}
    if played and not solved and 0 < step - before.frame.step <= MOST_STEPS:
        yield {"advance": step - before.frame.step}
    if after.finished:
        yield {"finish": True}
    if step <= MOST_STEPS:
        yield {"step": step, "finish": solved}


def _seen(before: LessonState, after: LessonState) -> dict[str, Any]:
    """The fields for what changed in the view and in the selection."""
    old, new = before.view, after.view
    options = {k: v for k, v in new.options.items() if v is not None and v != old.options.get(k)}
    return {
        "overlay": options.pop(OVERLAY_OPTION, None),
        "options": options,
        "bounds": None if new.bounds == old.bounds else new.bounds,
        "probe": None if after.probe == before.probe else after.probe or (),
        "node": None if after.node == before.node else _route(after),
    }


def _same_models(one: LessonState, other: LessonState) -> bool:
    def runs(state: LessonState) -> list[RunState]:
        pinned = [state.pinned] if state.pinned else []
        return [state.run_state, *pinned, *(member.run_state for member in state.wall)]

    return len(runs(one)) == len(runs(other)) and all(map(_same_run, runs(one), runs(other)))


def _same_run(one: RunState, other: RunState) -> bool:
    def facts(each: RunState) -> tuple[object, ...]:
        scene = each.scene
        return scene.model, scene.spec.settings, scene.rule, each.frame.step, each.finished

    costs = [each.frame.cost or 0.0 for each in (one, other)]
    same_cost = math.isclose(*costs, rel_tol=1e-6, abs_tol=1e-9)
    return same_cost and facts(one) == facts(other) and same_data(one.scene.data, other.scene.data)

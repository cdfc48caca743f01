"""Edits that touch several fields of a slide at once."""

from dataclasses import replace
from typing import Any

from msgspec import structs

from engine.lessons.format import LONGEST_TITLE, MOST_CONTROLS, Build, Change, Layout, Slide
from engine.lessons.recording import changed_settings, stored
from engine.lessons.state import LessonState
from engine.training.scene import SETTING_NAMES, SHARED_SETTINGS, Scene
from gui.canvas.tools.pen import INK_TOOLS
from gui.lessons.slide_options import PLACES, hiding_option
from gui.state.wall import ENLARGED_OPTION, WALL_PANEL
from gui.workspace.catalogue import PANELS, panels_for

FieldPath = tuple[str | int, ...]  # such as ("choice", "options", 0, "text")
_PLACED = tuple(f"panels.{place.key}." for place in PLACES)
_NO_SCENE = Change(example="empty")


def value_at(holder: Any, path: FieldPath) -> Any:
    for part in path:
        holder = holder[part] if isinstance(part, int) else getattr(holder, part)
    return holder


def with_value(holder: Any, path: FieldPath, value: object) -> Any:
    if not path:
        return value
    part = path[0]
    inner = with_value(value_at(holder, path[:1]), path[1:], value)
    if isinstance(part, int):
        return (*holder[:part], inner, *holder[part + 1 :])
    return structs.replace(holder, **{part: inner})


def without_private_notes(slide: Slide) -> Slide:
    return structs.replace(slide, private_notes="")


def without_slide_options(state: LessonState, slide: Slide) -> LessonState:
    """Without the options through which a slide places its panels and hides things."""
    own = {hiding_option(name).name for name in slide.hide}
    options = {
        name: value
        for name, value in state.view.options.items()
        if not (name in own or name.startswith(_PLACED) or _fills_with_wall(name, value))
    }
    return replace(state, view=replace(state.view, options=options))


def slide_of(state: LessonState, panels: list[str]) -> Slide:
    """A new slide of what the window shows."""
    scene = state.run_state.scene
    title = ", ".join(filter(None, (scene.title[:80], scene.kind.label)))[:LONGEST_TITLE]
    controls = (*scene.kind.main[:2], "player")
    blank = Slide(title, panels=tuple(panels), controls=controls, scene=Change(tool="place"))
    return with_picture(blank, state, scene)


def with_picture(slide: Slide, state: LessonState, earlier: Scene) -> Slide:
    """With this scene and its ink. Panels and controls that no longer suit are replaced.

    The Explain tool is stored with the place that it explains.
    """
    scene, explaining = state.run_state.scene, state.tool == "explain"
    tool = state.tool if explaining else slide.scene.tool
    probe = state.probe if explaining or "explain" in slide.panels else None
    kept = replace(without_slide_options(state, slide), tool=tool, probe=probe)
    walled = _fills_with_wall(ENLARGED_OPTION, state.view.options.get(ENLARGED_OPTION))
    layout = "wall" if walled else "picture-text" if slide.layout == "wall" else slide.layout
    controls = slide.controls
    if scene.family is not earlier.family:
        others = [name for name in controls if name not in SETTING_NAMES]
        controls = (*scene.kind.main[: len(controls) - len(others)], *others)
    changed = structs.replace(
        slide,
        scene=stored(replace(kept, playing=slide.scene.play)),
        ink=state.view.ink,
        layout=layout,
        controls=controls,
    )
    suiting = () if walled and slide.layout != "wall" else panels_for(scene)
    return with_panels(changed, tuple(name for name in slide.panels if name in suiting))


def with_panels(slide: Slide, panels: tuple[str, ...]) -> Slide:
    """A panel that goes is no longer hidden or revealed."""

    def kept(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name in ("model", *panels))

    builds = tuple(structs.replace(build, show=kept(build.show)) for build in slide.builds)
    return structs.replace(slide, panels=panels, hide=kept(slide.hide), builds=builds)


def hideable(slide: Slide) -> dict[str, str]:
    """What the slide can hide, with its name in a sentence."""
    titles = {panel.name: f"“{panel.title}”" for panel in PANELS}
    return {"model": "the model"} | {name: titles.get(name, name) for name in slide.panels}


def with_builds(slide: Slide, builds: tuple[Build, ...]) -> Slide:
    """What a build reveals is hidden until then."""
    shown = (name for build in builds for name in build.show)
    hide = dict.fromkeys((*slide.hidden(len(slide.builds)), *shown))
    return structs.replace(slide, builds=builds, hide=tuple(hide))


def with_layout(slide: Slide, layout: Layout, nearby: Slide, has_wall: bool) -> Slide:
    """A slide without a scene takes that of `nearby` if it needs one. A new wall is filled."""
    slide = structs.replace(slide, layout=layout, image=slide.image if layout == "image" else None)
    if slide.scene == _NO_SCENE and layout not in ("section", "image"):
        slide = structs.replace(
            slide, scene=nearby.scene, panels=nearby.panels, controls=nearby.controls
        )
    if layout == "wall" and not has_wall:
        slide = with_panels(with_value(slide, ("scene", "wall"), "every-family"), ())
        slide = structs.replace(slide, controls=())
    return slide


def blank_slide(layout: Layout, nearby: Slide, has_wall: bool) -> Slide:
    return with_layout(Slide("Untitled", scene=_NO_SCENE), layout, nearby, has_wall)


def with_means(slide: Slide, before: LessonState, after: LessonState) -> Slide:
    """With the controls and the tool that a learner needs to make the same change."""
    old, new = before.run_state, after.run_state
    same_task = old.scene.data.task == new.scene.data.task
    settings = changed_settings(old.scene, new.scene) if same_task else {}
    needed = [name for name in settings if name == "model" or name in _adjustable(new.scene)]
    if settings or new.frame is not old.frame:
        needed.append("player")
    controls = tuple(dict.fromkeys((*slide.controls, *needed)))[:MOST_CONTROLS]
    used_tool = new.scene.data is not old.scene.data or after.tool not in ("place", *INK_TOOLS)
    if used_tool and slide.scene.tool in (None, "place"):
        slide = with_value(slide, ("scene", "tool"), after.tool)
    return structs.replace(slide, controls=controls)


def _adjustable(scene: Scene) -> tuple[str, ...]:
    return (*scene.kind.main, *scene.kind.more, *SHARED_SETTINGS)


def _fills_with_wall(name: str, value: object) -> bool:
    return (name, value) == (ENLARGED_OPTION, WALL_PANEL)

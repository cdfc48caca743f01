"""Checking the names in a lesson that `gui` defines: panels, controls, overlays, tools."""

from collections.abc import Iterable, Sequence

from engine.base.errors import unknown
from engine.lessons.field_errors import field, on_slide
from engine.lessons.preparation import PreparedSlide, changes_of
from engine.lessons.titles import plain_title
from gui.lessons.slide_controls import check_control
from gui.workspace.catalogue import OVERLAYS, PANELS, TOOLS


def check_names(slides: Sequence[PreparedSlide]) -> None:
    """Raises InputError, naming the slide and the field."""
    for index, prepared in enumerate(slides):
        with on_slide(index, plain_title(prepared.slide.title)):
            check_slide_names(prepared)


def check_slide_names(prepared: PreparedSlide) -> None:
    slide = prepared.slide
    with field("panels"):
        for name in slide.panels:
            _require("panel", name, (panel.name for panel in PANELS))
    with field("controls"):
        for name in slide.controls:
            check_control(name, prepared.opening.run_state.scene)
    for name, change in changes_of(slide):
        with field(f"{name}.overlay"):
            _require("overlay", change.overlay, ("none", *(o.name for o in OVERLAYS)))
        with field(f"{name}.tool"):
            _require("tool", change.tool, (tool.name for tool in TOOLS))


def _require(kind: str, name: str | None, names: Iterable[str]) -> None:
    known = dict.fromkeys(names)
    if name is not None and name not in known:
        raise unknown(kind, name, known)

"""The options of the view through which a slide chooses its panels, and hides things."""

from engine.base.settings import Setting
from engine.lessons.preparation import PreparedSlide
from engine.models.families import FAMILIES
from engine.training.snapshot import Option
from gui.canvas.paint_context import MODEL_HIDDEN
from gui.models.views import view_of
from gui.panels.panel import hidden_option
from gui.state.wall import ENLARGED_OPTION, WALL_PANEL
from gui.workspace.panel_column import PRESENTATION_PLACES
from gui.workspace.panel_host import PanelPlace

PLACES = tuple(PanelPlace(key, "curve", any_panel=True) for key in ("first", "second", "third"))
_MOST_PRESENTED = 2


def shown_panels(prepared: PreparedSlide, presenting: bool) -> tuple[str, ...]:
    names = prepared.slide.panels
    if not presenting or len(names) <= _MOST_PRESENTED:
        return names
    opening = prepared.opening
    options, view = opening.view.options, view_of(opening.run_state.scene)
    if prepared.slide.scene.snapshot is None:
        return names[0], names[-1]
    if names[-1] == view.stage_panel or f"panels.choice.{view.family.name}" in options:
        return names[1:]  # a view saved from the main window always has the loss first
    return names[:-1]


def panel_options(prepared: PreparedSlide, presenting: bool) -> dict[str, Option]:
    names = (*shown_panels(prepared, presenting), *["none"] * len(PLACES))
    wall = prepared.slide.layout == "wall"
    filling: dict[str, Option] = {ENLARGED_OPTION: WALL_PANEL} if wall else {}
    return filling | {
        f"panels.{place.key}.{family.name}": name
        for place, name in zip(PLACES, names, strict=False)
        for family in FAMILIES
    }


def off_script_options(prepared: PreparedSlide) -> dict[str, Option]:
    """The slide's model keeps its panels. Any other model gets its usual ones."""
    family = prepared.opening.run_state.scene.family
    names = (*shown_panels(prepared, True), *["none"] * len(PRESENTATION_PLACES))
    places = zip(PRESENTATION_PLACES, names, strict=False)
    return {f"panels.{place.key}.{family.name}": name for place, name in places}


def hiding_option(name: str) -> Setting:
    """The option that hides "model", or a panel."""
    return MODEL_HIDDEN if name == "model" else hidden_option(name)

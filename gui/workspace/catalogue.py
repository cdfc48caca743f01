"""Every panel, layer, overlay and tool, and which of them suit a scene."""

from dataclasses import replace

from engine.base.settings import Choice, Setting
from engine.training.scene import Scene
from engine.training.snapshot import OVERLAY_OPTION
from gui.canvas.layers import BASE_LAYERS
from gui.canvas.layers.layer import Layer, Overlay
from gui.canvas.tools import BASE_TOOLS
from gui.canvas.tools.tool import Tool
from gui.models.family_view import FamilyView
from gui.models.views import VIEWS, view_of
from gui.panels.panel import PanelKind
from gui.state.document import Document
from gui.topics import curves, features, judging, margins, process, regression, studies
from gui.topics.topic import Topic
from gui.wall import wall_panel

_SHARED = (
    Topic(layers=BASE_LAYERS, tools=BASE_TOOLS),
    *(each.TOPIC for each in (curves, judging, studies, regression, process, margins, features)),
)


def _only_with(view: FamilyView, panel: PanelKind) -> PanelKind:
    return replace(panel, suits=lambda scene: scene.family is view.family and panel.suits(scene))


_OWN_PANELS = [_only_with(view, panel) for view in VIEWS for panel in view.panels]
_SHARED_PANELS = [panel for topic in _SHARED for panel in topic.panels]
_WALL = wall_panel(lambda document: layers_for(document), lambda scene: tools_for(scene))

PANELS = tuple(sorted((*_OWN_PANELS, *_SHARED_PANELS, _WALL), key=lambda panel: panel.rank))
OVERLAYS = tuple(overlay for topic in (*VIEWS, *_SHARED) for overlay in topic.overlays)
TOOLS = tuple(tool for topic in (*_SHARED, *VIEWS) for tool in topic.tools)

OVERLAY = Setting(
    OVERLAY_OPTION,
    "none",
    "Overlay",
    Choice({"none": "None"} | {overlay.name: overlay.title for overlay in OVERLAYS}),
    "Draw one more thing over the picture.",
)


def panels_for(scene: Scene) -> dict[str, PanelKind]:
    """Two panels may share a name if they never suit the same scene."""
    suiting = {each.name: each for each in PANELS if each.suits(scene)}
    return {
        name: suiting[name] for name in view_of(scene).first_panels if name in suiting
    } | suiting


def overlays_for(scene: Scene) -> dict[str, Overlay]:
    """A family's own come first, and take the place of shared ones of the same name."""
    topics = (view_of(scene), *_SHARED, view_of(scene))
    overlays = (overlay for topic in topics for overlay in topic.overlays)
    return {overlay.name: overlay for overlay in overlays if overlay.layer.suits(scene)}


def tools_for(scene: Scene) -> list[type[Tool]]:
    """A tool that works with a panel is offered only with that panel."""
    tools = (tool for topic in (*_SHARED, view_of(scene)) for tool in topic.tools)
    return [
        tool
        for tool in tools
        if tool.suits(scene)
        and (not tool.panel or any(p.name == tool.panel and p.suits(scene) for p in PANELS))
    ]


def layers_for(document: Document) -> list[type[Layer]]:
    """With the overlay, if one is chosen."""
    scene = document.scene
    layers = view_of(scene).layers_with(
        [layer for topic in _SHARED for layer in topic.layers], scene
    )
    overlay = overlays_for(scene).get(document.option(OVERLAY))
    return [*layers, overlay.layer] if overlay else layers

"""The topics of the course, and the tables of all that they add to the window."""

from engine.scene import Scene
from gui.canvas.layers import BASE_LAYERS
from gui.canvas.tools import BASE_TOOLS
from gui.topic import Overlay, PanelKind
from gui.topics import curves, descent, judging, regression, studies, trees

_TOPICS = [each.TOPIC for each in (curves, descent, trees, judging, studies, regression)]

PANELS = tuple(sorted((p for topic in _TOPICS for p in topic.panels), key=lambda p: p.rank))
LAYERS = (*BASE_LAYERS, *(layer for topic in _TOPICS for layer in topic.layers))
OVERLAYS = tuple(overlay for topic in _TOPICS for overlay in topic.overlays)
TOOLS = (*BASE_TOOLS, *(tool for topic in _TOPICS for tool in topic.tools))


def panels_for(scene: Scene) -> dict[str, PanelKind]:
    """Two panels may share a name if they never suit the same scene."""
    return {panel.name: panel for panel in PANELS if panel.suits(scene)}


def overlays_for(scene: Scene) -> dict[str, Overlay]:
    return {overlay.name: overlay for overlay in OVERLAYS if overlay.layer.suits(scene)}

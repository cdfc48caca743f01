"""What a topic of the course adds to the window: panels, canvas layers, overlays and tools."""

from dataclasses import dataclass

from gui.canvas.layers.layer import Layer, Overlay
from gui.canvas.tools.tool import Tool
from gui.panels.panel import PanelKind


@dataclass(frozen=True)
class Topic:
    panels: tuple[PanelKind, ...] = ()
    layers: tuple[type[Layer], ...] = ()  # shown whenever they suit the scene
    overlays: tuple[Overlay, ...] = ()
    tools: tuple[type[Tool], ...] = ()

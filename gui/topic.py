"""What a topic of the course adds to the window: panels, canvas layers, overlays and tools."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from engine.scene import Scene
from gui.canvas.layers.layer import Layer
from gui.canvas.tools.tool import Tool
from gui.lab import Lab
from gui.panels.panel import Panel


@dataclass(frozen=True)
class PanelKind:
    """A panel on offer. `make` should import it, so that start-up does not pay for it.

    That is an import statement and not a name in a string, so that mypy and PyInstaller see it.

    The "curve" and "score" slots are always in sight; "choice" is the third, with tabs. Of the
    panels that suit a scene, those of lowest `rank` get the tabs, and the very lowest opens first.
    """

    name: str
    title: str
    help: str
    make: Callable[[Lab], Panel]
    suits: Callable[[Scene], bool]
    slot: Literal["curve", "score", "choice"] = "choice"
    rank: int = 50


@dataclass(frozen=True)
class Overlay:
    """An optional layer. The canvas shows at most one, with its legend."""

    name: str
    title: str
    help: str
    layer: type[Layer]


@dataclass(frozen=True)
class Topic:
    panels: tuple[PanelKind, ...] = ()
    layers: tuple[type[Layer], ...] = ()  # shown whenever they suit the scene
    overlays: tuple[Overlay, ...] = ()
    tools: tuple[type[Tool], ...] = ()

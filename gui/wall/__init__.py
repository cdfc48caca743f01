"""The wall: several models side by side on the same points."""

from functools import partial

from gui.canvas.canvas import ToolChoice
from gui.canvas.view import LayerChoice
from gui.panels.panel import Panel, PanelKind
from gui.state.app_state import AppState
from gui.state.wall import WALL_PANEL


def _panel(layers_for: LayerChoice, tools_for: ToolChoice, app: AppState) -> Panel:
    from gui.wall.panel import WallPanel

    return WallPanel(app, layers_for, tools_for)


def wall_panel(layers_for: LayerChoice, tools_for: ToolChoice) -> PanelKind:
    """Its canvases get their layers and tools as the main canvas does."""
    return PanelKind(
        WALL_PANEL,
        "Wall",
        "Up to six models side by side, on the same points.",
        partial(_panel, layers_for, tools_for),
        rank=55,
        many_models=True,
    )

"""The tools that edit points, and those that draw. Topics add more."""

from gui.canvas.tools.brush import BrushTool, EraseTool
from gui.canvas.tools.explain import ExplainTool
from gui.canvas.tools.move import MoveTool, PlaceTool
from gui.canvas.tools.pen import HighlighterTool, InkEraserTool, PenTool
from gui.canvas.tools.tool import Tool

BASE_TOOLS: tuple[type[Tool], ...] = (
    PlaceTool,
    BrushTool,
    MoveTool,
    EraseTool,
    ExplainTool,
    PenTool,
    HighlighterTool,
    InkEraserTool,
)

"""The tools that edit points. Topics add more."""

from gui.canvas.tools.brush import Brush, Erase
from gui.canvas.tools.explain import Explain
from gui.canvas.tools.move import Move, Place
from gui.canvas.tools.tool import Tool

BASE_TOOLS: tuple[type[Tool], ...] = (Place, Brush, Move, Erase, Explain)

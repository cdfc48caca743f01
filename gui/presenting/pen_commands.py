"""The Ink menu: taking and putting down the pen, its colours, and clearing the ink."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from gui.canvas.tools.pen import COLOURS, HIGHLIGHTER_COLOUR, INK_TOOLS, PEN_COLOUR
from gui.state.app_state import AppState
from gui.state.preferences import prefer, preference
from gui.widgets.actions import action
from gui.widgets.menus import add_choices
from gui.workspace.catalogue import TOOLS


class PenCommands(QObject):
    """A tool's key takes it, and the same key puts it down again."""

    def __init__(self, window: QWidget, app: AppState) -> None:
        super().__init__(window)
        self._app = app
        self._earlier_tool = app.selection.tool
        self.tools = {
            t.name: action(window, t.label, partial(self._toggle, t.name), (t.key,), t.help, True)
            for t in TOOLS
            if t.name in INK_TOOLS
        }
        help = "Remove every stroke from this picture."
        self.clear = action(window, "Clear the ink", self._clear, ("Shift+D",), help)
        self.actions = [*self.tools.values(), self.clear]
        app.selection.hand_changed.connect(self._refresh)
        app.document.view_changed.connect(self._refresh)
        self._refresh()

    def put_down(self) -> bool:
        """Go back to the earlier tool. Returns whether a pen was in hand."""
        in_hand = self._app.selection.tool in INK_TOOLS
        if in_hand:
            self._app.selection.take_tool(self._earlier_tool)
        return in_hand

    def fill_menu(self, menu: QMenu) -> None:
        for colour in (PEN_COLOUR, HIGHLIGHTER_COLOUR):
            choose = partial(prefer, colour.name)
            add_choices(menu.addMenu(colour.label), COLOURS, preference(colour), choose)

    def _toggle(self, name: str) -> None:
        selection = self._app.selection
        selection.take_tool(self._earlier_tool if selection.tool == name else name)

    def _clear(self) -> None:
        self._app.document.edit_ink((), "clearing the ink")

    def _refresh(self) -> None:
        tool = self._app.selection.tool
        if tool not in INK_TOOLS:
            self._earlier_tool = tool
        for name, each in self.tools.items():
            each.setChecked(name == tool)
        self.clear.setEnabled(bool(self._app.document.view.ink))

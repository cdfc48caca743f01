"""The controls above the canvas: the tools, the edits and what is drawn."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from gui.state.app_state import AppState
from gui.widgets.basics import ActionButton, frame, row
from gui.widgets.menus import MenuButton, add_choices
from gui.widgets.segmented import Segmented
from gui.workspace.catalogue import OVERLAY, TOOLS, overlays_for, tools_for
from gui.workspace.view_commands import ViewCommands


class ToolPicker(Segmented):
    def __init__(self, app: AppState) -> None:
        helps = {tool.name: f"{tool.help} ({tool.key})" for tool in TOOLS}
        super().__init__(app.theme, {tool.name: tool.label for tool in TOOLS}, helps)
        self._app = app
        self.chosen.connect(app.selection.take_tool)
        app.selection.hand_changed.connect(self._refresh)
        app.document.scene_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.show_value(self._app.selection.tool)
        suiting = tools_for(self._app.document.scene)
        for tool in TOOLS:
            listed = tool.in_bar or tool.name == self._app.selection.tool
            self.buttons[tool.name].setVisible(listed and tool in suiting)


class ShowButton(MenuButton):
    """The menu of the overlay, the grid, the trail and hiding the boundary."""

    def __init__(self, app: AppState, commands: ViewCommands, role: str = "quiet") -> None:
        super().__init__(app.theme, "What else is drawn on the canvas.", self._fill, "Show", role)
        self._app, self._commands = app, commands

    def _fill(self, menu: QMenu) -> None:
        document = self._app.document
        overlays = overlays_for(document.scene)
        if overlays:
            titles = {"none": "No overlay"} | {name: each.title for name, each in overlays.items()}
            helps = {"none": ""} | {name: each.help for name, each in overlays.items()}
            present = document.option(OVERLAY) if document.option(OVERLAY) in overlays else "none"
            add_choices(menu, titles, present, partial(document.set_option, OVERLAY.name), helps)
            menu.addSeparator()
        menu.addActions([self._commands.snap, self._commands.hide_model])
        if document.run_state.run.schedule.trail:
            menu.addAction(self._commands.trail)


class CanvasBar(QWidget):
    def __init__(self, app: AppState, commands: ViewCommands) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.tools, self.shown = ToolPicker(app), ShowButton(app, commands)
        actions = {
            "Undo": commands.undo,
            "Redo": commands.redo,
            "Zoom": commands.fit,
            "Clear": commands.clear,
        }
        self.buttons = {
            text: ActionButton(action, text, "segment") for text, action in actions.items()
        }
        self._edits = frame("well", row(*self.buttons.values(), margin=app.theme.px(2), spacing=0))
        self._spacing = app.theme.px(6)
        self.setLayout(row(self.tools, self._edits, None, self.shown, spacing=self._spacing))
        app.document.scene_changed.connect(self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """In a narrow window the edits are left to the main menu and the keys."""
        parts = (self.tools, self._edits, self.shown)
        needed = sum(part.sizeHint().width() + self._spacing for part in parts)
        self._edits.setVisible(needed <= self.width())

"""Presentation mode's controls, in a strip between the canvas and the player."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from gui.panels.setting_rows import scene_row
from gui.state.app_state import AppState
from gui.widgets.basics import ActionButton, button, column, frame, row
from gui.widgets.menus import MenuButton, add_choices
from gui.workspace.canvas_bar import ShowButton
from gui.workspace.catalogue import TOOLS
from gui.workspace.model_card import ModelCard
from gui.workspace.panel_column import PanelColumn
from gui.workspace.points_card import PointsCard
from gui.workspace.sidebar import ControlsPopup
from gui.workspace.top_bar import ExampleButton, TaskPicker
from gui.workspace.view_commands import ViewCommands


class PresentationShowButton(ShowButton):
    """It also chooses the panels, since an emptied host has no title to click."""

    def __init__(self, app: AppState, commands: ViewCommands, panels: PanelColumn) -> None:
        super().__init__(app, commands, "")
        self._panels = panels

    def _fill(self, menu: QMenu) -> None:
        super()._fill(menu)
        menu.addSeparator()
        for host in self._panels.hosts:
            titles = {name: kind.title for name, kind in host.offered.items()} | {"none": "None"}
            wanted = host.wanted()
            submenu = menu.addMenu(f"{host.place.key.capitalize()} panel")
            add_choices(submenu, titles, wanted.name if wanted else "none", host.choose)


class ControlStrip(QWidget):
    """The model's main settings are in it; the cards with all the rest open over the canvas."""

    def __init__(self, app: AppState, commands: ViewCommands, panels: PanelColumn) -> None:
        super().__init__()
        self._app, px = app, app.theme.px
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.tool = MenuButton(app.theme, "What a click on the canvas does.", self._fill_tools)
        help = "The classes, the columns and the sets."
        points = button("Points…", help, on_click=partial(self._open, PointsCard))
        help = "Another model, and all its settings."
        model = button("Model…", help, on_click=partial(self._open, ModelCard))
        shown = PresentationShowButton(app, commands, panels)
        if app.document.visiting:
            leave = ActionButton(commands.as_prepared, "Back to the slide", "primary")
        else:
            leave = ActionButton(commands.present, "Leave")
        data = (points, TaskPicker(app, commands), ExampleButton(app, commands))
        self._settings = row(model, spacing=px(22))
        self._rows: dict[str, QWidget] = {}
        self._built_for: tuple[object, ...] = ()
        upper = row(*data, None, self.tool, shown, leave, spacing=px(5))
        self.setLayout(column(frame("rule"), upper, self._settings, frame("rule"), spacing=px(4)))
        app.document.scene_changed.connect(self._refresh)
        app.selection.hand_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        scene = self._app.document.scene
        self.tool.show_text(next(t.label for t in TOOLS if t.name == self._app.selection.tool))
        if (scene.kind, len(scene.data.axes)) != self._built_for:
            self._built_for = scene.kind, len(scene.data.axes)
            for each in self._rows.values():
                each.hide()
                each.deleteLater()
            self._rows = {name: scene_row(self._app, name) for name in scene.kind.main}
            for each in self._rows.values():
                self._settings.addWidget(each, 1)
        for name, each in self._rows.items():
            each.setVisible(scene.uses(name))

    def _fill_tools(self, menu: QMenu) -> None:
        selection = self._app.selection
        tools = [tool for tool in TOOLS if tool.suits(self._app.document.scene)]
        titles = {tool.name: f"{tool.label}\t{tool.key}" for tool in tools}
        add_choices(
            menu, titles, selection.tool, selection.take_tool, {t.name: t.help for t in tools}
        )

    def _open(self, card: Callable[[AppState], QWidget]) -> None:
        popup = ControlsPopup(self._app, self, card(self._app))
        popup.ensurePolished()
        popup.pop_up(self.mapToGlobal(QPoint(-12, -12 - popup.sizeHint().height())))

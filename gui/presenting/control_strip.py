"""Presentation mode's controls, in a strip between the canvas and the player."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from gui.controls.basics import ActionButton, button, column, frame, row
from gui.controls.menus import MenuButton, add_choices
from gui.controls.setting_rows import scene_row
from gui.lab import Lab
from gui.panels.column import PanelColumn
from gui.parts.canvas_bar import ShowButton
from gui.parts.catalogue import TOOLS
from gui.parts.model_card import ModelCard
from gui.parts.points_card import PointsCard
from gui.parts.sidebar import ControlsPopup
from gui.parts.top_bar import ExampleButton, TaskPicker
from gui.parts.view_commands import ViewCommands


class PresentationShowButton(ShowButton):
    """It also chooses the panels, since a slot that was emptied has no title to click."""

    def __init__(self, lab: Lab, commands: ViewCommands, panels: PanelColumn) -> None:
        super().__init__(lab, commands, "")
        self._panels = panels

    def _fill(self, menu: QMenu) -> None:
        super()._fill(menu)
        menu.addSeparator()
        for slot in self._panels.slots:
            titles = {name: kind.title for name, kind in slot.offered.items()} | {"none": "None"}
            wanted = slot.wanted()
            submenu = menu.addMenu(f"{slot.place.key.capitalize()} panel")
            add_choices(submenu, titles, wanted.name if wanted else "none", slot.choose)


class ControlStrip(QWidget):
    """The model's main settings are in it; the cards with all the rest open over the canvas."""

    def __init__(self, lab: Lab, commands: ViewCommands, panels: PanelColumn) -> None:
        super().__init__()
        self._lab, px = lab, lab.theme.px
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.tool = MenuButton(lab.theme, "What a click on the canvas does.", self._fill_tools)
        help = "The classes, the columns and the sets."
        points = button("Points…", help, on_click=partial(self._open, PointsCard))
        help = "Another model, and all its settings."
        model = button("Model…", help, on_click=partial(self._open, ModelCard))
        shown = PresentationShowButton(lab, commands, panels)
        leave = ActionButton(commands.present, "Leave")
        data = (points, TaskPicker(lab, commands), ExampleButton(lab, commands))
        self._settings = row(model, spacing=px(22))
        self._rows: dict[str, QWidget] = {}
        self._built_for: tuple[object, ...] = ()
        upper = row(*data, None, self.tool, shown, leave, spacing=px(5))
        self.setLayout(column(frame("rule"), upper, self._settings, frame("rule"), spacing=px(4)))
        lab.document.scene_changed.connect(self._refresh)
        lab.links.hand_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        scene = self._lab.document.scene
        self.tool.show_text(next(t.label for t in TOOLS if t.name == self._lab.links.tool))
        if (scene.kind, len(scene.data.axes)) != self._built_for:
            self._built_for = scene.kind, len(scene.data.axes)
            for each in self._rows.values():
                each.hide()
                each.deleteLater()
            self._rows = {name: scene_row(self._lab, name) for name in scene.kind.main}
            for each in self._rows.values():
                self._settings.addWidget(each, 1)
        for name, each in self._rows.items():
            each.setVisible(scene.uses(name))

    def _fill_tools(self, menu: QMenu) -> None:
        links = self._lab.links
        tools = [tool for tool in TOOLS if tool.suits(self._lab.document.scene)]
        titles = {tool.name: f"{tool.label}\t{tool.key}" for tool in tools}
        add_choices(menu, titles, links.tool, links.take_tool, {t.name: t.help for t in tools})

    def _open(self, card: Callable[[Lab], QWidget]) -> None:
        popup = ControlsPopup(self._lab, self, card(self._lab))
        popup.ensurePolished()
        popup.pop_up(self.mapToGlobal(QPoint(-12, -12 - popup.sizeHint().height())))

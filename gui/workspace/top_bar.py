"""The bar across the top of the window."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from engine.models.families import TASKS
from gui.state.app_state import AppState
from gui.widgets.basics import ActionButton, IconButton, button, label, row
from gui.widgets.menus import MenuButton, fresh_menu
from gui.widgets.segmented import Segmented
from gui.workspace.model_card import ModelCard
from gui.workspace.points_card import PointsCard
from gui.workspace.sidebar import WIDTH, ControlsPopup
from gui.workspace.view_commands import ViewCommands

_TASK_HELP = {"classify": "Predict one of several classes.", "regress": "Predict a number."}


class TaskPicker(Segmented):
    def __init__(self, app: AppState, commands: ViewCommands) -> None:
        super().__init__(app.theme, TASKS, _TASK_HELP)
        self._app = app
        self.chosen.connect(commands.examples.switch_task)
        app.document.scene_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.show_value(self._app.document.scene.data.task)


class ExampleButton(MenuButton):
    def __init__(self, app: AppState, commands: ViewCommands) -> None:
        super().__init__(
            app.theme, "Open one of the built-in examples.", commands.examples.fill_menu
        )
        self._app = app
        app.document.scene_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        scene = self._app.document.scene
        if scene.title:
            example = scene.recipe is not None and scene.process is None
            self.show_text(scene.title, "Example: " if example else "Data: ")
        else:
            self.show_text("Examples")


class TopBar(QFrame):
    def __init__(self, app: AppState, commands: ViewCommands) -> None:
        super().__init__()
        self._app = app
        self.setProperty("role", "bar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        theme = app.theme
        self._brand = label("Boundary Lab", "brand")
        self._brand.setFixedWidth(theme.px(WIDTH + 2))
        help = "The controls, which are folded away to give the canvas room."
        self.controls = button("Points and model", help, on_click=self._open_controls)
        self.task, self.example = TaskPicker(app, commands), ExampleButton(app, commands)
        self._extras = (
            ActionButton(commands.open, "Open…"),
            ActionButton(commands.save, "Save"),
            MenuButton(theme, "Take figures and data away.", commands.fill_export_menu, "Export"),
        )
        self.present = ActionButton(commands.present, "Present")
        self.menu = IconButton("menu", "Menu", "Every command.", theme, "")
        self.menu.setMenu(fresh_menu(self.menu, commands.fill_menu))
        left = (self._brand, self.controls, self.task, self.example, *self._extras[:2])
        lessons = ActionButton(commands.lessons, "Lessons")
        layout = row(
            *left, None, lessons, self._extras[2], self.present, self.menu, spacing=theme.px(8)
        )
        layout.setContentsMargins(theme.px(12), theme.px(8), theme.px(10), theme.px(9))
        self.setLayout(layout)

    def show_folded(self, folded: bool) -> None:
        self._brand.setVisible(not folded)
        self.controls.setVisible(folded)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for extra in self._extras:
            extra.setVisible(self.width() >= self._app.theme.px(820))

    def _open_controls(self) -> None:
        app = self._app
        ControlsPopup(app, self, PointsCard(app), ModelCard(app)).open_at(self.controls)

"""The controls that a slide names, in a strip below the canvas."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFrame, QGridLayout, QMenu, QPushButton, QSizePolicy, QWidget

from engine.base.errors import unknown
from engine.base.settings import Setting
from engine.models.families import kinds_for
from engine.training.scene import SETTING_NAMES, Scene
from gui.canvas.paint_context import MODEL_HIDDEN, SNAP
from gui.panels.setting_rows import option_row, scene_row
from gui.state.app_state import AppState
from gui.widgets.basics import ActionButton, button, frame, prepare, row
from gui.widgets.menus import MenuButton, add_choices
from gui.widgets.segmented import Segmented
from gui.workspace.canvas_bar import ShowButton, ToolPicker
from gui.workspace.feature_pickers import AxisPicker, FeaturePicker
from gui.workspace.model_chooser import ModelChooser
from gui.workspace.target_picker import TargetPicker
from gui.workspace.view_commands import ViewCommands

NAMED_CONTROLS = {
    "player": "Player",
    "model": "Choice of model",
    "tools": "Tools",
    "classes": "Class of new points",
    "undo": "Undo and Zoom to points",
    "overlay": "Overlay",
    "axes": "Axes",
    "features": "Features",
    "target": "Target",
    "slice": "Sliders of the slice",
    "redraw": "New draw",
    "reveal-test": "Reveal the test set",
    "pin": "Pin this model",
}
_CELL = 205  # the least width of a setting


def check_control(name: str, scene: Scene) -> None:
    """A name with a dot is an option, which exists only with its panel and is not checked."""
    if name.startswith("model:"):
        for model in _models(name, scene):
            if model not in kinds_for(scene.data.task):
                raise unknown("model", model, kinds_for(scene.data.task))
    elif "." not in name and name not in (*NAMED_CONTROLS, *SETTING_NAMES):
        raise unknown("control", name, (*NAMED_CONTROLS, *SETTING_NAMES))


def _models(name: str, scene: Scene) -> list[str]:
    listed = [model.strip() for model in name.partition(":")[2].split(",") if model.strip()]
    return listed or list(kinds_for(scene.data.task))


class ModelPicker(QWidget):
    def __init__(self, app: AppState, models: Sequence[str]) -> None:
        super().__init__()
        self._app = app
        kinds = kinds_for(app.document.scene.data.task)
        labels = {name: kinds[name].label for name in models if name in kinds}
        helps = {name: kinds[name].help for name in labels}
        self.control: Segmented | QPushButton
        if sum(map(len, labels.values())) <= 40:
            self.control = Segmented(app.theme, labels, helps)
            self.control.chosen.connect(self._choose)
        else:
            self.control = button(
                "", "Choose the model.", on_click=lambda: ModelChooser(app, self, labels)
            )
        self.setLayout(row(self.control, None))
        app.document.scene_changed.connect(self._refresh)
        self._refresh()

    def _choose(self, name: str) -> None:
        self._app.document.set(model=name)

    def _refresh(self) -> None:
        scene = self._app.document.scene
        if isinstance(self.control, Segmented):
            self.control.show_value(scene.model)
        else:
            self.control.setText(f"Model: {scene.kind.label}…")


class ClassPicker(MenuButton):
    def __init__(self, app: AppState) -> None:
        def fill(menu: QMenu) -> None:
            names = {str(i): name for i, name in enumerate(app.document.scene.data.classes)}
            add_choices(
                menu, names, str(app.selection.label), lambda i: app.selection.take_class(int(i))
            )

        super().__init__(app.theme, "The class of new points (keys 1, 2, …).", fill, widest=170)
        self._app = app
        app.selection.hand_changed.connect(self._refresh)
        app.document.scene_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        classes = self._app.document.scene.data.classes[self._app.selection.label :]
        self.show_text("".join(classes[:1]), "Class: ")


class RevealButton(QPushButton):
    def __init__(self, app: AppState) -> None:
        super().__init__("Reveal the test set")
        self._document = app.document
        prepare(self, "Show the test points.", "", self._reveal)
        app.document.scene_changed.connect(self._refresh)
        self._refresh()

    def _reveal(self) -> None:
        self._document.edit(self._document.scene.revealed(), "revealing the test set")

    def _refresh(self) -> None:
        self.setEnabled(self._document.scene.seal == "sealed")


class SlideControls(QFrame):
    """Built for one slide. `options` are those of the visible panels."""

    def __init__(
        self,
        app: AppState,
        commands: ViewCommands,
        names: Sequence[str],
        options: Sequence[Setting],
    ) -> None:
        super().__init__()
        self._app, self._commands = app, commands
        self._options = {each.name: each for each in (SNAP, MODEL_HIDDEN, *options)}
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.controls = {
            name: made for name in names if name != "player" and (made := self._make(name))
        }
        px = app.theme.px
        self._grid = QGridLayout(self)
        sides, ends = (px(2), px(2)) if app.theme.presenting else (px(13), px(8))
        self._grid.setContentsMargins(sides, ends, sides, ends)
        self._grid.setHorizontalSpacing(px(30))
        self._grid.setVerticalSpacing(px(4 if app.theme.presenting else 10))
        self._columns = 0
        for name, control in self.controls.items():
            control.setParent(self)
            control.setObjectName(name)

    def fit_into(self, width: int) -> None:
        """In reading order, each control over as many cells as it needs."""
        cell = self._app.theme.px(_CELL)
        columns = max(1, width // cell)
        if columns == self._columns:
            return
        for column in range(max(columns, self._columns)):
            self._grid.setColumnStretch(column, int(column < columns))
        self._columns, line, column = columns, 0, 0
        for control in self.controls.values():
            self._grid.removeWidget(control)
            needed = control.sizeHint().width() + self._grid.horizontalSpacing()
            span = min(columns, needed * columns // width + 1)
            if column + span > columns:
                line, column = line + 1, 0
            self._grid.addWidget(control, line, column, 1, span)
            column += span

    def _make(self, name: str) -> QWidget | None:
        app, commands = self._app, self._commands
        document = app.document
        if name in SETTING_NAMES:
            return scene_row(app, name)
        if name in self._options:
            return option_row(app, self._options[name])
        if name == "axes":
            pickers = AxisPicker(app, 0), AxisPicker(app, 1)
            return frame("", row(*pickers, None, spacing=app.theme.px(24)))
        if name.partition(":")[0] == "model":
            return ModelPicker(app, _models(name, document.scene))
        makers: dict[str, Callable[[], Sequence[QWidget]]] = {
            "tools": lambda: [ToolPicker(app)],
            "classes": lambda: [ClassPicker(app)],
            "undo": lambda: [
                ActionButton(commands.undo, "Undo"),
                ActionButton(commands.fit, "Zoom to points"),
            ],
            "overlay": lambda: [ShowButton(app, commands, "")],
            "target": lambda: [TargetPicker(app)],
            "features": lambda: [FeaturePicker(app)],
            "redraw": lambda: [button("New draw", "Draw other points.", on_click=self._redraw)],
            "reveal-test": lambda: [RevealButton(app)],
            "pin": lambda: [
                button("Pin this model", "Keep it for comparison.", on_click=document.pin)
            ],
        }
        return frame("", row(*makers[name](), None)) if name in makers else None

    def _redraw(self) -> None:
        document = self._app.document
        if document.scene.recipe is not None:
            document.set(draw=document.scene.recipe.draw + 1)
